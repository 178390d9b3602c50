import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;
public class StringsLambdas {
  enum Size { SMALL, LARGE }
  static abstract class Pet { String name = "pet"; int age = 3; Size size = Size.LARGE; }
  static class Dog extends Pet { String name = "Rex"; LocalDate born = LocalDate.of(2020, 5, 1); BigDecimal fee = new BigDecimal("9.50"); }
  public static void main(String[] args) {
    Pet pet = new Dog();
    StringBuilder text = new StringBuilder("hello");
    text.append(' ').append(42).reverse();
    int floor = 3;
    Predicate<String> longer = w -> w.length() > floor;
    List<String> kept = Stream.of("one", "three", "seven", "six").filter(longer).collect(Collectors.toList());
    Map<Integer, List<String>> groups = Stream.of("a", "bb", "cc").collect(Collectors.groupingBy(String::length));
    Optional<String> first = kept.stream().findFirst();
    Exception oops = new IllegalStateException("no food left");
    System.out.println(text); // LOOK
  }
}
