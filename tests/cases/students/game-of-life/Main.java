import java.util.*;
import java.util.stream.*;

public class Main {
    record Cell(int x, int y) {
        Stream<Cell> around() {
            return IntStream.range(0, 9)
                    .filter(i -> i != 4)
                    .mapToObj(i -> new Cell(x + i % 3 - 1, y + i / 3 - 1));
        }
    }

    public static void main(String[] args) {
        Set<Cell> alive =
                Set.of(new Cell(1, 0), new Cell(2, 0), new Cell(0, 1), new Cell(1, 1), new Cell(1, 2));
        for (int generation = 0; generation < 60; generation++) {
            Set<Cell> now = alive;
            alive = now.parallelStream()
                            .flatMap(Cell::around)
                            .collect(Collectors.groupingBy(c -> c, Collectors.counting()))
                            .entrySet()
                            .stream()
                            .filter(e -> e.getValue() == 3 || e.getValue() == 2 && now.contains(e.getKey()))
                            .map(Map.Entry::getKey)
                            .collect(Collectors.toSet());
        }
        System.out.println(alive.size() + " "
                + Collections.min(alive, Comparator.comparing(Cell::x).thenComparing(Cell::y)));
    }
}
