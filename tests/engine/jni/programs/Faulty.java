/** Has faulty.c go wrong in the way that the argument names. */
public class Faulty {
    static native void misbehave(String how);

    public static void main(String[] args) {
        System.loadLibrary("faulty");
        int before = 7;
        System.out.println("before " + before);
        misbehave(args[0]);
        System.out.println("after");
    }
}
