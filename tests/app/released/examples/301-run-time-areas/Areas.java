public class Areas {
  static Book favourite;

  static void lend(Book book, int days) {
    book.due = days;
    favourite = book;
  }

  public static void main(String[] args)
      throws Exception {
    Book book = new Book();
    lend(book, 14);
    Thread.sleep(10);
  }
}

class Book {
  int due;
}
