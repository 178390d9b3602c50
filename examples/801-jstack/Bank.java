class Account {
  int balance = 100;
}

class Transfer extends Thread {
  final Account from, to;

  Transfer(String name,
           Account from, Account to) {
    super(name);
    this.from = from;
    this.to = to;
  }

  public void run() {
    synchronized (from) {
      Bank.askHeadOffice();
      synchronized (to) {
        from.balance -= 10;
        to.balance += 10;
      }
    }
  }
}

public class Bank {
  static void askHeadOffice() {
    try {
      Thread.sleep(100);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public static void main(String[] args) {
    Account ada = new Account();
    Account bob = new Account();
    Account eve = new Account();
    new Transfer("rent", ada, bob).start();
    new Transfer("loan", bob, ada).start();
    askHeadOffice();
    new Transfer("gift", ada, eve).start();
    askHeadOffice();
    System.out.println("still waiting");
  }
}
