import com.sun.jdi.*;
import com.sun.jdi.event.*;
import com.sun.tools.example.debug.expr.ExpressionParser;
import com.sun.tools.example.debug.expr.ParseException;
import java.util.*;

/**
 * Runs a program on HotSpot, stops at some of its lines, makes up expressions from what is in scope
 * and has jdb's evaluator answer them. Prints, between tabs, "stop CLASS METHOD DESCRIPTOR PC HIT"
 * and then "value FRAME EXPRESSION ANSWER", where FRAME counts the program's own from the innermost.
 * Usage: JdbOracle CLASSPATH MAINCLASS EXPRESSIONS
 */
public class JdbOracle extends Oracle {
    static final Random random = new Random(1);
    final Map<Location, Integer> hits = new HashMap<>();

    static String show(Value value) {
        if (value instanceof StringReference string) return string.value();
        if (value instanceof CharValue) return "'" + value + "'";
        if (!(value instanceof ObjectReference object)) return String.valueOf(value);
        ReferenceType type = object.referenceType();
        return type.name().matches("java\\.lang\\.(Integer|Long|Double|Float|Boolean|Character|Byte|Short)")
                ? show(object.getValue(type.fieldByName("value"))) : type.name();
    }

    static void addFields(List<String> all, String prefix, ReferenceType type, Map<Field, Value> values, int depth) {
        for (Field field : type.fields()) {
            // Through an object, jdb finds no static fields.
            if (!field.isSynthetic() && field.isStatic() == prefix.isEmpty()) add(all, prefix + field.name(), field.typeName(), values.get(field), depth);
        }
    }

    static void add(List<String> all, String name, String type, Value value, int depth) {
        all.add(depth % 2 == 0 ? name : "(" + name + ")");
        if (value instanceof IntegerValue) all.add(name + " > 2");
        if (value == null || depth > 2 || !value.type().name().equals(type) && !type.startsWith("java.util.")) return;
        if (value instanceof StringReference) {
            all.addAll(List.of(name + ".length()", name + ".toUpperCase()", name + ".indexOf(\"e\")"));
        } else if (value instanceof ArrayReference array) {
            all.add(name + ".length");
            int index = array.length() / 2;
            if (index < array.length()) add(all, name + "[" + index + "]", type.substring(0, type.length() - 2), array.getValue(index), depth + 1);
        } else if (type.matches("java\\.util\\.\\w*(List|Map|Set)")) {
            all.addAll(List.of(name + ".size()", name + ".isEmpty()"));
        } else if (value instanceof ObjectReference object && isOwn(object.referenceType())) {
            addFields(all, name + ".", object.referenceType(), object.getValues(object.referenceType().fields()), depth + 1);
        }
    }

    static List<String> expressionsOf(StackFrame frame) {
        List<String> all = new ArrayList<>();
        ReferenceType type = frame.location().declaringType();
        try {
            frame.getValues(frame.visibleVariables()).forEach((local, value) -> add(all, local.name(), local.typeName(), value, 0));
        } catch (AbsentInformationException none) {
            // javac leaves the table out of a method without variables.
        }
        if (frame.thisObject() != null) addFields(all, "this.", type, frame.thisObject().getValues(type.fields()), 1);
        if (type.isInitialized()) addFields(all, "", type, type.getValues(type.fields().stream().filter(Field::isStatic).toList()), 0);
        all.removeIf(expression -> expression.contains("$"));
        Collections.sort(all);
        Collections.shuffle(all, random);
        return all.subList(0, Math.min(all.size(), 4));
    }

    /** Gives how many it printed. */
    static int evaluateSome(ThreadReference thread) throws Exception {
        int printed = 0;
        for (int index = 0, own = 0; index < thread.frameCount() && own < 2; index++) {
            int chosen = index;
            if (!isOwn(thread.frame(index).location().declaringType())) continue;
            for (String expression : expressionsOf(thread.frame(index))) {
                String answer;
                try {
                    answer = show(ExpressionParser.evaluate(expression, thread.virtualMachine(), () -> thread.frame(chosen)));
                } catch (ParseException unknownToJdb) {
                    continue; // It does not find a static field by its simple name in an instance method.
                }
                if (!answer.matches("[ -~]*") || answer.contains("Lambda")) continue;
                System.out.println(String.join("\t", "value", "" + own, expression, answer));
                printed++;
            }
            own++;
        }
        return printed;
    }

    @Override
    int arrived(BreakpointEvent arrival) throws Exception {
        Location at = arrival.location();
        int hit = hits.merge(at, 1, Integer::sum);
        if (hit == 5) arrival.request().disable();
        if (random.nextInt(4) > 0) return 0;
        // A call into the library may load a class, and must not stop for it.
        prepare.disable();
        System.out.println(String.join("\t", "stop", at.declaringType().name(), at.method().name(),
                at.method().signature(), "" + at.codeIndex(), "" + hit));
        int printed = evaluateSome(arrival.thread());
        prepare.enable();
        return printed;
    }

    public static void main(String[] args) throws Exception {
        new JdbOracle().run(args);
    }
}
