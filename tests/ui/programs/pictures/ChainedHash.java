public class ChainedHash {
  static class Link { String word; int count; Link next; }
  static Link[] table = new Link[13];
  static void tally(String word) {
    int b = Math.floorMod(word.hashCode(), table.length);
    for (Link l = table[b]; l != null; l = l.next) if (l.word.equals(word)) { l.count++; return; }
    Link l = new Link(); l.word = word; l.count = 1; l.next = table[b]; table[b] = l;
  }
  public static void main(String[] args) {
    for (String w : new String[] {"oak", "elm", "ash", "fir", "yew", "pine", "oak", "lime", "beech", "birch", "alder", "larch", "maple"}) tally(w);
    System.out.println("done"); // LOOK
  }
}
