import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A hundred million reads of a direct buffer, and as many writes. */
class DirectBuffer {
  static long stir(ByteBuffer buffer, int round) {
    long sum = 0;
    for (int i = 0; i < buffer.capacity(); i += 4) {
      int value = buffer.getInt(i);
      sum += value;
      buffer.putInt(i, value * 31 + i + round);
    }
    return sum;
  }

  public static void main(String[] args) {
    ByteBuffer buffer = ByteBuffer.allocateDirect(4 << 20);
    long sum = 0;
    for (int round = 0; round < 100; round++) {
      buffer.order(round < 50 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      sum += stir(buffer, round);
    }
    System.out.println(sum);
  }
}
