import java.util.*;

public class Main {
    sealed interface Shape {}
    record Circle(double radius) implements Shape {}
    record Box(double width, double height) implements Shape {}
    record Pair(Shape first, Shape second) implements Shape {}
    enum Nothing implements Shape { AT_ALL }
    static String describe(Shape shape) {
        return switch (shape) {
            case null -> "no shape";
            case Nothing.AT_ALL -> "nothing";
            case Circle(double r) -> "circle %.1f".formatted(Math.PI * r * r);
            case Box(var w, var h) when w == h -> "square";
            case Box box -> box.toString();
            case Pair(Circle a, Circle b) -> "two circles";
            case Pair(Shape a, Shape b) -> describe(a) + " and " + describe(b);
        };
    }
    public static void main(String[] args) {
        List<Shape> shapes = Arrays.asList(new Circle(1), new Box(2, 2), new Pair(new Box(1, 2), Nothing.AT_ALL), new Pair(new Circle(1), new Circle(2)), null);
        shapes.reversed().forEach(shape -> System.out.println(describe(shape)));
    }
}
