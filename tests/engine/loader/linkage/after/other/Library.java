package other;

public class Library {
    public static final class BecomesFinal {}

    public interface BecomesInterface {
        static void make() {}
    }

    public static class BecomesClass {
        public void call() {}
    }

    public static sealed class BecomesSealed {
        static final class Only extends BecomesSealed {}
    }

    static class BecomesHidden {}

    public static abstract class BecomesAbstract {}

    public interface Grows {
        default void old() {}
        default void twice() {}
        void added();
    }

    public interface AlsoGrows {
        default void twice() {}
    }

    public static class Changed {
        private int closed;
        public static int shared;
        public int unshared;
        public final int fixed = hashCode();
        public static final int fixedStatic = "".length();

        public Changed() {}
        private Changed(long becomesPrivate) {}
        private void becomesPrivate() {}
        protected void becomesProtected() {}
        public static void becomesStatic() {}
        public final void becomesFinal() {}
        public void losesStatic() {}
        public static void callNew(Grows grows) { grows.added(); }
        public static void callDefault(Grows grows) { grows.twice(); }
    }
}
