/** A ray tracer, whose vectors are small objects that soon die. */
public class Picture {
    record Vector(double x, double y, double z) {
        Vector plus(Vector v) { return new Vector(x + v.x, y + v.y, z + v.z); }
        Vector times(double k) { return new Vector(k * x, k * y, k * z); }
        Vector minus(Vector v) { return plus(v.times(-1)); }
        double dot(Vector v) { return x * v.x + y * v.y + z * v.z; }
        Vector unit() { return times(1 / Math.sqrt(dot(this))); }
    }

    record Ball(Vector centre, double radius) {
        double distance(Vector from, Vector way) {
            Vector offset = centre.minus(from);
            double along = offset.dot(way), inside = along * along - offset.dot(offset) + radius * radius;
            return inside < 0 ? -1 : along - Math.sqrt(inside);
        }
    }

    static double light(Ball[] balls, Vector from, Vector way, int bounces) {
        Ball hit = null;
        double nearest = Double.MAX_VALUE;
        for (Ball ball : balls) {
            double distance = ball.distance(from, way);
            if (distance > 1e-6 && distance < nearest) {
                nearest = distance;
                hit = ball;
            }
        }
        if (hit == null || bounces == 0) return Math.max(way.y(), 0);
        Vector point = from.plus(way.times(nearest)), normal = point.minus(hit.centre()).unit();
        return 0.8 * light(balls, point, way.minus(normal.times(2 * way.dot(normal))), bounces - 1);
    }

    public static void main(String[] args) {
        Ball[] balls = new Ball[12];
        for (int i = 0; i < balls.length; i++) balls[i] = new Ball(new Vector(i % 4 - 1.5, i / 4 - 1, 5 + i % 3), 0.5);
        double total = 0;
        for (int frame = 0; frame < Integer.parseInt(args[0]); frame++)
            for (int y = -80; y < 80; y++)
                for (int x = -80; x < 80; x++)
                    total += light(balls, new Vector(frame / 200.0, 0, 0), new Vector(x, y, 200).unit(), 4);
        System.out.println(total);
    }
}
