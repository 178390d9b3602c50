import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/**
 * Small tests of JLS 17.4 and 17.5. Each is run many times on a fresh state, with random yields at
 * every p(), and prints the set of its results. test-memory-model.c says which are right.
 */
public class Litmus {
    static class State {
        int x, y;
        volatile int u, v;
        int[] array = new int[2];
        Object shared;
        volatile Object safe;
        Thread other;
        final Object lock = new Object(), otherLock = new Object();
        final ReentrantLock reentrant = new ReentrantLock();
        final AtomicInteger atomic = new AtomicInteger();
        final javax.naming.Binding binding = new javax.naming.Binding("", null);
        final java.text.MessageFormat format = new java.text.MessageFormat("{0}", java.util.Locale.ROOT);
        final List<Object> list = new java.util.ArrayList<>(List.of(""));
        final Object[] results = new Object[4];

        void r(int number, Object value) { results[number - 1] = value; }
    }

    static class Plain { int value; Plain(int value) { this.value = value; } }
    static class Mixed { final int x; int y; Mixed() { x = 3; y = 4; } }
    static class FinalArray { final int[] array = {7}; }
    static class FinalFormat extends java.text.MessageFormat {
        final int[] array = {7};
        FinalFormat() { super("", java.util.Locale.ROOT); }
    }
    static class FinalChain { final Plain[] chain = {new Plain(8)}; }
    static class FinalMap {
        final Map<String, Plain> map = new HashMap<>();
        FinalMap() { map.put("key", new Plain(9)); }
    }
    static class Escaping { final int x; Escaping(State s) { s.shared = this; p(); x = 5; } }

