/** A switch in a loop, with long arithmetic and shifts. */
public class Machine {
    static long work(int round) {
        byte[] program = {0, 3, 1, 4, 2, 5, 1, 0, 4, 3, 2, 6};
        long a = round + 1, b = 0x9E3779B97F4A7C15L;
        for (int i = 0, next = 0; i < 3_000_000; i++) {
            switch (program[next++]) {
                case 0 -> a += b;
                case 1 -> b ^= a << 13;
                case 2 -> a ^= b >>> 7;
                case 3 -> b *= 31;
                case 4 -> a -= i;
                case 5 -> b += a % 1009;
                default -> next = 0;
            }
        }
        return a ^ b;
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            checksum = checksum * 31 + work(round);
        }
        System.out.println(checksum);
    }
}
