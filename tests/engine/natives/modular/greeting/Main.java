package greeting;

import java.util.*;

public class Main implements Runnable {
    public void run() {
        System.out.println(new Error().getStackTrace()[0]);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Main.class.getModule().getName() + " " + System.getProperty("java.class.path"));
        ServiceLoader.load(Runnable.class).forEach(Runnable::run);
        System.out.println(ArrayList.class.getDeclaredField("size").trySetAccessible());
        System.out.println(ModuleLayer.boot().findModule("java.sql").isPresent());
    }
}
