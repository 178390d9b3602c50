import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** A few dozen live objects, with printing, concatenation and lambdas. */
public class Classroom {
    record Pupil(String name, int mark) {}

    public static void main(String[] args) {
        IntFunction<Pupil> enrol = i -> new Pupil("pupil " + i, i * 37 % 101);
        List<Pupil> best = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            best.add(enrol.apply(i));
            best.sort((a, b) -> b.mark() - a.mark());
            if (best.size() > 12) best.remove(12);
            if (i % 200 == 0) System.out.println(i + ": " + best.get(best.size() - 1));
        }
        best.forEach(pupil -> System.out.println(pupil.name() + " has " + pupil.mark()));
    }
}
