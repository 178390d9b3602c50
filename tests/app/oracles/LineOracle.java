import com.sun.jdi.*;
import com.sun.jdi.event.*;
import java.util.*;

/**
 * Runs a program on HotSpot under JDI. Prints "watch CLASS METHOD DESCRIPTOR PC" for the start of
 * each of its lines, and "stop" with its own frames and their locals whenever it arrives at one.
 * Usage: LineOracle CLASSPATH MAINCLASS STOPS
 */
public class LineOracle extends Oracle {
    static String show(Value value) {
        if (value instanceof FloatValue number) return "float " + Float.floatToIntBits(number.value());
        if (value instanceof DoubleValue number) return "double " + Double.doubleToLongBits(number.value());
        if (value instanceof CharValue letter) return letter.value() < 128 && Character.isLetterOrDigit(letter.value()) ? "'" + letter + "'" : "'?'";
        return value instanceof ObjectReference object
                ? object.referenceType().name().replaceFirst("\\$\\$Lambda.*", "") : String.valueOf(value);
    }

    static String show(StackFrame frame) {
        Location at = frame.location();
        Map<String, String> locals = new TreeMap<>();
        if (frame.thisObject() != null) locals.put("this", show(frame.thisObject()));
        try {
            frame.getValues(frame.visibleVariables()).forEach((variable, value) -> locals.put(variable.name(), show(value)));
        } catch (AbsentInformationException none) {
            // javac leaves the table out of a method without variables.
        }
        locals.keySet().removeIf(name -> name.contains("$"));
        return " " + at.declaringType().name() + "." + at.method().name() + "@" + at.codeIndex() + ":" + at.lineNumber() + locals;
    }

    @Override
    void watching(Location line) {
        System.out.println("watch " + line.declaringType().name() + " " + line.method().name()
                + " " + line.method().signature() + " " + line.codeIndex());
    }

    @Override
    int arrived(BreakpointEvent arrival) throws Exception {
        StringBuilder stop = new StringBuilder("stop");
        for (StackFrame frame : arrival.thread().frames()) {
            if (isOwn(frame.location().declaringType())) stop.append(show(frame));
        }
        System.out.println(stop);
        return 1;
    }

    public static void main(String[] args) throws Exception {
        new LineOracle().run(args);
    }
}
