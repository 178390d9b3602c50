import java.io.InputStream;
import java.util.concurrent.atomic.AtomicInteger;
public class LoaderLock {
    public static class Helper {}
    public static class Job implements Runnable { public void run() { new Helper(); } }
    // Not parallel capable, so the VM must hold its lock around loadClass.
    static class ChildFirst extends ClassLoader {
        @Override public Class<?> loadClass(String name) throws ClassNotFoundException {
            if (!name.equals("LoaderLock$Job") && !name.equals("LoaderLock$Helper")) return super.loadClass(name);
            if (name.endsWith("Helper")) System.out.println("asked for Helper, lock held: " + Thread.holdsLock(this));
            try (InputStream in = LoaderLock.class.getResourceAsStream(name + ".class")) {
                byte[] b = in.readAllBytes();
                Thread.sleep(100);
                return defineClass(name, b, 0, b.length);
            } catch (Exception e) { throw new ClassNotFoundException(name); }
        }
    }
    public static void main(String[] args) throws Exception {
        Runnable job = (Runnable) new ChildFirst().loadClass("LoaderLock$Job").getConstructor().newInstance();
        AtomicInteger failures = new AtomicInteger();
        Thread[] threads = new Thread[2];
        for (int i = 0; i < 2; i++) {
            threads[i] = new Thread(job);
            threads[i].setUncaughtExceptionHandler((t, e) -> { failures.incrementAndGet(); System.out.println(e.getClass()); });
            threads[i].start();
        }
        for (Thread t : threads) t.join();
        System.out.println("failures " + failures);
    }
}
