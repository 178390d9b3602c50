import java.util.*;

public class SharedRow {
    public static void main(String[] args) {
        Map<String, List<Integer>> marks = new TreeMap<>();
        List<Integer> row = new ArrayList<>(List.of(90, 60));
        marks.put("Ada", row);
        marks.put("Bo", row);
        System.out.println(marks);
    }
}
