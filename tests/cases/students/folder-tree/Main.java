import java.io.*;
import java.nio.file.*;
import java.util.*;

public class Main {
    static void show(File file, int depth) {
        System.out.println("  ".repeat(depth) + file.getName() + (file.isFile() ? " " + file.length() : "/"));
        File[] children = file.listFiles();
        if (children != null) {
            Arrays.sort(children);
            for (File child : children) show(child, depth + 1);
        }
    }

    public static void main(String[] args) throws IOException {
        new File("top/a/b").mkdirs();
        try (RandomAccessFile file = new RandomAccessFile("top/a/data", "rw")) {
            file.seek(100);
            file.writeDouble(1.5);
            file.writeUTF("end");
            file.seek(100);
            System.out.println(file.readDouble());
        }
        Files.copy(Path.of("top/a/data"), Path.of("top/copy"));
        System.out.println(
                new File("top/copy").renameTo(new File("top/a/b/moved")) + " " + new File("top/a").delete());
        show(new File("top"), 0);
        try {
            Files.delete(Path.of("top"));
        } catch (IOException e) {
            System.out.println(e);
        }
        Files.walk(Path.of("top")).sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        System.out.println(Files.exists(Path.of("top")));
    }
}
