public class Upgrade {
    static class Door {}

    static Door door = new Door();
    static Object litter;

    static void inner() {
        synchronized (door) {
            entered();
        }
    }

    static void entered() {}

    static void collected() {}

    public static void main(String[] args) throws Exception {
        Thread rival = new Thread(() -> inner(), "rival");
        synchronized (door) {
            inner();
            for (int i = 0; i < 40; i++)
                litter = new byte[10_000];
            collected();
            rival.start();
            while (rival.getState() != Thread.State.BLOCKED)
                Thread.yield();
            door.hashCode();
        }
        rival.join();
        System.gc();
        collected();
    }
}
