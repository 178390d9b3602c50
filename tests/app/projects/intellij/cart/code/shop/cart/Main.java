package shop.cart;

import java.io.InputStream;
import shop.price.Tax;

public class Main {
    public static void main(String[] args) throws Exception {
        InputStream resource = Main.class.getResourceAsStream("/unit.txt");
        String unit = new java.util.Scanner(resource).next();
        System.out.println("¼Û¸ñ " + Tax.add(100) + " " + unit);
    }
}
