import other.Library.*;

/** Compiled against the classes beside it, and run with those in ../after. */
public class Main {
    static class OfFinal extends BecomesFinal {}
    static class OfInterface extends BecomesInterface {}
    static class OfClass implements BecomesClass { public void call() {} }
    static class OfSealed extends BecomesSealed {}
    public static class Unlisted extends BecomesSealed {}
    static class OfHidden extends BecomesHidden {}
    static class Overrider extends Changed { public void becomesFinal() {} }
    static class Lazy implements Grows {}
    static class Torn implements Grows, AlsoGrows {}
    static class Failing { static int value = 1 / Integer.parseInt("0"); }

    static void attempt(Runnable action) {
        for (int round = 0; round < 2; round++) {
            try {
                action.run();
                System.out.println("fine");
            } catch (LinkageError e) {
                System.out.println(e.toString().replaceAll("@(0x)?\\p{XDigit}+", "@"));
            }
        }
    }

    public static void main(String[] args) {
        attempt(() -> new OfFinal());
        attempt(() -> new OfInterface());
        attempt(() -> new OfClass());
        attempt(() -> new OfSealed());
        attempt(() -> new Unlisted());
        attempt(() -> new OfHidden());
        attempt(() -> new Overrider());
        attempt(() -> new BecomesHidden());
        attempt(() -> new BecomesAbstract());
        attempt(() -> new Changed(1));
        attempt(() -> new Changed(2L));
        attempt(() -> new Changed().vanishes());
        attempt(() -> new Changed().becomesPrivate());
        attempt(() -> new Changed().becomesProtected());
        attempt(() -> new Changed().becomesStatic());
        attempt(() -> Changed.losesStatic());
        attempt(() -> new Changed().gone++);
        attempt(() -> new Changed().closed++);
        attempt(() -> new Changed().shared++);
        attempt(() -> Changed.unshared++);
        attempt(() -> new Changed().fixed++);
        attempt(() -> Changed.fixedStatic++);
        attempt(() -> BecomesInterface.make());
        attempt(() -> ((BecomesClass) null).call());
        attempt(() -> { Grows grows = new Changed(); grows.old(); });
        attempt(() -> Changed.callNew(new Lazy()));
        attempt(() -> Changed.callDefault(new Torn()));
        attempt(() -> Failing.value++);
    }
}
