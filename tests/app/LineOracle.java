import com.sun.jdi.*;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.util.*;

/**
 * Runs a program on HotSpot under JDI. Prints "watch CLASS METHOD DESCRIPTOR PC" for the start of
 * each of its lines, and "stop" with its own frames and their locals whenever it arrives at one.
 * Usage: LineOracle CLASSPATH MAINCLASS STOPS
 */
public class LineOracle {
    static boolean isOwn(ReferenceType type) {
        return type.classLoader() != null && !type.name().matches("(java|jdk|sun|com\\.sun)\\..*|.*\\$\\$Lambda.*");
    }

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

    public static void main(String[] args) throws Exception {
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> options = connector.defaultArguments();
        options.get("options").setValue("-XX:-UsePerfData -XX:+UseSerialGC -Xint -cp \"" + args[0] + "\"");
        options.get("main").setValue(args[1]);
        VirtualMachine vm = connector.launch(options);
        vm.process().getOutputStream().close();
        EventRequestManager requests = vm.eventRequestManager();
        ClassPrepareRequest prepare = requests.createClassPrepareRequest();
        List.of("java.*", "jdk.*", "sun.*").forEach(prepare::addClassExclusionFilter);
        prepare.enable();

        for (int left = Integer.parseInt(args[2]); left > 0; ) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent prepared && isOwn(prepared.referenceType())) {
                    for (Location line : prepared.referenceType().allLineLocations()) {
                        requests.createBreakpointRequest(line).enable();
                        System.out.println("watch " + line.declaringType().name() + " " + line.method().name()
                                + " " + line.method().signature() + " " + line.codeIndex());
                    }
                } else if (event instanceof BreakpointEvent arrival) {
                    StringBuilder stop = new StringBuilder("stop");
                    for (StackFrame frame : arrival.thread().frames()) {
                        if (isOwn(frame.location().declaringType())) stop.append(show(frame));
                    }
                    System.out.println(stop);
                    left--;
                } else if (event instanceof VMDeathEvent) {
                    left = 0;
                }
            }
            if (left > 0) events.resume();
        }
        vm.process().destroyForcibly().waitFor();
    }
}
