/** Each case has one loader's class share a member with another's, while they disagree on Token. */
public class Constraints {
    public static class Token {}
    public static class Late {}

    public static class Shared {
        public static Token field = new Token();
        public static void take(Token token) {}
        public static void takeLate(Late late) {}
        public void replace(Token token) {}
    }

    public interface Taker { void take(Token token); }

    public static class ByMethod { static { Shared.take(new Token()); } }
    public static class ByField { static { Shared.field = new Token(); } }
    public static class ByOverride extends Shared { public void replace(Token token) {} }
    public static class ByInterface implements Taker { public void take(Token token) {} }
    public static class ByLoading { static { Shared.takeLate(null); } }
    public static class Agreeing { static { Shared.take(null); } }

    static void attempt(String name, java.util.concurrent.Callable<?> action) throws Exception {
        try {
            action.call();
            System.out.println(name + ": fine");
        } catch (LinkageError e) {
            System.out.println(name + ": " + e.toString().replaceAll("@\\p{XDigit}+", "@"));
        }
    }

    public static void main(String[] args) throws Exception {
        new Shared();
        for (String name : new String[] {"ByMethod", "ByField", "ByOverride", "ByInterface"}) {
            ClassLoader loader = new Isolated("Constraints$" + name, "Constraints$Token");
            Class.forName("Constraints$Token", false, loader);
            attempt(name, () -> Class.forName("Constraints$" + name, true, loader));
        }
        ClassLoader late = new Isolated("Constraints$ByLoading", "Constraints$Late");
        attempt("tying", () -> Class.forName("Constraints$ByLoading", true, late));
        attempt("first", () -> new Late());
        attempt("second", () -> Class.forName("Constraints$Late", false, late));
        attempt("agreeing", () -> Class.forName("Constraints$Agreeing", true, new Isolated("Constraints$Agreeing")));
    }
}
