import java.util.*;
import java.util.function.DoubleBinaryOperator;
import java.util.regex.*;

public class Main {
    static final Map<String, DoubleBinaryOperator> OPERATIONS = Map.of("+", Double::sum, "-",
            (a, b) -> a - b, "*", (a, b) -> a* b, "/", (a, b) -> a / b, "^", Math::pow);

    static int rank(String op) { return "(+*^".indexOf(op.replace('-', '+').replace('/', '*')); }

    static double evaluate(String text) {
        Stack<Double> values = new Stack<>();
        Stack<String> pending = new Stack<>();
        Runnable reduce = () -> {
            double b = values.pop();
            values.push(OPERATIONS.get(pending.pop()).applyAsDouble(values.pop(), b));
        };
        for (Matcher m = Pattern.compile("(?<number>[\\d.]+)|\\S").matcher("(" + text + ")"); m.find();) {
            String token = m.group();
            if (m.group("number") != null)
                values.push(Double.valueOf(token));
            else if (token.equals("("))
                pending.push(token);
            else if (token.equals(")")) {
                while (!pending.peek().equals("(")) reduce.run();
                pending.pop();
            } else {
                while (rank(pending.peek()) >= rank(token)) reduce.run();
                pending.push(token);
            }
        }
        return values.pop();
    }

    public static void main(String[] args) {
        for (String text : List.of("1 + 2 * (3 - 4) / 8", "2 ^ 10", "1 / 0", "0 / 0", "1 +", "1.2.3")) {
            try {
                System.out.println(text + " = " + evaluate(text));
            } catch (RuntimeException e) {
                System.out.println(text + ": " + e);
            }
        }
    }
}
