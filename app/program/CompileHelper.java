import expression.ExpressionCompiler;
import java.io.*;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Function;
import java.util.jar.*;
import javax.tools.*;

/**
 * Keeps javac warm for jvmscope. Both sides send words of UTF-8, each ended by a zero byte.
 *
 * <pre>
 * jvmscope: compile LANGUAGE, COUNT OPTION..., COUNT FILE...
 * helper:   read PATH                       jvmscope: 1 TEXT
 *           list PACKAGE                    jvmscope: COUNT (CLASS PATH)...
 *           stamp PATH                      (a jar, or a package's folder, that javac looks in)
 *           internal MODULE/PACKAGE         (one that the JDK does not export)
 *           error|warning PATH LINE COLUMN MESSAGE
 *           class NAME PATH BASE64
 *           resource NAME BASE64            (written by an annotation processor)
 *           done | failed | crashed REASON
 *
 * jvmscope: expression LANGUAGE RUN, COUNT ENTRY..., CLASS METHOD DESCRIPTOR, COUNT (LOCAL SIGNATURE)...,
 *           COUNT (CLASS BASE64)..., value|condition TEXT
 * helper:   source                          jvmscope: TEXT
 *           local NAME | class NAME BASE64 | entry PATH | refused MESSAGE
 *           done | crashed REASON
 * </pre>
 */
public final class CompileHelper {
    private static final BlockingQueue<String> received = new LinkedBlockingQueue<>();
    private static final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private static final PrintStream sent = System.out;
    private static ExpressionCompiler expressions;
    private static String runOfExpressions;

