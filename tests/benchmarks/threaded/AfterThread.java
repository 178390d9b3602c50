/** Runs a workload once a thread has been started, which is when the search for races begins. */
public class AfterThread {
    public static void main(String[] args) throws Exception {
        Thread thread = new Thread(() -> {});
        thread.start();
        thread.join();
        Class.forName(args[0]).getMethod("main", String[].class).invoke(null, (Object) new String[] {args[1]});
    }
}
