public class Unconstructed {
    static volatile int guarded, plain;
    static class Account {
        Account(int balance) { this(check(balance), true); }
        private Account(int balance, boolean checked) {}
        static int check(int b) { if (b < 0) throw new IllegalArgumentException(); return b; }
        @Override protected void finalize() { guarded++; }
    }
    static class Plain { @Override protected void finalize() { plain++; } }
    static void make() {
        new Plain();
        try { new Account(-1); } catch (IllegalArgumentException e) { System.out.println("refused"); }
    }
    public static void main(String[] args) throws Exception {
        make();
        for (int i = 0; i < 5; i++) { System.gc(); System.runFinalization(); Thread.sleep(20); }
        System.out.println("plain finalized " + plain + ", never constructed finalized " + guarded);
    }
}
