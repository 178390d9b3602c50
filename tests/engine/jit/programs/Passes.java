/** Work for each pass, and then three reasons to deoptimise. */
public class Passes {
    static class Animal {
        int legs() { return 4; }
    }

    static class Bird extends Animal {
        int legs() { return 2; }
    }

    static class Snake extends Animal {
        int legs() { return 0; }
    }

    static int scale(int x, int a, int b) {
        return x + a * b;
    }

    static int folded(int x) {
        return scale(x, 6, 7);
    }

    static int sum(int[] values, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values[i];
        }
        return sum;
    }

    static int legs(Animal animal) {
        return animal.legs();
    }

    static int sign(int x) {
        return x < 0 ? -1 : 1;
    }

    static void countLegs(Animal animal) {
        for (int i = 0; i < 50; i++) {
            legs(animal);
        }
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 21; i++) {
            sign(folded(i));
        }
        sum(new int[30], 30);
        countLegs(new Animal());
        countLegs((Animal) Class.forName("Passes$Bird").getDeclaredConstructor().newInstance());
        countLegs((Animal) Class.forName("Passes$Snake").getDeclaredConstructor().newInstance());
        sign(-1);
    }
}
