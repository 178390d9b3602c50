import java.io.*;
import java.util.*;

/** Makes one thing large, as `Large objects 1000000` does, and then does some ordinary work. */
public class Large extends ClassLoader {
    static final Object DOOR = new Object();

    static class Item {
        Item left, right;
        int weight;
    }

    static void work(Object kept) {
        Item latest = null;
        for (int i = 0; i < 500; i++) {
            Item item = new Item();
            item.weight = i;
            item.left = i % 4 == 0 ? null : latest;
            latest = item;
        }
    }

    static Item tree(int size) {
        if (size == 0) return null;
        Item item = new Item();
        item.left = tree((size - 1) / 2);
        item.right = tree(size / 2);
        return item;
    }

    static class Link {
        Link next;
        int weight;
    }

    static Link list(int size) {
        Link head = null;
        for (int i = 0; i < size; i++) {
            Link link = new Link();
            link.next = head;
            head = link;
        }
        return head;
    }

    /** A tree that has only left children. */
    static Item slope(int size) {
        Item root = null;
        for (int i = 0; i < size; i++) {
            Item item = new Item();
            item.left = root;
            root = item;
        }
        return root;
    }

    record Note(String text, Note next) {}

    /** A list of strings that are too long to be shown whole. */
    static Note strings(int size) {
        Note head = null;
        for (int i = 0; i < size; i++) head = new Note(i + " bottles of beer on the wall".repeat(3), head);
        return head;
    }

    static double[][] grid(int cells) {
        int side = (int) Math.sqrt(cells);
        double[][] grid = new double[side][side];
        Random random = new Random(1);
        for (double[] row : grid) Arrays.setAll(row, i -> random.nextDouble());
        return grid;
    }

    /** A ring, with a second link from each item to any other. */
    static Item tangle(int size) {
        Item[] items = new Item[size];
        Arrays.setAll(items, i -> new Item());
        Random random = new Random(1);
        for (int i = 0; i < size; i++) {
            items[i].left = items[(i + 1) % size];
            items[i].right = items[random.nextInt(size)];
        }
        return items[0];
    }

    static byte[] array(int megabytes) {
        byte[] bytes = new byte[megabytes << 20];
        for (int i = 0; i < bytes.length; i += 512) bytes[i] = (byte) (i >> 9);
        return bytes;
    }

    static void dive(int frames) {
        if (frames > 0) dive(frames - 1);
        else work(new Item());
    }

    static Large classes(int count) throws IOException {
        Large loader = new Large();
        for (int i = 0; i < count; i++) {
            var bytes = new ByteArrayOutputStream();
            var out = new DataOutputStream(bytes);
            out.write(new byte[] {-54, -2, -70, -66, 0, 0, 0, 52, 0, 5, 7, 0, 3, 7, 0, 4, 1});
            out.writeUTF("Made" + i);
            out.write(1);
            out.writeUTF("java/lang/Object");
            out.write(new byte[] {0, 33, 0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0});
            loader.defineClass(null, bytes.toByteArray(), 0, bytes.size());
        }
        return loader;
    }

    static void amongThreads(int count) {
        List<Thread> threads = new ArrayList<>();
        synchronized (DOOR) {
            for (int i = 0; i < count; i++) {
                threads.add(new Thread(() -> {
                    synchronized (DOOR) {}
                }));
                threads.get(i).start();
            }
            for (Thread thread : threads)
                while (thread.getState() != Thread.State.BLOCKED) Thread.yield();
            work(threads);
        }
    }

    public static void main(String[] args) throws IOException {
        int size = Integer.parseInt(args[1]);
        switch (args[0]) {
            case "array" -> work(array(size));
            case "frames" -> dive(size);
            case "classes" -> work(classes(size));
            case "threads" -> amongThreads(size);
            case "list" -> work(list(size));
            case "slope" -> work(slope(size));
            case "strings" -> work(strings(size));
            case "grid" -> work(grid(size));
            case "tangle" -> work(tangle(size));
            default -> work(tree(size));
        }
    }
}
