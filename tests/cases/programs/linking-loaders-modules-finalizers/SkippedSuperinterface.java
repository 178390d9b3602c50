public class SkippedSuperinterface {
    static int say(String name) { System.out.println(name); return 1; }
    interface Shape { int SHAPE = say("Shape"); default void draw() { } }
    interface Round extends Shape { int ROUND = say("Round"); }
    static class Disc implements Round { }

    public static void main(String[] args) {
        int first = Round.ROUND;
        new Disc();
    }
}
