import java.util.*;

/** Misbehaves in the way that its argument names. */
public class Troubles {
    static long counter;

    static void fail(int[] numbers) {
        try {
            numbers[2] = 1;
        } finally {
            counter++;
        }
    }

    static void echo() {
        Scanner in = new Scanner(System.in);
        while (in.hasNextLine()) {
            String line = in.nextLine();
            System.out.println("got " + line);
        }
    }

    static void race() throws InterruptedException {
        Runnable increment = () -> counter++;
        Thread first = new Thread(increment, "first"), second = new Thread(increment, "second");
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println(counter);
    }

    static void dirty() {
        long[] memory = new long[1 << 21];
        for (int round = 0; round < 40; round++)
            for (int i = 0; i < memory.length; i += 64)
                memory[i] = ++counter;
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "throw" -> fail(new int[2]);
            case "echo" -> echo();
            case "race" -> race();
            case "dirty" -> dirty();
            case "spin" -> { while (true) counter++; }
            case "flood" -> { while (true) System.out.println("again and again"); }
            case "collect" -> { while (true) System.gc(); }
            case "sleep" -> Thread.sleep(Long.MAX_VALUE);
            case "null" -> fail(null);
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
