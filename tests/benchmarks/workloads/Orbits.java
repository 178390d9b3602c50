/** Floating point in fields, with square roots. */
public class Orbits {
    double x, y, speedX, speedY, mass;

    void fallTowards(Orbits other, double time) {
        double dx = other.x - x, dy = other.y - y;
        double square = dx * dx + dy * dy + 0.01;
        double pull = other.mass * time / (square * Math.sqrt(square));
        speedX += dx * pull;
        speedY += dy * pull;
    }

    static long work(int round) {
        Orbits[] bodies = new Orbits[12];
        for (int i = 0; i < bodies.length; i++) {
            bodies[i] = new Orbits();
            bodies[i].x = i + round % 3;
            bodies[i].y = i * i % 7;
            bodies[i].mass = 1 + i % 4;
        }
        for (int tick = 0; tick < 6000; tick++) {
            for (Orbits body : bodies) {
                for (Orbits other : bodies) if (other != body) body.fallTowards(other, 0.001);
            }
            for (Orbits body : bodies) {
                body.x += body.speedX * 0.001;
                body.y += body.speedY * 0.001;
            }
        }
        return Double.doubleToLongBits(bodies[0].x);
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            checksum = checksum * 31 + work(round);
        }
        System.out.println(checksum);
    }
}
