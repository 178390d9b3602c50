public class MazeRecursion {
  static boolean walk(char[][] maze, int row, int col, int depth) {
    if (row < 0 || col < 0 || row >= maze.length || col >= maze[0].length) return false;
    if (maze[row][col] == 'E') return true;
    if (maze[row][col] != '.') return false;
    maze[row][col] = '*';
    boolean out = walk(maze, row, col + 1, depth + 1) || walk(maze, row + 1, col, depth + 1) // LOOK
        || walk(maze, row, col - 1, depth + 1) || walk(maze, row - 1, col, depth + 1);
    if (!out) maze[row][col] = 'x';
    return out;
  }
  public static void main(String[] args) {
    char[][] maze = {"...#..".toCharArray(), "##.#.#".toCharArray(), "......".toCharArray(), ".####.".toCharArray(), "...#.E".toCharArray()};
    System.out.println(walk(maze, 0, 0, 0));
  }
}
