import java.util.*;
public class Lru {
  static class Slot { String key; int value; Slot prev, next; }
  static Map<String, Slot> index = new HashMap<>();
  static Slot newest, oldest;
  static void unlink(Slot s) {
    if (s.prev != null) s.prev.next = s.next; else newest = s.next;
    if (s.next != null) s.next.prev = s.prev; else oldest = s.prev;
  }
  static void touch(String key, int value) {
    Slot s = index.get(key);
    if (s != null) unlink(s); else { s = new Slot(); s.key = key; index.put(key, s); }
    s.value = value; s.prev = null; s.next = newest;
    if (newest != null) newest.prev = s; else oldest = s;
    newest = s;
    if (index.size() > 5) { index.remove(oldest.key); unlink(oldest); }
  }
  public static void main(String[] args) {
    String[] uses = {"a", "b", "c", "d", "e", "b", "f", "d"};
    for (int i = 0; i < uses.length; i++) touch(uses[i], i);
    System.out.println(newest.key); // LOOK
  }
}
