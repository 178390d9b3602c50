class MyDriver {}

public class Database {
  public static void main(String[] args)
      throws Exception {
    Class<?> driver =
        Drivers.find("MyDriver");
    System.out.println(
        driver.getClassLoader().getName());
  }
}
