import java.util.ServiceLoader;

public class Services implements Runnable {
    public static class Provider extends Services {}

    public void run() {}

    public static void main(String[] args) {
        ServiceLoader.load(Runnable.class).forEach(Runnable::run);
    }
}
