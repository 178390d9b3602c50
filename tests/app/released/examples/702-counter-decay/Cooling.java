public class Cooling {
  static int tick(int n) {
    return n + 1;
  }

  static void doOtherWork() {
    "x".repeat(300).chars().sum();
  }

  public static void main(String[] args) {
    for (int i = 0; i < 10; i++) {
      tick(i);
      doOtherWork();
      tick(i);
      doOtherWork();
      tick(i);
      doOtherWork();
    }
  }
}
