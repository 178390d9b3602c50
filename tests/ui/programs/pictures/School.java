import java.util.*;
public class School {
  record Pupil(String name, int mark) {}
  public static void main(String[] args) {
    List<Pupil> roll = new ArrayList<>();
    String[] names = {"Ana", "Bo", "Cy", "Dee", "Eli", "Fay"};
    for (int i = 0; i < names.length; i++) roll.add(new Pupil(names[i], 60 + 7 * i));
    Map<String, Pupil> byName = new HashMap<>();
    TreeMap<Integer, String> byMark = new TreeMap<>();
    Set<String> seen = new HashSet<>();
    Deque<Integer> stack = new ArrayDeque<>();
    PriorityQueue<Integer> best = new PriorityQueue<>();
    LinkedList<String> queue = new LinkedList<>();
    for (Pupil p : roll) {
      byName.put(p.name(), p); byMark.put(p.mark(), p.name()); seen.add(p.name());
      stack.push(p.mark()); best.add(p.mark()); queue.add(p.name());
    }
    System.out.println(roll.size()); // LOOK
  }
}
