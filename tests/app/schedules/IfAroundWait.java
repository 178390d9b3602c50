import java.util.LinkedList;

/** A consumer that wakes may find that the other has taken the item. */
class IfAroundWait {
  private final LinkedList<Integer> items = new LinkedList<>();

  synchronized void put(int item) {
    items.add(item);
    notifyAll();
  }

  synchronized int take() throws InterruptedException {
    if (items.isEmpty()) wait();
    return items.removeFirst();
  }

  public static void main(String[] args) throws InterruptedException {
    IfAroundWait queue = new IfAroundWait();
    Threads.together(() -> { queue.put(1); queue.put(2); }, queue::take, queue::take);
    System.out.println("done");
  }
}
