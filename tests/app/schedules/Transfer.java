/** Two monitors, taken in the order of the arguments. */
class Transfer {
  int balance = 100;

  static void move(Transfer from, Transfer to) {
    synchronized (from) {
      synchronized (to) {
        from.balance -= 10;
        to.balance += 10;
      }
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Transfer a = new Transfer(), b = new Transfer();
    Threads.together(() -> move(a, b), () -> move(b, a));
    System.out.println(a.balance + b.balance);
  }
}
