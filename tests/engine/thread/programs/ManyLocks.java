/** Holds more locks at once than twenty bits could number, through collections. */
public class ManyLocks {
    static int hold(int more) {
        int[] a = {more}, b = {more}, c = {more}, d = {more};
        synchronized (a) {
            synchronized (b) {
                synchronized (c) {
                    synchronized (d) {
                        escape = new Object[] {a, b, c, d};
                        if (more == 0)
                            System.gc();
                        int deeper = more == 0 ? 0 : hold(more - 1);
                        return deeper + (Thread.holdsLock(a) && d[0] == more ? 4 : 0);
                    }
                }
            }
        }
    }

    static Object escape;

    public static void main(String[] args) throws Exception {
        System.out.println(hold(270_000));
        for (int i = 0; i < 5000; i++) {
            Object inflated = escape = new Object();
            synchronized (inflated) {
                inflated.hashCode();
            }
        }
    }
}
