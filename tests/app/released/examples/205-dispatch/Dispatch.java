public class Dispatch {
  static String pick(Animal a) {
    return "an animal";
  }

  static String pick(Bird b) {
    return "a bird";
  }

  public static void main(String[] args) {
    Animal pet = new Bird();
    String move = pet.move();
    int legs = pet.legs;
    System.out.println(pick(pet));
  }
}

class Animal {
  int legs = 4;

  String move() {
    return "walks";
  }
}

class Bird extends Animal {
  int legs = 2;

  String move() {
    return "flies";
  }
}
