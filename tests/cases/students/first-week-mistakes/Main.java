import java.util.*;

public class Main {
    static class Student {
        String name;
        int[] marks;
        Student partner;

        public String toString() { return name + " with " + partner; }
    }

    static void attempt(Runnable mistake) {
        try {
            mistake.run();
        } catch (RuntimeException | StackOverflowError e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        Integer small = 127, alsoSmall = 127, big = 128, alsoBig = 128;
        System.out.println((small == alsoSmall) + " " + (big == alsoBig) + " " + (1 + 2 + "3" + 4 + 5) + " "
                + ('a' + 1) + " " + 7 / 2 * 2.0);
        Student a = new Student(), b = new Student();
        attempt(() -> System.out.println(args[0]));
        attempt(() -> { int[] none = new int[-1]; });
        attempt(() -> "abc".charAt(3));
        attempt(() -> Integer.parseInt("12 "));
        attempt(() -> Arrays.asList(1, 2).add(3));
        attempt(() -> String.format("%d", 1.5));
        attempt(() -> { int count = new HashMap<String, Integer>().get("x"); });
        a.partner = b;
        b.partner = a;
        attempt(a::toString);
        System.out.println(new int[0].toString().startsWith("[I@"));
        a.partner.marks[0]++;
    }
}
