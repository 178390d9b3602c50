public class Shop {
  public static void main(String[] args) {
    Cart cart = new Cart();
    ClassLoader app = Cart.class.getClassLoader();
    ClassLoader platform = app.getParent();
    ClassLoader boot = platform.getParent();
    System.out.println(app.getName() + " "
        + platform.getName() + " " + boot);
  }
}

class Cart {}
