public class Flag {
    static boolean going = true;

    public static void main(String[] args) throws Exception {
        Thread spinner = new Thread(() -> { while (going) { } }, "spinner");
        spinner.setDaemon(true);
        spinner.start();
        going = false;
        spinner.join(Long.parseLong(args[0]));
        System.out.println(spinner.isAlive() ? "never saw the write" : "saw the write");
    }
}
