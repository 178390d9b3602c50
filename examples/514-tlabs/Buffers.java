public class Buffers {
    static Object kept;

    static void allocate(int count) {
        for (int i = 0; i < count; i++) {
            kept = new long[3];
        }
    }

    public static void main(String[] args) throws Exception {
        kept = new long[3];
        Thread other = new Thread(() -> allocate(8), "other");
        other.start();
        other.join();
        kept = new long[100];
        allocate(60);
        System.out.println("done");
    }
}
