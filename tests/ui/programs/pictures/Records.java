import java.util.*;

/** Plain objects that have a field of their own type, or are held by several collections. */
public class Records {
    static class Employee {
        int[] scores = {1, 2};
        String name;
        int grade;
        Employee manager;

        Employee(String name) { this.name = name; }
    }

    static class Session {
        byte[] buffer = new byte[2000];
        String user;
        Session next;
    }

    static class Entry {
        String name;
        Folder parent;
    }

    static class Folder extends Entry {
        List<Entry> children = new ArrayList<>();

        <T extends Entry> T add(T entry, String name) {
            entry.name = name;
            entry.parent = this;
            children.add(entry);
            return entry;
        }
    }

    static class Document extends Entry {}

    static void show(Object subject) {}

    static void groups() {
        Employee boss = new Employee("Ann");
        List<Employee> staff = List.of(boss, new Employee("Bob"), new Employee("Cy"));
        Map<Integer, List<Employee>> byLength = new TreeMap<>();
        for (Employee each : staff)
            byLength.computeIfAbsent(each.name.length(), key -> new ArrayList<>()).add(each);
        show(null);
    }

    static void sessions() {
        Map<Integer, Session> open = new TreeMap<>();
        for (int i = 0; i < 60; i++)
            open.computeIfAbsent(i, key -> new Session()).user = "user" + i;
        show(open);
    }

    static void folders() {
        Folder root = new Folder();
        root.add(new Folder(), "src").add(new Document(), "\ufeffMain.java");
        show(root);
    }

    public static void main(String[] args) {
        groups();
        sessions();
        folders();
    }
}
