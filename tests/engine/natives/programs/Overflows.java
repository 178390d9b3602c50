public class Overflows {
    static void recurse() {
        recurse();
    }

    @Override
    public String toString() {
        return "a" + this;
    }

    static void inSmallStack(String label, Probe.Action action) throws Exception {
        Thread thread = new Thread(null, () -> {
            try {
                action.run();
            } catch (Throwable thrown) {
                while (thrown.getCause() != null)
                    thrown = thrown.getCause();
                thrown.addSuppressed(new Error());
                System.out.println(label + " " + thrown + " " + thrown.getSuppressed().length);
            }
        }, label, 200_000);
        thread.start();
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        inSmallStack("plain", Overflows::recurse);
        inSmallStack("concatenation", () -> new Overflows().toString());
        Probe.show("array", () -> new long[Integer.MAX_VALUE]);
    }
}
