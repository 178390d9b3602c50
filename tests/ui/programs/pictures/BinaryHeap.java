public class BinaryHeap {
  static String[] slots = new String[16];
  static int used;
  static void offer(String word) {
    int at = used++;
    slots[at] = word;
    while (at > 0 && slots[at].compareTo(slots[(at - 1) / 2]) < 0) {
      int up = (at - 1) / 2;
      String held = slots[up]; slots[up] = slots[at]; slots[at] = held;
      at = up;
    }
  }
  public static void main(String[] args) {
    for (String w : "q w e r t y u i o p a s".split(" ")) offer(w);
    System.out.println(slots[0]); // LOOK
  }
}
