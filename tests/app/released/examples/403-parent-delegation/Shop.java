public class Shop {
  public static void main(String[] args) {
    Cart cart = new Cart();
    var app = Cart.class.getClassLoader();
    var platform = app.getParent();
    var boot = platform.getParent();
    System.out.println(boot);
  }
}

class Cart {}
