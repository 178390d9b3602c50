public class Sizes {
  public static void main(String[] a) {
    Object plain = new Object();
    Person person = new Person();
    Student student = new Student();
    int[] numbers = new int[5];
    Integer boxed = 1000;
    System.out.println("done");
  }
}

class Person {
  boolean active;
  String name;
  long id;
}

class Student extends Person {
  short year;
}
