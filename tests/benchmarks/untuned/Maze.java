import java.util.*;

/** A* through random mazes, with objects as keys and a priority queue. */
public class Maze {
    record Cell(int row, int column) {}

    record Visit(Cell cell, int cost, int estimate) {}

    enum Way {
        UP(-1, 0), DOWN(1, 0), LEFT(0, -1), RIGHT(0, 1);

        final int rows, columns;

        Way(int rows, int columns) {
            this.rows = rows;
            this.columns = columns;
        }
    }

    static int search(boolean[][] walls) {
        int last = walls.length - 1;
        Map<Cell, Integer> costs = new HashMap<>();
        Queue<Visit> open = new PriorityQueue<>(Comparator.comparingInt(Visit::estimate));
        open.add(new Visit(new Cell(0, 0), 0, 0));
        while (!open.isEmpty()) {
            Visit visit = open.remove();
            if (costs.putIfAbsent(visit.cell(), visit.cost()) != null) continue;
            for (Way way : Way.values()) {
                int row = visit.cell().row() + way.rows, column = visit.cell().column() + way.columns;
                if (row >= 0 && column >= 0 && row <= last && column <= last && !walls[row][column])
                    open.add(new Visit(new Cell(row, column), visit.cost() + 1, visit.cost() + 2 * last - row - column));
            }
        }
        return costs.getOrDefault(new Cell(last, last), 0);
    }

    public static void main(String[] args) {
        Random random = new Random(11);
        long total = 0;
        for (int round = 0; round < 4 * Integer.parseInt(args[0]); round++) {
            boolean[][] walls = new boolean[60][60];
            for (boolean[] row : walls)
                for (int i = 0; i < row.length; i++) row[i] = random.nextInt(4) == 0;
            total += search(walls);
        }
        System.out.println(total);
    }
}
