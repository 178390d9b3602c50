import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.lang.management.*;
import java.util.List;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** Connects to another process as JConsole does. */
public class Monitor {
    public static void main(String[] args) throws Exception {
        String address = VirtualMachine.attach(args[0]).startLocalManagementAgent();
        var server = JMXConnectorFactory.connect(new JMXServiceURL(address)).getMBeanServerConnection();
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(server, ThreadMXBean.class);
        System.out.println(threads.findDeadlockedThreads().length + " deadlocked");

        List<GarbageCollectorMXBean> collectors =
                ManagementFactory.getPlatformMXBeans(server, GarbageCollectorMXBean.class);
        var diagnostic = ManagementFactory.getPlatformMXBean(server, HotSpotDiagnosticMXBean.class);
        diagnostic.dumpHeap("by-bean.hprof", true);
        System.out.println(collectors.stream().mapToLong(each -> each.getCollectionCount()).sum() + " collected");
        try {
            diagnostic.dumpHeap("by-bean.hprof", true);
        } catch (IOException exists) {
            System.out.println(exists.getClass().getName());
        }
    }
}
