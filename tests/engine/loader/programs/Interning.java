public class Interning {
    public static void main(String[] args) {
        String fresh = new StringBuilder("计算机").append("软件").toString();
        System.out.println(fresh.intern() == fresh);
        System.out.println(fresh == "计算机软件");
        String literal = "known";
        String again = new StringBuilder("kno").append("wn").toString();
        System.out.println(again.intern() == again);
        System.out.println(again.intern() == literal);
    }
}
