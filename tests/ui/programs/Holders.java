import java.util.concurrent.*;

public class Holders {
    static class Link { Link next; }
    static class Lost { }
    static Link head;

    static void dive(int depth, int[] own) {
        if (depth > 0)
            dive(depth - 1, new int[] {depth});
        else
            System.out.println("a line of output that is so long that no slide has room for it on one line, however wide, and so it has to wrap");
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1, task -> new Thread(task, "池 a/b?c&d=e#2"));
        pool.submit(() -> new ThreadLocal<long[]>().set(new long[12345])).get();
        for (int i = 0; i < 100; i++) {
            Link link = new Link();
            link.next = head;
            head = link;
        }
        System.gc();
        new Lost();
        new Lost();
        dive(14, null);
        pool.shutdown();
    }
}
