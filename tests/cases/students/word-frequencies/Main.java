import java.io.*;
import java.text.Collator;
import java.util.*;
import java.util.stream.*;

public class Main {
    public static void main(String[] args) {
        Map<String, Long> counts =
                new BufferedReader(new InputStreamReader(System.in))
                        .lines()
                        .flatMap(line -> Arrays.stream(line.toLowerCase().split("\\P{L}+")))
                        .filter(word -> !word.isBlank())
                        .collect(Collectors.groupingBy(word -> word, HashMap::new, Collectors.counting()));
        System.out.println(counts);
        counts.entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(
                        Map.Entry::getKey, Collator.getInstance(Locale.FRENCH)))
                .limit(6)
                .forEach(e
                        -> System.out.println(
                                String.format("%-8s", e.getKey()) + "*".repeat(e.getValue().intValue())));
    }
}
