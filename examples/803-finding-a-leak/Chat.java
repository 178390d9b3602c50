import java.util.ArrayList;
import java.util.List;

class Room {
  static List<Visitor> listeners =
      new ArrayList<>();
}

class Visitor {
  byte[] history = new byte[2000];

  void join() {
    Room.listeners.add(this);
  }

  void leave() {
    // Room.listeners.remove(this);
  }
}

class Greeting {
  char[] text = new char[2000];
}

public class Chat {
  static void visit() {
    Visitor visitor = new Visitor();
    visitor.join();
    new Greeting();
    visitor.leave();
  }

  public static void main(String[] args) {
    for (int i = 0; i < 20; i++)
      visit();
    System.gc();
    for (int i = 0; i < 20; i++)
      visit();
    System.gc();
    Room.listeners.clear();
    System.gc();
  }
}
