package shop.price;

public class Tax {
    public static int add(int price) {
        return price + price / 5;
    }
}