    static final VarHandle Y;
    static {
        try {
            Y = MethodHandles.lookup().findVarHandle(State.class, "y", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int rounds;
    static Set<String> chosen;

    static void p() {
        for (int n = ThreadLocalRandom.current().nextInt(4); n > 0; n--) Thread.yield();
    }

    interface Waiting { void run() throws Exception; }

    static void waiting(Waiting code) {
        try { code.run(); } catch (Exception e) { throw new AssertionError(e); }
    }

    @SafeVarargs
    static void test(String name, Consumer<State>... actors) throws InterruptedException {
        if (!chosen.isEmpty() && !chosen.contains(name)) return;
        Set<String> outcomes = new TreeSet<>();
        for (int round = 0; round < rounds * (actors.length > 2 ? 4 : 1); round++) {
            State state = new State();
            Thread[] threads = new Thread[actors.length];
            for (int i = 0; i < threads.length; i++) {
                Consumer<State> actor = actors[i];
                threads[i] = new Thread(() -> { p(); actor.accept(state); }, name);
            }
            state.other = threads[0];
            for (Thread thread : threads) thread.start();
            for (Thread thread : threads) thread.join();
            StringJoiner outcome = new StringJoiner(",");
            for (Object result : state.results) if (result != null) outcome.add(result.toString());
            outcomes.add(outcome.toString());
        }
        System.out.println(name + ": " + String.join(" ", outcomes));
    }

    static void visibility() throws InterruptedException {
        test("store-buffering",
             s -> { s.x = 1; p(); s.r(1, s.y); },
             s -> { s.y = 1; p(); s.r(2, s.x); });
        test("store-buffering-volatile",
             s -> { s.u = 1; p(); s.r(1, s.v); },
             s -> { s.v = 1; p(); s.r(2, s.u); });
        test("store-buffering-fenced",
             s -> { s.x = 1; VarHandle.fullFence(); p(); s.r(1, s.y); },
             s -> { s.y = 1; VarHandle.fullFence(); p(); s.r(2, s.x); });
        test("message",
             s -> { s.x = 1; p(); s.y = 1; },
             s -> { s.r(1, s.y); p(); s.r(2, s.x); });
        test("message-in-array",
             s -> { s.array[0] = 1; p(); s.array[1] = 1; },
             s -> { s.r(1, s.array[1]); p(); s.r(2, s.array[0]); });
        test("read-twice",
             s -> { s.x = 1; },
             s -> { s.r(1, s.x); p(); s.r(2, s.x); });
        test("read-twice-volatile",
             s -> { s.v = 1; },
             s -> { s.r(1, s.v); p(); s.r(2, s.v); });
        test("own-write",
             s -> { s.x = 1; p(); s.r(1, s.x); },
             s -> { s.x = 2; });
        test("overwritten",
             s -> { s.x = 1; s.x = 2; s.v = 1; p(); s.x = 3; },
             s -> { while (s.v == 0) p(); s.r(1, s.x); });
        test("thin-air",
             s -> { int r = s.x; p(); s.y = r; s.r(1, r); },
             s -> { int r = s.y; p(); s.x = r; s.r(2, r); });
        test("guarded-writes",
             s -> { int r = s.x; if (r != 0) s.y = 1; s.r(1, r); },
             s -> { int r = s.y; if (r != 0) s.x = 1; s.r(2, r); });
        test("independent-reads",
             s -> { s.x = 1; },
             s -> { s.y = 1; },
             s -> { p(); s.r(1, s.x * 10 + s.y == 10); },
             s -> { p(); s.r(2, s.y * 10 + s.x == 10); });
        test("independent-reads-volatile",
             s -> { s.u = 1; },
             s -> { s.v = 1; },
             s -> { int first = s.u; p(); s.r(1, first == 1 && s.v == 0); },
             s -> { int first = s.v; p(); s.r(2, first == 1 && s.u == 0); });
        test("causality",
             s -> { s.x = 1; },
             s -> { p(); if (s.x == 1) s.y = 1; },
             s -> { p(); p(); s.r(1, s.y == 1 && s.x == 0); });
        test("sleep-orders-nothing",
             s -> { s.x = 1; s.y = 1; },
             s -> { int flag = s.y; waiting(() -> Thread.sleep(1)); s.r(1, flag == 1 && s.x == 0); });
        test("no-word-tearing",
             s -> { s.array[0] = 1; p(); s.r(1, s.array[0]); },
             s -> { s.array[1] = 2; p(); s.r(2, s.array[1]); });
        test("library-write",
             s -> { s.array[0] = 1; },
             s -> { Arrays.fill(s.array, 1); p(); s.r(1, s.array[0]); });
        test("native-write",
             s -> { s.array[0] = 1; },
             s -> { System.arraycopy(new int[] {1}, 0, s.array, 0, 1); p(); s.r(1, s.array[0]); });
        test("reflective-write",
             s -> { s.x = 1; },
             s -> { waiting(() -> State.class.getDeclaredField("x").setInt(s, 1)); s.r(1, s.x); });
    }

    static void synchronization() throws InterruptedException {
        test("volatile-flag",
             s -> { s.x = 1; p(); s.v = 1; },
             s -> { if (s.v == 1) s.r(1, s.x); else s.r(1, "unset"); });
        test("volatile-flag-too-early",
             s -> { s.v = 1; s.x = 1; s.y = 1; },
             s -> { s.r(1, s.v == 1 && s.y == 1 && s.x == 0); });
        test("transitive",
             s -> { s.x = 1; s.u = 1; },
             s -> { while (s.u == 0) p(); s.v = 1; },
             s -> { while (s.v == 0) p(); s.r(1, s.x); });
        test("release-acquire",
             s -> { s.x = 1; p(); Y.setRelease(s, 1); },
             s -> { while ((int) Y.getAcquire(s) == 0) p(); s.r(1, s.x); });
        test("same-monitor",
             s -> { synchronized (s.lock) { s.x = 1; p(); s.y = 1; } },
             s -> { synchronized (s.lock) { s.r(1, s.y); p(); s.r(2, s.x); } });
        test("different-monitors",
             s -> { synchronized (s.lock) { s.x = 1; p(); s.y = 1; } },
             s -> { synchronized (s.otherLock) { s.r(1, s.y); p(); s.r(2, s.x); } });
        test("reentrant-lock",
             s -> { s.reentrant.lock(); s.x = 1; p(); s.y = 1; s.reentrant.unlock(); },
             s -> { s.reentrant.lock(); s.r(1, s.y); p(); s.r(2, s.x); s.reentrant.unlock(); });
        test("wait-notify",
             s -> { s.x = 1; synchronized (s.lock) { s.y = 1; s.lock.notify(); } },
             s -> { synchronized (s.lock) { while (s.y == 0) waiting(s.lock::wait); } s.r(1, s.x); });
        test("compare-and-set",
             s -> { s.x = 1; s.atomic.compareAndSet(0, 1); },
             s -> { while (!s.atomic.compareAndSet(1, 2)) p(); s.r(1, s.x); });
        test("volatile-is-not-atomic",
             s -> { int r = s.v; p(); s.v = r + 1; s.r(1, r); },
             s -> { int r = s.v; p(); s.v = r + 1; s.r(2, r); });
        test("start",
             s -> {
                 s.x = 1;
                 Thread thread = new Thread(() -> s.r(1, s.x));
                 thread.start();
                 waiting(thread::join);
             });
        test("join",
             s -> { s.x = 1; },
             s -> { waiting(s.other::join); s.r(1, s.x); });
        test("is-alive",
             s -> { s.x = 1; },
             s -> { while (s.other.isAlive()) p(); s.r(1, s.x); });
        test("interrupt",
             s -> { try { Thread.sleep(100_000); } catch (InterruptedException e) { s.r(1, s.x); } },
             s -> { s.x = 1; s.other.interrupt(); });
    }

    static Plain checkTwice(State s) {
        if (s.shared == null) {
            synchronized (s.lock) { if (s.shared == null) s.shared = new Plain(42); }
        }
        return (Plain) s.shared;
    }

    static Plain checkTwiceSafely(State s) {
        if (s.safe == null) {
            synchronized (s.lock) { if (s.safe == null) s.safe = new Plain(42); }
        }
        return (Plain) s.safe;
    }

    static void publication() throws InterruptedException {
        test("unsafe-publication",
             s -> { s.shared = new Plain(42); },
             s -> { s.r(1, s.shared instanceof Plain o ? o.value : "null"); });
        test("double-checked",
             s -> { checkTwice(s); },
             s -> { s.r(1, (Object) checkTwice(s) instanceof Plain o ? o.value : "null"); });
        test("double-checked-volatile",
             s -> { checkTwiceSafely(s); },
             s -> { s.r(1, checkTwiceSafely(s).value); });
        test("final-field",
             s -> { s.shared = new Mixed(); },
             s -> { if (s.shared instanceof Mixed o) { s.r(1, o.x); s.r(2, o.y); } else s.r(1, "null"); });
        test("final-array",
             s -> { s.shared = new FinalArray(); },
             s -> { s.r(1, s.shared instanceof FinalArray o ? o.array[0] : "null"); });
        test("final-chain",
             s -> { s.shared = new FinalChain(); },
             s -> { s.r(1, s.shared instanceof FinalChain o ? o.chain[0].value : "null"); });
        test("final-map",
             s -> { s.shared = new FinalMap(); },
             s -> { s.r(1, s.shared instanceof FinalMap o ? o.map.get("key").value : "null"); });
        test("final-in-library",
             s -> { s.shared = List.of(new Plain(6)); },
             s -> { s.r(1, s.shared instanceof List<?> o ? ((Plain) o.get(0)).value : "null"); });
        test("final-in-lambda",
             s -> { Plain plain = new Plain(2); s.shared = (IntSupplier) () -> plain.value; },
             s -> { s.r(1, s.shared instanceof IntSupplier o ? o.getAsInt() : "null"); });
        test("final-through-library-field",
             s -> { s.binding.setObject(new FinalArray()); },
             s -> { s.r(1, s.binding.getObject() instanceof FinalArray o ? o.array[0] : "null"); });
        test("final-through-library-array",
             s -> { s.format.setFormat(0, new FinalFormat()); },
             s -> { s.r(1, s.format.getFormats()[0] instanceof FinalFormat o ? o.array[0] : "null"); });
        test("final-through-copy",
             s -> { s.list.set(0, new FinalArray()); },
             s -> { s.r(1, s.list.toArray()[0] instanceof FinalArray o ? o.array[0] : "null"); });
        test("plain-through-library",
             s -> { s.binding.setObject(new Mixed()); },
             s -> { s.r(1, s.binding.getObject() instanceof Mixed o ? o.y : "null"); });
        test("final-escapes",
             s -> { new Escaping(s); },
             s -> { s.r(1, s.shared instanceof Escaping o ? o.x : "null"); });
        test("string",
             s -> { s.shared = "/tmp/usr".substring(4); },
             s -> { s.r(1, String.valueOf(s.shared)); });
    }

    public static void main(String[] args) throws InterruptedException {
        rounds = Integer.parseInt(args[0]);
        chosen = Set.of(Arrays.copyOfRange(args, 1, args.length));
        visibility();
        synchronization();
        publication();
    }
}
