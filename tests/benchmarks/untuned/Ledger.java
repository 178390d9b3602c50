import java.math.*;
import java.time.*;
import java.util.*;

/** A loan book: decimal money, dates and sorted maps. */
public class Ledger {
    record Loan(String holder, BigDecimal amount, BigDecimal rate, LocalDate start) {}

    public static void main(String[] args) {
        Random random = new Random(7);
        NavigableMap<YearMonth, BigDecimal> due = new TreeMap<>();
        for (int i = 0; i < 400 * Integer.parseInt(args[0]); i++) {
            Loan loan = new Loan("holder " + i, BigDecimal.valueOf(random.nextInt(9_000_000), 2),
                    BigDecimal.valueOf(random.nextInt(90) + 10, 4), LocalDate.of(2020, 1, 1).plusDays(random.nextInt(900)));
            BigDecimal left = loan.amount();
            for (int month = 0; month < 36; month++) {
                BigDecimal part = left.divide(BigDecimal.valueOf(36 - month), RoundingMode.HALF_EVEN);
                BigDecimal interest = left.multiply(loan.rate()).setScale(2, RoundingMode.HALF_EVEN);
                due.merge(YearMonth.from(loan.start().plusMonths(month)), part.add(interest), BigDecimal::add);
                left = left.subtract(part);
            }
        }
        System.out.println(due);
    }
}
