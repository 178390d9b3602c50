public class Choice {
    static int x, first, second;
    static Object reference = "old";

    static void read() {
        first = x;
        second = x;
        System.out.println(first + " " + second + " " + reference);
    }

    public static void main(String[] args) throws Exception {
        Thread reader = new Thread(() -> {
            try { Thread.sleep(200); } catch (InterruptedException e) { return; }
            read();
        }, "reader");
        reader.start();
        for (int i = 1; i <= 3; i++) x = i;
        reference = new StringBuilder("middle");
        reference = "new";
        for (int i = 0; i < 400; i++) new StringBuilder(1000).append(i);
        reader.join();
        int result = second;
    }
}
