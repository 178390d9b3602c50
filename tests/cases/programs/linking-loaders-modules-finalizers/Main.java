public class Main {
    public static void main(String[] args) throws Exception {
        SkippedSuperinterface.main(args);
        FindSpecial.main(args);
        RepeatedError.main(args);
        LoaderLock.main(args);
        ModuleTwice.main(args);
        ReflectedAbstract.main(args);
        Unconstructed.main(args);
        LateFinalizer.main(args);
    }
}
