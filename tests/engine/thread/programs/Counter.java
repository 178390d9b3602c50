/** Two threads add to a volatile counter, as many times each as the argument says. */
public class Counter {
    static volatile int count;
    static volatile boolean go;

    static void add() {
        count++;
    }

    static void release() {
        go = true;
    }

    public static void main(String[] args) throws Exception {
        int times = Integer.parseInt(args[0]);
        Runnable work = () -> {
            while (!go)
                Thread.yield();
            for (int i = 0; i < times; i++)
                add();
        };
        Thread first = new Thread(work, "first"), second = new Thread(work, "second");
        first.start();
        second.start();
        release();
        first.join();
        second.join();
        System.out.println(count);
    }
}
