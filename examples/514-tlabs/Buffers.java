public class Buffers {
    static class Order {
        long id, price, amount;
    }

    static Object kept;

    static void order(int count) {
        for (int i = 0; i < count; i++) {
            kept = new Order();
        }
    }

    static void work() {
        order(8);
        kept = new long[50];
        order(10);
    }

    public static void main(String[] args) throws Exception {
        Thread clerk = new Thread(Buffers::work, "clerk");
        clerk.start();
        clerk.join();
        order(100);
    }
}
