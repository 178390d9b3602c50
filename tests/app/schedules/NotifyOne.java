/** With producers and consumers in one wait set, notify() may wake the wrong kind. */
class NotifyOne {
  private boolean isFull;

  synchronized void put() throws InterruptedException {
    while (isFull) wait();
    isFull = true;
    notify();
  }

  synchronized void take() throws InterruptedException {
    while (!isFull) wait();
    isFull = false;
    notify();
  }

  public static void main(String[] args) throws InterruptedException {
    NotifyOne box = new NotifyOne();
    Threads.together(box::put, box::take, box::put, box::take);
    System.out.println("done");
  }
}
