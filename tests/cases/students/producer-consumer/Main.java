import java.util.*;

public class Main {
    static class Buffer {
        private final Deque<Integer> items = new ArrayDeque<>();

        synchronized void put(int item) throws InterruptedException {
            while (items.size() == 3) wait();
            items.add(item);
            notifyAll();
        }

        synchronized int take() throws InterruptedException {
            while (items.isEmpty()) wait();
            notifyAll();
            return items.poll();
        }
    }

    static class Producer extends Thread {
        final Buffer buffer;

        Producer(Buffer buffer) { this.buffer = buffer; }

        @Override
        public void run() {
            try {
                for (int i = 1; i <= 200; i++) {
                    buffer.put(i);
                    if (i % 50 == 0) sleep(2);
                }
            } catch (InterruptedException e) {
                e.printStackTrace();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Buffer buffer = new Buffer();
        Thread[] producers = {new Producer(buffer), new Producer(buffer), new Producer(buffer)};
        for (Thread t : producers) t.start();
        long sum = 0;
        for (int i = 0; i < 600; i++) sum += buffer.take();
        for (Thread t : producers) {
            t.join();
            System.out.println(t.getName() + " " + t.getState());
        }
        System.out.println(sum);
        try {
            buffer.notify();
        } catch (IllegalMonitorStateException e) {
            System.out.println(e.getMessage());
        }
        try {
            producers[0].start();
        } catch (IllegalThreadStateException e) {
            System.out.println(e);
        }
    }
}
