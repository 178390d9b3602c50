public class Polls {
    static volatile boolean done;

    static void stir(int[] totals) {
        int x = 1;
        while (!done) {
            x ^= x << 13;
            x ^= x >>> 17;
            x ^= x << 5;
            totals[x & 3]++;
        }
    }

    static void doze() {
        try {
            Thread.sleep(60_000);
        } catch (InterruptedException e) {
            System.out.println("woken");
        }
    }

    public static void main(String[] args) {
        int[] totals = new int[4];
        Thread sleeper = new Thread(Polls::doze, "sleeper");
        Thread busy = new Thread(() -> stir(totals), "busy");
        sleeper.start();
        busy.start();
        while (totals[0] < 20 || sleeper.getState() != Thread.State.TIMED_WAITING) {
            Thread.yield();
        }
        System.gc();
        done = true;
        sleeper.interrupt();
    }
}
