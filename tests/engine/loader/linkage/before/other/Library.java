package other;

public class Library {
    public static class BecomesFinal {}

    public static class BecomesInterface {
        public static void make() {}
    }

    public interface BecomesClass {
        void call();
    }

    public static class BecomesSealed {}

    public static class BecomesHidden {}

    public static class BecomesAbstract {}

    public interface Grows {
        default void old() {}
    }

    public interface AlsoGrows {}

    public static class Changed implements Grows {
        public int gone, closed, shared, fixed;
        public static int unshared, fixedStatic;

        public Changed() {}
        public Changed(int vanishes) {}
        public Changed(long becomesPrivate) {}
        public void vanishes() {}
        public void becomesPrivate() {}
        public void becomesProtected() {}
        public void becomesStatic() {}
        public void becomesFinal() {}
        public static void losesStatic() {}
        public static void callNew(Grows grows) {}
        public static void callDefault(Grows grows) {}
    }
}
