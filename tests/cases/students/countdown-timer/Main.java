import java.util.*;
import java.util.concurrent.*;

public class Main {
    public static void main(String[] args) throws Exception {
        long start = System.currentTimeMillis();
        CompletableFuture<String> done = new CompletableFuture<>();
        Timer timer = new Timer();
        timer.scheduleAtFixedRate(new TimerTask() {
            int left = 3;
            public void run() {
                System.out.println(left);
                if (--left == 0) {
                    timer.cancel();
                    done.complete("lift-off");
                }
            }
        }, 10, 20);
        System.out.println(done.thenApplyAsync(String::toUpperCase).get());
        System.out.println(System.currentTimeMillis() - start >= 49);
        ScheduledExecutorService later = Executors.newSingleThreadScheduledExecutor();
        try {
            later.schedule(() -> 1, 1, TimeUnit.HOURS).get(5, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            System.out.println("too slow");
        }
        System.out.println(later.shutdownNow().size());
    }
}
