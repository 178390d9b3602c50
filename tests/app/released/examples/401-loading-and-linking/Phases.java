public class Phases {
  public static void main(String[] args) {
    int port = Config.port;
    System.out.println(port);
  }
}

class Config {
  static int port = 8000;

  static {
    port += 80;
  }
}
