/** Main computes and sleeps while another thread does nothing but collect. */
public class Collecting {
    static volatile int collections;

    public static void main(String[] args) throws Exception {
        Thread collector = new Thread(() -> {
            for (; ; collections++)
                System.gc();
        });
        collector.setDaemon(true);
        collector.start();
        long sum = 0;
        for (int i = 0; i < 2_000_000; i++)
            sum += i % 7;
        Thread.sleep(20);
        System.out.println(sum + " " + collections);
    }
}
