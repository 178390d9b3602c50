import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.Deflater;
import sun.misc.Unsafe;

/** Memory outside the heap, in hot loops, while libraries come to know one block after another. */
public class OffHeap {
  static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  static Unsafe unsafe;
  static long sum;

  static native int scramble(int value, float a, byte b, double c);

  static native void remember(ByteBuffer buffer);

  /** Writes to the buffer that was remembered. */
  static native void scribble(int value);

  static void stir(ByteBuffer buffer) {
    long sum = OffHeap.sum;
    for (int i = 0; i < buffer.capacity() - 40; i += 32) {
      sum = sum * 31 + buffer.getLong(i) + buffer.get(i + 8) + buffer.getShort(i + 10);
      sum += buffer.getChar(i + 12) + buffer.getInt(i + 17) + (int) INTS.get(buffer, i + 28);
      buffer.putDouble(i, (int) sum).putFloat(i + 20, (short) sum).put(i + 8, (byte) sum);
      buffer.putShort(i + 10, (short) sum).putChar(i + 12, (char) sum).putInt(i + 16, (int) sum);
      sum += (long) (buffer.getDouble(i) + buffer.getFloat(i + 20)) + buffer.get(i + 17);
      INTS.set(buffer, i + 28, (int) sum);
    }
    OffHeap.sum = sum;
  }

  static void stirRaw(long block, int size) {
    for (int i = 0; i < size; i += 8) {
      unsafe.putLong(block + i, unsafe.getLong(block + i) + (int) sum);
      sum += unsafe.getInt(block + i + 4) + unsafe.getByte(block);
    }
    for (int i = 0; i < size; i += 64) {
      unsafe.compareAndSwapInt(null, block + i, unsafe.getInt(block + i), i);
      unsafe.putBoolean(null, block + i + 4, !unsafe.getBoolean(null, block + i + 4));
    }
  }

  /** The tests stop at its exceptions, and look at `sum`. */
  static void round(ByteBuffer... buffers) {
    for (int i = 0; i < 4; i++) {
      for (ByteBuffer buffer : buffers)
        stir(buffer.clear().order(i % 2 == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN));
      try {
        buffers[0].get(-1);
      } catch (IndexOutOfBoundsException expected) {
        System.out.println(sum);
      }
    }
  }

  static void useUnsafe(ByteBuffer witness) {
    long block = unsafe.allocateMemory(500), links = unsafe.allocateMemory(4096);
    unsafe.setMemory(block, 500, (byte) 1);
    for (int size = 4000; size < 3_000_000; size *= 25) {
      block = unsafe.reallocateMemory(block, size);
      unsafe.setMemory(block + 496, size - 496, (byte) 2);
      stirRaw(block, Math.min(size, 8000));
      round(witness);
      for (int i = 0; i < 100; i++) unsafe.putLong(links + 8 * i, block + i);
      sum += unsafe.getByte(unsafe.getLong(links + 80));
    }
    unsafe.freeMemory(block);
    unsafe.freeMemory(links);
  }

  static void finish(long result) {}

  public static void main(String[] args) throws Exception {
    Field field = Unsafe.class.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    unsafe = (Unsafe) field.get(null);
    System.loadLibrary("offheap");
    ByteBuffer[] all = new ByteBuffer[7];
    all[0] = ByteBuffer.allocate(5000);
    for (int i = 1; i < all.length; i++) all[i] = ByteBuffer.allocateDirect(i == 6 ? 200 : 5000 + 1500 * i);
    round(all[0]);
    round(all[1]);
    round(all[0], all[2]);
    sum += scramble((int) sum, 1.5f, (byte) -3, 2.25);
    useUnsafe(all[1]);

    try (FileChannel file = FileChannel.open(Path.of(System.getProperty("java.home"), "lib", "modules"))) {
      file.read(all[1].clear().position(4500));
      round(all[1], all[2]);
      file.read(new ByteBuffer[] {all[2].clear(), all[6].clear()});
      round(all[2], all[6]);
    }
    all[3].clear().put(all[2].clear());
    round(all[3]);
    Deflater deflater = new Deflater(Deflater.NO_COMPRESSION);
    deflater.setInput(new byte[] {1, 2, 3});
    deflater.finish();
    deflater.deflate(all[4].clear());
    round(all[4], all[5]);

    remember(all[5]);
    for (int i = 0; i < 3; i++) {
      scribble(i);
      round(all[5], all[3], ByteBuffer.allocateDirect(5000));
    }
    finish(sum);
  }
}
