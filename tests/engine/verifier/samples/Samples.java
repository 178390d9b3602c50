import java.io.IOException;
import java.io.StringReader;
import java.util.AbstractList;
import java.util.List;
import java.util.function.IntSupplier;

/** Classes for the tests to damage. Between them they use most kinds of instruction and attribute. */
public class Samples {
    static final long BIG = 1L << 40;
    static final String NAME = "样本";

    interface Shape {
        int SIDES = 4;

        double area();

        default boolean isEmpty() {
            return area() == 0;
        }
    }

    record Square(double side) implements Shape {
        public double area() {
            return side * side;
        }
    }

    enum Colour { RED, GREEN }

    static IntSupplier later(List<String> words, int extra) {
        return () -> (words.get(0) + extra).length();
    }

    static class Numbers {
        long total;
        static double[] weights = new double[3];

        long mix(int i, long j, float f, double d) {
            total += j << i;
            weights[i] = d = weights[0] += f > d ? -f : d % 3.5;
            for (byte b = 0; b < 100; b += 7) {
                i ^= (short) (b * 1000) >>> 2;
            }
            return total++ + (j > 5 ? (long) d : (char) i);
        }

        static int choose(int key) {
            switch (key) {
                case 1: return 10;
                case 2: key++;
                case 3: break;
                default: key = 70000;
            }
            switch (key) {
                case -5: return 1;
                case 900: return 2;
                default: return key;
            }
        }
    }

    static class Containers extends AbstractList<Object> implements Cloneable {
        private final Object[][] grid;

        Containers(boolean wide) {
            this(new String[wide ? 9 : 2][3]);
        }

        Containers(Object[][] grid) {
            this.grid = grid.clone();
        }

        public Object get(int index) {
            modCount++;
            Number number = index > 0 ? (Number) Integer.valueOf(index) : (Number) Long.valueOf(2);
            boolean[] flags = {grid[index][0] instanceof Comparable};
            char[] letters = {'a'};
            return flags[0] ? new StringBuilder(index < 0 ? "-" : "+").append(letters[0]) : number.toString();
        }

        public int size() {
            return super.hashCode() + grid.length;
        }
    }

    static class Handlers {
        static int read(String text, Comparable<String> order) throws IOException {
            StringReader reader = null;
            try {
                reader = new StringReader(text);
                synchronized (order) {
                    return order.compareTo(text) + reader.read();
                }
            } catch (IllegalStateException | NullPointerException e) {
                throw new IOException(e);
            } finally {
                if (reader != null) {
                    reader.close();
                }
            }
        }
    }

    class Inner {
        Samples outer() {
            return Samples.this;
        }
    }
}
