/** Loads its second class only after a line of input. */
public class Late {
    static class Second {}

    public static void main(String[] args) throws Exception {
        System.out.println("ready");
        System.in.read();
        new Second();
    }
}
