public class Config {
  static Config instance;
  int size = 42;

  static Config get() {
    if (instance == null) {
      synchronized (Config.class) {
        if (instance == null)
          instance = new Config();
      }
    }
    return instance;
  }

  static void use() {
    Config config = get();
    int seen = config.size;
    System.out.println(seen);
  }

  public static void main(String[] args)
      throws InterruptedException {
    new Thread(Config::get, "first").start();
    Thread.sleep(1);
    new Thread(Config::use, "second").start();
  }
}
