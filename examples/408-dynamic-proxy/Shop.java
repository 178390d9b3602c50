import java.lang.reflect.*;

interface Till {
  int price(int count);
}

class RealTill implements Till {
  public int price(int count) {
    return 3 * count;
  }
}

class Logger implements InvocationHandler {
  Till target = new RealTill();

  public Object invoke(Object proxy,
      Method method, Object[] args)
      throws Exception {
    System.out.println(method.getName());
    return method.invoke(target, args);
  }
}

public class Shop {
  public static void main(String[] args) {
    Till till = (Till)
        Proxy.newProxyInstance(
            Till.class.getClassLoader(),
            new Class<?>[] {Till.class},
            new Logger());
    int total = till.price(4);
    System.out.println(total);
  }
}
