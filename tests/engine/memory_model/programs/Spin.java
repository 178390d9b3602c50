public class Spin {
    static boolean going = true;
    long state;

    void spin() {
        while (going) { }
        int rounds = 0;
        while (state != 2) rounds += 3;
        for (int i = 0; i < 200_000; i++) rounds ^= i;
        System.out.println(rounds);
    }

    public static void main(String[] args) throws Exception {
        Spin spin = new Spin();
        new Thread(spin::spin).start();
        Thread.sleep(20);
        going = false;
        Thread.sleep(20);
        spin.state = 2;
    }
}
