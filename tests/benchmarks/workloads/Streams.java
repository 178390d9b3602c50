import java.util.*;
import java.util.stream.*;

/** Stream pipelines with lambdas and collectors. */
public class Streams {
    record Sale(int shop, int amount) {}

    static long work(int round) {
        List<Sale> sales = IntStream.range(0, 60_000).mapToObj(i -> new Sale(i % 50, (i + round) * 37 % 1000)).toList();
        Map<Integer, Integer> totals = sales.stream().filter(sale -> sale.amount() > 100)
                .collect(Collectors.groupingBy(Sale::shop, Collectors.summingInt(Sale::amount)));
        long squares = sales.stream().mapToLong(Sale::amount).map(amount -> amount * amount).sum();
        return squares + totals.values().stream().sorted().limit(10).reduce(0, Integer::sum);
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            checksum = checksum * 31 + work(round);
        }
        System.out.println(checksum);
    }
}
