public class Cards {
  public static void main(String[] a) {
    Shelf[] shelves = new Shelf[12];
    for (int i = 0; i < 12; i++)
      shelves[i] = new Shelf();
    System.gc(); // now they are old
    shelves[3].book = new Book();
    shelves[9].book = new Book();
    shelves[9].book = null;
    for (int i = 0; i < 50; i++) {
      int[] waste = new int[50];
    }
  }
}

class Shelf {
  Book book;
  byte[] boards = new byte[200];
}

class Book {}
