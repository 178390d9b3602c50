import com.sun.jdi.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.util.List;

/**
 * Prints how often in a second JDI can stop at a line and go on, without testing any condition.
 * Usage: Stops CLASSPATH MAINCLASS LINE
 */
public class Stops {
    static final int WARM_UP = 3000, COUNTED = 6000;

    public static void main(String[] args) throws Exception {
        VirtualMachine vm = Tracer.launch(List.of(args[0], args[1]));
        EventRequestManager requests = vm.eventRequestManager();
        ClassPrepareRequest prepare = requests.createClassPrepareRequest();
        prepare.addClassFilter(args[1]);
        prepare.enable();
        long start = 0;
        for (int stops = 0; stops < WARM_UP + COUNTED; ) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent prepared) {
                    Location line = prepared.referenceType().locationsOfLine(Integer.parseInt(args[2])).get(0);
                    BreakpointRequest breakpoint = requests.createBreakpointRequest(line);
                    breakpoint.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
                    breakpoint.enable();
                } else if (event instanceof BreakpointEvent && ++stops == WARM_UP) {
                    start = System.nanoTime();
                }
            }
            events.resume();
        }
        System.out.println(COUNTED * 1_000_000_000L / (System.nanoTime() - start));
        Tracer.target.destroyForcibly().waitFor();
    }
}
