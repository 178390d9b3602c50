/** Floating-point loops over two-dimensional arrays. */
public class Matrices {
    static double[][] multiply(double[][] a, double[][] b) {
        int size = a.length;
        double[][] product = new double[size][size];
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                double sum = 0;
                for (int k = 0; k < size; k++) sum += a[row][k] * b[k][column];
                product[row][column] = sum;
            }
        }
        return product;
    }

    static long work(int round) {
        int size = 140;
        double[][] a = new double[size][size];
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) a[row][column] = 1.0 / (row + column + round + 1);
        }
        return Double.doubleToLongBits(multiply(multiply(a, a), a)[3][5]);
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            checksum = checksum * 31 + work(round);
        }
        System.out.println(checksum);
    }
}
