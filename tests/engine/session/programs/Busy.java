/**
 * For the benchmark: an order book of the given megabytes. Each round prices an order, allocating
 * as it goes, and now and then replaces one, so old objects keep changing.
 */
public class Busy {
    static final int ORDER_BYTES = 96;

    record Quote(long price, int risk) {}

    static class Order {
        final int[] lots = new int[12];
        long price;
    }

    static Quote quote(Order order, long market) {
        long price = 0;
        for (int lot : order.lots)
            price += lot * 31 + (market & 0xff);
        return new Quote(price, (int) (market >>> 60));
    }

    public static void main(String[] args) {
        Order[] book = new Order[(Integer.parseInt(args[0]) << 20) / ORDER_BYTES];
        for (int i = 0; i < book.length; i++)
            book[i] = new Order();
        Quote[] recent = new Quote[64];
        long market = 1, rounds = Long.parseLong(args[1]);
        for (long round = 0; round < rounds; round++) {
            market = market * 6364136223846793005L + 1442695040888963407L;
            int place = (int) (round / 64 % book.length);
            Quote quote = quote(book[place], market);
            recent[(int) (round % recent.length)] = quote;
            book[place].price += quote.price();
            if (round % 1024 == 0)
                book[place] = new Order();
        }
        System.out.println(book[0].price + recent[0].risk());
    }
}
