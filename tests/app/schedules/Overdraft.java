/** Check, then act: each call is synchronized, but the pair is not. */
class Overdraft {
  private int balance = 100;

  synchronized int balance() {
    return balance;
  }

  synchronized void take(int amount) {
    balance -= amount;
  }

  void shop() {
    if (balance() >= 70) take(70);
  }

  public static void main(String[] args) throws InterruptedException {
    Overdraft account = new Overdraft();
    Threads.together(account::shop, account::shop);
    System.out.println("balance " + account.balance());
  }
}
