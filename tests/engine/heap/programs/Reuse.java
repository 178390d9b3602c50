/** While CMS sweeps a chain of dead objects, new ones of the same size take their places. */
public class Reuse {
    static class Dead { Object earlier; }

    static class Fresh { Object earlier; }

    static Object kept;

    static Object chain(Object[] dividers) {
        Dead[] all = new Dead[dividers.length];
        for (int i = 0; i < all.length; i++) {
            all[i] = new Dead();
            dividers[i] = new Object();
        }
        // The late half, which the sweep comes to last, refers to the early half.
        for (int i = 0; i < all.length / 2; i++)
            all[all.length - 1 - i].earlier = all[i];
        return all;
    }

    public static void main(String[] args) {
        Object[] dividers = new Object[3000];
        kept = chain(dividers);
        System.gc();
        kept = null;
        for (int i = 0; i < 1500; i++) {
            Fresh fresh = new Fresh();
            fresh.earlier = kept;
            kept = fresh;
            for (int waste = 0; waste < 4; waste++)
                dividers[0] = new int[20];
        }
    }
}
