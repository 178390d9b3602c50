import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

public class Main {
    public static void main(String[] args) throws IOException {
        try (FileWriter out = new FileWriter("成绩.csv")) {
            out.write("name,course,score\r\nA,math,91.5\r\nB,math,58\r\nA,art,x\r\nB,art,77\r\nC\r\n");
        }
        Map<String, List<Double>> scores = new TreeMap<>();
        try (BufferedReader in = new BufferedReader(new FileReader("成绩.csv"))) {
            in.readLine();
            for (String line; (line = in.readLine()) != null;) {
                try {
                    String[] f = line.split(",");
                    double score = Double.parseDouble(f[2]);
                    scores.computeIfAbsent(f[1], k -> new ArrayList<>()).add(score);
                } catch (NumberFormatException | ArrayIndexOutOfBoundsException e) {
                    System.out.println("skipped: " + e);
                }
            }
        }
        scores.forEach((course, list)
                               -> System.out.printf("%-6s%s%n", course,
                                       list.stream().collect(Collectors.summarizingDouble(d -> d))));
        try (Stream<String> lines = Files.lines(Paths.get("成绩.csv"))) {
            System.out.println(lines.count());
        }
        try {
            new Scanner(new File("missing.txt"));
        } catch (FileNotFoundException e) {
            System.out.println(e);
        }
    }
}
