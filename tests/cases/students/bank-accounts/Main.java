import java.math.*;
import java.text.*;
import java.util.*;

public class Main {
    static class Overdrawn extends Exception {
        Overdrawn(BigDecimal by) { super("short by " + by); }
    }

    abstract static class Account {
        protected BigDecimal balance = new BigDecimal("1000.00");

        void withdraw(BigDecimal amount) throws Overdrawn {
            if (amount.compareTo(balance) > 0) throw new Overdrawn(amount.subtract(balance));
            balance = balance.subtract(amount);
        }

        abstract void endYear();

        public String toString() {
            return getClass().getSimpleName() + " "
                    + NumberFormat.getCurrencyInstance(Locale.US).format(balance);
        }
    }

    static class Savings extends Account {
        void endYear() {
            balance = balance.multiply(BigDecimal.valueOf(1.035)).setScale(2, RoundingMode.HALF_EVEN);
        }
    }

    static class Current extends Account {
        void endYear() { balance = balance.subtract(BigDecimal.TEN); }
    }

    public static void main(String[] args) {
        for (Account account : new Account[] {new Savings(), new Current()}) {
            for (int year = 0; year < 10; year++) account.endYear();
            try {
                account.withdraw(new BigDecimal(1200));
            } catch (Overdrawn e) {
                e.printStackTrace(System.out);
            } finally {
                System.out.println(account);
            }
        }
        System.out.println(new DecimalFormat("#,##0.0%").format(12.3456) + " " + (0.1 + 0.2));
        try {
            BigDecimal.ONE.divide(new BigDecimal(3));
        } catch (ArithmeticException e) {
            System.out.println(e.getMessage());
        }
    }
}