    public static void main(String[] args) {
        System.setOut(System.err); // What a processor prints is not for jvmscope.
        new Thread(CompileHelper::listen).start();
        while (true) {
            String job = receive();
            Locale locale = Locale.forLanguageTag(receive());
            try {
                if (job.equals("expression")) {
                    compileExpression(locale);
                } else {
                    send(compile(locale, receiveList(), receiveList().stream().map(Source::new).toList()) ? "done" : "failed");
                }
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
            sent.writeBytes((word.toString().replace('\0', ' ') + '\0').getBytes(StandardCharsets.UTF_8));
        }
        sent.flush();
    }

    private static boolean compile(Locale locale, List<String> options, List<Source> sources) throws IOException {
        DiagnosticListener<JavaFileObject> listener = diagnostic -> report(diagnostic, locale);
        StringWriter log = new StringWriter();
        try (StandardJavaFileManager standard = javac.getStandardFileManager(listener, locale, null)) {
            standard.setLocation(StandardLocation.CLASS_PATH, List.of());
            FileManager files = new FileManager(standard, options);
            JavaCompiler.CompilationTask task = javac.getTask(log, files, listener, options, null, sources);
            task.setLocale(locale);
            Set<Path> stamped = new HashSet<>();
            for (String entry : valueOf("-cp", options).split(":")) {
                stampLibrary(Path.of(entry), stamped);
            }
            boolean succeeded = task.call();
            if (!succeeded && log.toString().contains("StackOverflowError")) {
                throw new StackOverflowError("the source is nested too deeply");
            }
            return succeeded;
        }
    }

    private static <T> Map<String, T> receiveMap(Function<String, T> read) {
        Map<String, T> map = new HashMap<>();
        for (Iterator<String> words = receiveList().iterator(); words.hasNext();) {
            map.put(words.next(), read.apply(words.next()));
        }
        return map;
    }

    private static void compileExpression(Locale locale) throws IOException {
        String run = receive();
        List<String> classPath = receiveList();
        var frame = new ExpressionCompiler.Frame(receive(), receive(), receive(), receiveMap(word -> word),
            receiveMap(Base64.getDecoder()::decode), () -> {
                send("source");
                return receive();
            });
        boolean isCondition = receive().equals("condition");
        String text = receive();
        if (!run.equals(runOfExpressions)) {
            if (expressions != null) {
                expressions.close();
            }
            expressions = new ExpressionCompiler(javac, classPath);
            runOfExpressions = run;
        }
        try {
            var compiled = expressions.compile(frame, text, isCondition, locale);
            compiled.locals().forEach(local -> send("local", local));
            compiled.classes().forEach((name, bytes) -> send("class", name, Base64.getEncoder().encodeToString(bytes)));
            compiled.classPath().forEach(entry -> send("entry", entry));
        } catch (ExpressionCompiler.Refusal refusal) {
            send("refused", refusal.getMessage());
        }
        send("done");
    }

    private static String valueOf(String option, List<String> options) {
        int index = options.lastIndexOf(option);
        return index < 0 ? "" : options.get(index + 1);
    }

    /** Reports an entry of the class path, and what its manifest adds, whether or not they exist. */
    private static void stampLibrary(Path path, Set<Path> stamped) {
        if (path.toString().isEmpty() || !stamped.add(path)) {
            return;
        }
        send("stamp", path);
        if (!Files.isRegularFile(path)) {
            return;
        }
        try (JarFile jar = new JarFile(path.toFile(), false)) {
            Manifest manifest = Objects.requireNonNullElse(jar.getManifest(), new Manifest());
            String more = manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            for (String entry : more == null ? new String[0] : more.trim().split("\\s+")) {
                URI named = path.toUri().resolve(entry);
                if ("file".equals(named.getScheme())) {
                    stampLibrary(Path.of(named.getPath()), stamped);
                }
            }
        } catch (IOException | IllegalArgumentException damaged) {
            // javac says so, if it matters.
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

    /** A source that javac reads only if the program uses that class. */
    private static final class IndexedSource extends Source {
        final String className;

        IndexedSource(String className, String path) {
            super(path);
            this.className = className;
        }
    }

    /** A class of the running JDK that --release 8 hides, although Java 8's own compiler did not. */
    private static final class InternalClass extends SimpleJavaFileObject {
        final String className;
        private final Path path;

        InternalClass(String packageName, Path path) {
            super(uri(path.toString()), Kind.CLASS);
            this.className = packageName + "." + path.getFileName().toString().replace(".class", "");
            this.path = path;
        }

        @Override
        public InputStream openInputStream() throws IOException {
            return Files.newInputStream(path);
        }
    }

    /** Whatever javac or a processor writes stays in memory, and goes to jvmscope if it is to run. */
    private static final class Output extends SimpleJavaFileObject {
        private final String[] report;
        private byte[] contents;

        Output(String name, Kind kind, String... report) {
            super(uri("/" + name), kind);
            this.report = report;
        }

        @Override
        public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
                @Override
                public void close() {
                    contents = toByteArray();
                    if (report.length > 0) {
                        send((Object[]) report);
                        send(Base64.getEncoder().encodeToString(contents));
                    }
                }
            };
        }

        @Override
        public Writer openWriter() {
            return new OutputStreamWriter(openOutputStream(), StandardCharsets.UTF_8);
        }

        @Override
        public InputStream openInputStream() throws IOException {
            if (contents == null) {
                throw new NoSuchFileException(getName());
            }
            return new ByteArrayInputStream(contents);
        }

        @Override
        public String getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return new String(openInputStream().readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static final class FileManager extends ForwardingJavaFileManager<StandardJavaFileManager> {
        private final boolean runsProcessors;
        private final boolean isForJava8;

        FileManager(StandardJavaFileManager standard, List<String> options) {
            super(standard);
            runsProcessors = !options.contains("-proc:none");
            isForJava8 = List.of("7", "8").contains(valueOf("--release", options));
        }

        /** -proc:none stops processors, but javac would still start the plug-ins that it can load. */
        @Override
        public ClassLoader getClassLoader(Location location) {
            return runsProcessors ? super.getClassLoader(location) : new URLClassLoader(new URL[0], null);
        }

        @Override
        public <S> ServiceLoader<S> getServiceLoader(Location location, Class<S> service) throws IOException {
            return runsProcessors ? super.getServiceLoader(location, service)
                                  : ServiceLoader.load(ModuleLayer.empty(), service);
        }

        @Override
        public boolean hasLocation(Location location) {
            return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
        }

        @Override
        public boolean contains(Location location, FileObject file) throws IOException {
            return file instanceof SimpleJavaFileObject ? location == StandardLocation.SOURCE_PATH
                                                        : super.contains(location, file);
        }

        @Override
        public boolean isSameFile(FileObject a, FileObject b) {
            return a.toUri().equals(b.toUri());
        }

        @Override
        public Iterable<JavaFileObject> list(Location location, String packageName,
                Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
            if (location == StandardLocation.SOURCE_PATH) {
                return listSources(packageName);
            }
            if (location != StandardLocation.CLASS_PATH) {
                return super.list(location, packageName, kinds, recurse);
            }
            for (Path entry : fileManager.getLocationAsPaths(location)) {
                if (Files.isDirectory(entry)) {
                    send("stamp", entry.resolve(packageName.replace('.', '/')));
                }
            }
            List<JavaFileObject> classes = new ArrayList<>();
            super.list(location, packageName, kinds, recurse).forEach(classes::add);
            if (isForJava8 && classes.isEmpty() && packageName.matches("(sun|com\\.sun|jdk)\\..*")) {
                addInternalClasses(packageName, classes);
            }
            return classes;
        }

        private static List<JavaFileObject> listSources(String packageName) {
            send("list", packageName);
            List<JavaFileObject> sources = new ArrayList<>();
            for (Iterator<String> words = receiveList().iterator(); words.hasNext();) {
                sources.add(new IndexedSource(words.next(), words.next()));
            }
            return sources;
        }

        private static void addInternalClasses(String packageName, List<JavaFileObject> classes) throws IOException {
            for (Module module : ModuleLayer.boot().modules()) {
                if (!module.getPackages().contains(packageName)) {
                    continue;
                }
                if (!module.isExported(packageName)) {
                    send("internal", module.getName() + "/" + packageName);
                }
                Path folder = Path.of(URI.create("jrt:/" + module.getName() + "/" + packageName.replace('.', '/')));
                try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.class")) {
                    files.forEach(file -> classes.add(new InternalClass(packageName, file)));
                }
            }
        }

        @Override
        public String inferBinaryName(Location location, JavaFileObject file) {
            return file instanceof IndexedSource indexed   ? indexed.className
                : file instanceof InternalClass internal ? internal.className
                                                         : super.inferBinaryName(location, file);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind,
                FileObject origin) {
            String file = name.replace('.', '/') + kind.extension;
            return kind == JavaFileObject.Kind.CLASS
                ? new Output(file, kind, "class", name, origin instanceof Source source ? source.path : "")
                : new Output(file, kind);
        }

        @Override
        public FileObject getFileForOutput(Location location, String packageName, String name, FileObject origin) {
            String file = Path.of("/", packageName.replace('.', '/'), name).normalize().toString().substring(1);
            return location == StandardLocation.CLASS_OUTPUT
                ? new Output(file, JavaFileObject.Kind.OTHER, "resource", file)
                : new Output(file, JavaFileObject.Kind.OTHER);
        }
    }
}
