/** Many calls of a native method that does next to nothing. */
class NativeCalls {
  static native int mix(int seed, int value);

  public static void main(String[] args) {
    System.loadLibrary("mix");
    int hash = 0;
    for (int i = 0; i < 20_000_000; i++) hash = mix(hash, i);
    System.out.println(hash);
  }
}
