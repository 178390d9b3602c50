/** Frees every other block of a full heap, then asks for a larger one. */
public class Fragments {
    public static void main(String[] args) {
        byte[][] blocks = new byte[60][];
        for (int i = 0; i < blocks.length; i++) blocks[i] = new byte[1000];
        for (int i = 0; i < blocks.length; i += 2) blocks[i] = null;
        try {
            blocks[0] = new byte[10_000];
            System.out.println("fits");
        } catch (OutOfMemoryError e) {
            System.out.println("does not fit");
        }
    }
}
