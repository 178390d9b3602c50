import java.io.*;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.*;
import javax.tools.*;

/**
 * Keeps javac warm for jvmscope. Both sides send words of UTF-8, each ended by a zero byte.
 *
 * <pre>
 * jvmscope: LANGUAGE, COUNT OPTION..., COUNT FILE...
 * helper:   read PATH                       jvmscope: 1 TEXT
 *           list PACKAGE                    jvmscope: COUNT PATH...
 *           error|warning PATH LINE COLUMN MESSAGE
 *           class NAME PATH BASE64
 *           done | failed | crashed REASON
 * </pre>
 */
public final class CompileHelper {
    private static final BlockingQueue<String> received = new LinkedBlockingQueue<>();
    private static final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();

    public static void main(String[] args) {
        new Thread(CompileHelper::listen).start();
        while (true) {
            Locale locale = Locale.forLanguageTag(receive());
            List<String> options = receiveList();
            List<Source> sources = receiveList().stream().map(Source::new).toList();
            try {
                send(compile(locale, options, sources) ? "done" : "failed");
            } catch (IOException | RuntimeException | Error problem) {
                Throwable cause = problem.getCause() == null ? problem : problem.getCause();
                send("crashed", javac == null ? "this Java has no javac" : cause.toString());
            }
        }
    }

    /** Runs on its own thread, so that the helper ends with jvmscope even while it compiles. */
    private static void listen() {
        ByteArrayOutputStream word = new ByteArrayOutputStream();
        try {
            for (int next = System.in.read(); next >= 0; next = System.in.read()) {
                if (next == 0) {
                    received.add(word.toString(StandardCharsets.UTF_8));
                    word.reset();
                } else {
                    word.write(next);
                }
            }
        } catch (IOException gone) {
            // jvmscope has ended, and so does the helper.
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private static String receive() {
        try {
            return received.take();
        } catch (InterruptedException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static List<String> receiveList() {
        List<String> words = new ArrayList<>();
        for (int left = Integer.parseInt(receive()); left > 0; left--) {
            words.add(receive());
        }
        return words;
    }

    private static void send(Object... words) {
        for (Object word : words) {
            System.out.writeBytes((word.toString().replace('\0', ' ') + '\0').getBytes(StandardCharsets.UTF_8));
        }
        System.out.flush();
    }

    private static boolean compile(Locale locale, List<String> options, List<Source> sources) throws IOException {
        DiagnosticListener<JavaFileObject> listener = diagnostic -> report(diagnostic, locale);
        StringWriter log = new StringWriter();
        try (StandardJavaFileManager standard = javac.getStandardFileManager(listener, locale, null)) {
            standard.setLocation(StandardLocation.CLASS_PATH, List.of());
            JavaCompiler.CompilationTask task = javac.getTask(log, new Files(standard), listener, options, null, sources);
            task.setLocale(locale);
            boolean succeeded = task.call();
            if (!succeeded && log.toString().contains("StackOverflowError")) {
                throw new StackOverflowError("the source is nested too deeply");
            }
            return succeeded;
        }
    }

    private static void report(Diagnostic<? extends JavaFileObject> diagnostic, Locale locale) {
        if (diagnostic.getKind() == Diagnostic.Kind.NOTE) {
            return;
        }
        String kind = diagnostic.getKind() == Diagnostic.Kind.ERROR ? "error" : "warning";
        String message = diagnostic.getMessage(locale);
        if (diagnostic.getSource() instanceof Source source && diagnostic.getPosition() >= 0) {
            send(kind, source.path, diagnostic.getLineNumber(), source.column((int) diagnostic.getPosition()), message);
        } else {
            send(kind, "", 0, 0, message);
        }
    }

    private static URI uri(String path) {
        try {
            return new URI("jvmscope", null, path, null);
        } catch (URISyntaxException problem) {
            throw new IllegalArgumentException(problem);
        }
    }

    private static class Source extends SimpleJavaFileObject {
        final String path;
        private String text;

        Source(String path) {
            super(uri(path), Kind.SOURCE);
            this.path = path;
        }

        @Override
        public String getCharContent(boolean ignoreEncodingErrors) {
            if (text == null) {
                send("read", path);
                text = receiveList().get(0);
            }
            return text;
        }

        /** "Demo (1).java" may hold the public class Demo. */
        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return kind == Kind.SOURCE && (!name.endsWith("-info") || super.isNameCompatible(name, kind));
        }

        int column(int position) {
            int end = Math.min(position, getCharContent(true).length());
            return text.codePointCount(text.lastIndexOf('\n', end - 1) + 1, end) + 1;
        }
    }

    /** A source that javac reads only if the program uses the class that it is named after. */
    private static final class Neighbour extends Source {
        final String className;

        Neighbour(String packageName, String path) {
            super(path);
            String name = path.substring(path.lastIndexOf('/') + 1, path.length() - ".java".length());
            className = packageName.isEmpty() ? name : packageName + "." + name;
        }
    }

    private static final class Files extends ForwardingJavaFileManager<StandardJavaFileManager> {
        Files(StandardJavaFileManager standard) {
            super(standard);
        }

        @Override
        public boolean hasLocation(Location location) {
            return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
        }

        @Override
        public boolean contains(Location location, FileObject file) throws IOException {
            return file instanceof Source ? location == StandardLocation.SOURCE_PATH : super.contains(location, file);
        }

        @Override
        public Iterable<JavaFileObject> list(Location location, String packageName,
                Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
            if (location != StandardLocation.SOURCE_PATH) {
                return super.list(location, packageName, kinds, recurse);
            }
            send("list", packageName);
            return receiveList().stream().<JavaFileObject>map(path -> new Neighbour(packageName, path)).toList();
        }

        @Override
        public String inferBinaryName(Location location, JavaFileObject file) {
            return file instanceof Neighbour neighbour ? neighbour.className : super.inferBinaryName(location, file);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind,
                FileObject origin) {
            return new SimpleJavaFileObject(uri("/" + name + kind.extension), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            send("class", name, ((Source) origin).path, Base64.getEncoder().encodeToString(toByteArray()));
                        }
                    };
                }
            };
        }
    }
}
