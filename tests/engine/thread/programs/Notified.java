/** A thread that is notified and then interrupted must not lose the notification. */
public class Notified {
    public static void main(String[] args) throws Exception {
        Object bell = new Object();
        Thread waiter = new Thread(() -> {
            synchronized (bell) {
                try {
                    bell.wait();
                    System.out.println("notified, interrupted " + Thread.interrupted());
                } catch (InterruptedException e) {
                    System.out.println("lost");
                }
            }
        });
        waiter.start();
        while (waiter.getState() != Thread.State.WAITING)
            Thread.yield();
        synchronized (bell) {
            bell.notify();
            waiter.interrupt();
        }
    }
}
