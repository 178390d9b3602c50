public class Areas {
  static Book favourite;

  static void lend(Book book, int days) {
    book.due = days;
    favourite = book;
  }

  public static void main(String[] args) {
    Book book = new Book();
    lend(book, 14);
    long now = System.nanoTime();
  }
}

class Book {
  int due;
}
