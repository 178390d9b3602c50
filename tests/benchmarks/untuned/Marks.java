import java.io.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;

/** Writes a table of marks as text, reads it back, checks it and sums it up. */
public class Marks {
    static final Pattern ROW = Pattern.compile("([a-z]+\\d+),(\\w+), *(\\d+\\.\\d)");
    static final String[] COURSES = {"algebra", "compilers", "history", "networks", "physics"};

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            StringWriter text = new StringWriter();
            PrintWriter out = new PrintWriter(text);
            for (int i = 0; i < 1500; i++)
                out.printf(Locale.ROOT, "student%d,%s,%5.1f%n", i / 5, COURSES[i % 5], (i * 37 + round) % 1001 / 10.0);
            Map<String, DoubleSummaryStatistics> byCourse = new BufferedReader(new StringReader(text.toString())).lines()
                    .map(ROW::matcher).filter(Matcher::matches)
                    .collect(Collectors.groupingBy(row -> row.group(2), TreeMap::new,
                            Collectors.summarizingDouble(row -> Double.parseDouble(row.group(3)))));
            checksum = checksum * 31 + byCourse.toString().hashCode();
        }
        System.out.println(checksum);
    }
}
