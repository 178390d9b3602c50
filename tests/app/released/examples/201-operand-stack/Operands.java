public class Operands {
  public static void main(String[] args) {
    int a = 100;
    int b = 200;
    int c = 400;
    int result = (a + b) * c;

    int i = 2;
    i = i++;
    System.out.println(result + " " + i);
  }
}
