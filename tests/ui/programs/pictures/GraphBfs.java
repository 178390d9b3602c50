import java.util.*;
public class GraphBfs {
  public static void main(String[] args) {
    int[][] roads = {{0,1},{0,2},{1,3},{2,3},{2,4},{3,5},{4,5},{5,6},{6,7}};
    List<List<Integer>> near = new ArrayList<>();
    for (int i = 0; i < 8; i++) near.add(new ArrayList<>());
    for (int[] r : roads) { near.get(r[0]).add(r[1]); near.get(r[1]).add(r[0]); }
    boolean[] seen = new boolean[8];
    int[] hops = new int[8];
    Queue<Integer> todo = new ArrayDeque<>();
    todo.add(0); seen[0] = true;
    while (!todo.isEmpty()) {
      int town = todo.poll(); // LOOK
      for (int other : near.get(town))
        if (!seen[other]) { seen[other] = true; hops[other] = hops[town] + 1; todo.add(other); }
    }
    System.out.println(Arrays.toString(hops));
  }
}
