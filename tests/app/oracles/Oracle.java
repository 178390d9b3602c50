import com.sun.jdi.*;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.util.*;

/** Runs a program on HotSpot under JDI, with a breakpoint at the start of each of its own lines. */
abstract class Oracle {
    ClassPrepareRequest prepare;

    static boolean isOwn(ReferenceType type) {
        return type.classLoader() != null && !type.name().matches("(java|jdk|sun|com\\.sun)\\..*|.*\\$\\$Lambda.*");
    }

    /** A line has been given its breakpoint. */
    void watching(Location line) {}

    /** Gives how many answers it printed. */
    abstract int arrived(BreakpointEvent arrival) throws Exception;

    /** The arguments are the class path, the main class and how many answers are wanted. */
    void run(String[] args) throws Exception {
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> options = connector.defaultArguments();
        options.get("options").setValue("-XX:-UsePerfData -XX:+UseSerialGC -Xint -cp \"" + args[0] + "\"");
        options.get("main").setValue(args[1]);
        VirtualMachine vm = connector.launch(options);
        vm.process().getOutputStream().close();
        EventRequestManager requests = vm.eventRequestManager();
        prepare = requests.createClassPrepareRequest();
        List.of("java.*", "jdk.*", "sun.*").forEach(prepare::addClassExclusionFilter);
        prepare.enable();

        for (int left = Integer.parseInt(args[2]); left > 0; ) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent prepared && isOwn(prepared.referenceType())) {
                    for (Location line : prepared.referenceType().allLineLocations()) {
                        requests.createBreakpointRequest(line).enable();
                        watching(line);
                    }
                } else if (event instanceof BreakpointEvent arrival) {
                    left -= arrived(arrival);
                } else if (event instanceof VMDeathEvent) {
                    left = 0;
                }
            }
            if (left > 0) events.resume();
        }
        vm.process().destroyForcibly().waitFor();
    }
}
