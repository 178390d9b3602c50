/** Strings and numbers that are easy to get wrong in JSON. */
public class AwkwardValues {
    static String controls = "", halves = "a\ud800b\udc00\ud800";
    static char[] chars = {0, 31, '"', '\\', '\ud800', '\udfff', '\uffff'};
    static double[] doubles = {1e20, -1e22, 1e300, 1e-7, 2, Double.MIN_VALUE, 0.0 / 0, -1 / 0.0};
    static float[] floats = {1e30f, 1 / 0f};

    public static void main(String[] args) {
        for (char c = 1; c < ' '; c++)
            controls += c;
        controls += "\"\\\u007f\u2028\ud83d\ude00";
        Thread.currentThread().setName("\037\ud800");
        try {
            throw new Error("\037" + halves);
        } catch (Error expected) {
        }
    }
}
