/** One thread works while another waits for the console. */
public class Prompt {
    static void ticked() {
        System.out.println("ticked");
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        Thread worker = new Thread(() -> {
            while (!main.getStackTrace()[0].getMethodName().equals("readBytes"))
                Thread.yield();
            ticked();
        });
        worker.start();
        int letter = System.in.read();
        worker.join();
        System.out.println("read " + letter);
    }
}
