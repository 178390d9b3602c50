/** A throw stands before the usual way in the bytecode, and runs once. */
public class Seldom {
    static int half(int x, RuntimeException failure) {
        if (x < 0) {
            throw failure;
        }
        return x / 2;
    }

    public static void main(String[] args) {
        RuntimeException failure = new RuntimeException();
        for (int i = -1; i < 50; i++) {
            try {
                half(i, failure);
            } catch (RuntimeException e) {
                System.out.println("negative");
            }
        }
    }
}
