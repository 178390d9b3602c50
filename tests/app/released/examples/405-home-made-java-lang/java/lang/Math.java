package java.lang;

public class Math {
  public static double PI = 3;
}
