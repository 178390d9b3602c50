import java.io.File;
import java.math.*;
import java.net.URI;
import java.nio.file.Path;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.regex.Pattern;

/** Makes random values and collections, and prints each on a line as a picture should give it. */
public class Library {
    static class Stack2 extends ArrayList<String> {}
    static final List<Object> all = new ArrayList<>();

    static void add(Object... objects) { all.addAll(Arrays.asList(objects)); }

    static long any(Random random, int bits) { return random.nextLong() >> 64 - bits >> random.nextInt(bits); }

    static void addValues(Random random) {
        int nanos = new int[] {0, 120_000_000, 45_000, random.nextInt(1_000_000_000)}[random.nextInt(4)];
        LocalDate date = LocalDate.ofEpochDay(any(random, 25));
        LocalTime time = LocalTime.of(random.nextInt(24), random.nextInt(60), random.nextInt(2) * 7, nanos);
        ZoneOffset offset = ZoneOffset.ofTotalSeconds(900 * random.nextInt(-8, 8));
        BigInteger big = new BigInteger(random.nextInt(200), random).subtract(BigInteger.valueOf(any(random, 64)));
        add(date, time, date.atTime(time), offset, time.atOffset(offset), date.atTime(time).atOffset(offset),
            date.atTime(time).atZone(offset), Year.from(date), YearMonth.from(date), MonthDay.from(date),
            date.getDayOfWeek(), Period.of((int) any(random, 4), (int) any(random, 4), (int) any(random, 4)),
            Duration.ofSeconds(any(random, 20), nanos), Duration.ofMinutes(any(random, 9)),
            Instant.ofEpochSecond(any(random, 36), nanos), new Date(random.nextLong(1L << 40, 1L << 41)), big,
            new BigDecimal(big, (int) any(random, 8)), BigDecimal.valueOf(any(random, 30), (int) any(random, 5)),
            new UUID(any(random, 64), any(random, 64)), BitSet.valueOf(new long[] {any(random, 64), 5}),
            new AtomicInteger(random.nextInt()), new AtomicLong(random.nextLong()), new AtomicBoolean(random.nextBoolean()),
            OptionalInt.of(random.nextInt()), OptionalLong.of(random.nextLong()), OptionalDouble.of(random.nextInt(99) / 8.0));
    }

    static void addCollections(Random random, int size) {
        List<String> list = new ArrayList<>();
        Map<String, String> map = new HashMap<>();
        for (int i = 0; i < size; i++) {
            list.add("k" + random.nextInt(1 << 30));
            map.put(list.get(i), "v" + i);
        }
        Stack2 own = new Stack2();
        own.addAll(list);
        Queue<String> ring = new ArrayBlockingQueue<>(size + 1, false, list);
        Deque<String> deque = new ConcurrentLinkedDeque<>(list);
        deque.addFirst("front");
        ring.add("back");
        ring.add(ring.remove());
        Map<DayOfWeek, String> days = new EnumMap<>(DayOfWeek.class);
        days.put(DayOfWeek.FRIDAY, null);
        Map<String, String> weak = new WeakHashMap<>(map), identity = new IdentityHashMap<>(map);
        weak.put(null, "none");
        identity.put(null, "none");
        add(list, map, own, ring, deque, days, weak, identity, Set.copyOf(list), Map.copyOf(map), List.copyOf(list),
            Collections.unmodifiableList(list), Collections.synchronizedMap(map), Collections.unmodifiableSet(map.keySet()),
            map.values(), list.subList(size / 2, size).subList(0, size / 4), new LinkedList<>(list).subList(size / 2, size),
            new TreeMap<>(map), new TreeSet<>(list), new LinkedHashMap<>(map).values(), new ArrayDeque<>(list),
            new LinkedBlockingQueue<>(list), new LinkedBlockingDeque<>(list), new ConcurrentLinkedQueue<>(list),
            new LinkedTransferQueue<>(list), new PriorityBlockingQueue<>(list), new ConcurrentSkipListMap<>(map),
            new ConcurrentSkipListSet<>(list), new ConcurrentHashMap<>(map).keySet(), new CopyOnWriteArraySet<>(list),
            Collections.nCopies(size, "x"));
    }

    /** Their order depends on identity hashes, or on a salt, which differ between machines. */
    static boolean isUnordered(Object object) {
        return object.getClass().getName().matches(".*((Identity|Weak)HashMap|Immutable.*(Set|Map)).*");
    }

    public static void main(String[] args) {
        Random random = new Random(Long.parseLong(args[0]));
        TimeZone.setDefault(TimeZone.getTimeZone("GMT+08:00"));
        for (int i = 0; i < 25; i++)
            addValues(random);
        for (int size : new int[] {0, 1, 2, 3 + random.nextInt(30)})
            addCollections(random, size);
        add(new File("a/文.txt"), Path.of("/a/b"), URI.create("file:/a/b?c#d").resolve("e"), Pattern.compile("a+"),
            String.class, List.class, int.class, Optional.empty(), OptionalInt.empty(), new LongAdder(),
            LocalDate.of(2020, 1, 2).atStartOfDay(ZoneId.of("UTC")), EnumSet.range(Month.MAY, Month.JULY),
            EnumSet.of(Character.UnicodeScript.LATIN, Character.UnicodeScript.UNKNOWN), Collections.emptyMap(),
            Collections.singletonMap("a", "b"), Collections.singleton("a"));
        for (Object object : all) {
            List<String> parts = new ArrayList<>();
            if (object instanceof Map || object instanceof Collection)
                for (Object part : object instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) object)
                    parts.add(part instanceof Map.Entry<?, ?> entry ? entry.getKey() + "=" + entry.getValue() : "" + part);
            else
                parts.add(object.toString());
            if (isUnordered(object))
                Collections.sort(parts);
            System.out.println(String.join(" ", parts));
        }
        Object[] objects = all.toArray();
        return; // library
    }
}
