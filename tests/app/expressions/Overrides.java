public class Overrides {
    static class Base {
        protected int next(int x) { return x + 1; }
        public String toString() { return "base"; }
    }

    static class Derived extends Base {
        protected int next(int x) { return x * 100; }
        public String toString() { return "derived"; }
        public int hashCode() { return 7; }
        void run() {}
    }

    public static void main(String[] args) {
        new Derived().run();
    }
}
