/** JNI's MonitorEnter and MonitorExit, which need not pair up, among synchronized blocks. */
public class NativeLocks {
    static native int enter(Object object);

    static native int exit(Object object);

    public static void main(String[] args) throws Exception {
        System.loadLibrary("nativelocks");
        Object lock = new Object();
        synchronized (lock) {
            enter(lock);
        }
        System.gc();
        System.out.print(Thread.holdsLock(lock) + " ");
        exit(lock);
        System.out.print(Thread.holdsLock(lock) + " ");

        Thread careless = new Thread(() -> enter(lock));
        careless.start();
        careless.join();
        synchronized (lock) {
            System.out.println("released at its end");
        }
    }
}
