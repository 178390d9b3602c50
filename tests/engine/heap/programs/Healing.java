import java.lang.ref.WeakReference;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;

/** Reads references in every way that compiled code might shorten, while cycles come and go. */
public class Healing {
    static class Link {
        Link next;
        int value;

        Link(Link next, int value) {
            this.next = next;
            this.value = value;
        }
    }

    record Pair(Link first, Link second) {}

    static final Link[] CHAINS = new Link[40];
    static final Map<Integer, Link> SHARED = new ConcurrentHashMap<>();
    static final IntUnaryOperator OFFSET = offset(new Link(new Link(null, 3), 4));
    static WeakReference<Link> weak = new WeakReference<>(null);

    static IntUnaryOperator offset(Link link) {
        return value -> value + link.next.value;
    }

    static int read(int i) {
        Link chain = CHAINS[i % CHAINS.length];
        if (chain == null) return 0;
        if (chain.next == chain) i++; // A load whose result hardly matters.
        Pair pair = new Pair(chain, chain.next);
        int sum = 0;
        for (int round = 0; round < i % 3; round++) sum += CHAINS[7] == null ? 0 : CHAINS[7].value;
        for (Link link = pair.second(); link != null; link = link.next) sum += link.value;
        return OFFSET.applyAsInt(sum + pair.first().value);
    }

    static long work(int rounds, int seed) {
        long total = 0;
        Link[] copy = new Link[8];
        for (int i = 0; i < rounds; i++) {
            seed = seed * 1103515245 + 12345;
            int at = (seed >>> 8) % CHAINS.length;
            CHAINS[at] = new Link(i % 5 == 0 ? null : CHAINS[at], i);
            if (i % 7 == 0) SHARED.put(at, new Link(null, i));
            if (i % 50 == 0) weak = new WeakReference<>(CHAINS[at]);
            if (i % 13 == 0) System.arraycopy(i % 2 == 0 ? CHAINS.clone() : CHAINS, at / 2, copy, 0, 8);
            synchronized (CHAINS[at]) {
                total += read(seed >>> 12) + new byte[40].length + (weak.get() == SHARED.get(at) ? 1 : 0);
            }
        }
        return total;
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> work(4000, 2));
        other.start();
        long total = work(4000, 1);
        other.join();
        System.out.println(total);
    }
}
