package expression;

import java.io.*;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.*;
import java.util.function.Predicate;
import javax.tools.*;

/**
 * The classes of one run, as javac's file manager: those of the JDK and the class path, and those
 * that only the running machine has. It lasts for the run, so each folder is listed once.
 */
final class Classes extends ForwardingJavaFileManager<StandardJavaFileManager> {
    /** The classes whose private members javac is to take for public. */
    Predicate<String> opened = name -> false;
    /** What javac has written, by binary name. */
    final Map<String, byte[]> written = new TreeMap<>();

    private Map<String, byte[]> loaded = Map.of();
    private final Map<String, Optional<ClassFile>> parsed = new HashMap<>();
    private final Map<List<Object>, List<JavaFileObject>> listings = new HashMap<>();

    Classes(JavaCompiler javac, List<String> classPath) throws IOException {
        super(javac.getStandardFileManager(ignored -> {}, null, null));
        fileManager.handleOption("--multi-release", List.of("" + Runtime.version().feature()).iterator());
        fileManager.handleOption("-cp", List.of(String.join(":", classPath)).iterator());
        fileManager.setLocation(StandardLocation.SOURCE_PATH, List.of());
    }

    /** With the jars that manifests add. */
    List<String> classPath() {
        List<String> entries = new ArrayList<>();
        for (Path entry : fileManager.getLocationAsPaths(StandardLocation.CLASS_PATH)) {
            entries.add(entry.toString());
        }
        return entries;
    }

    /** These come before the class path's. */
    void setLoaded(Map<String, byte[]> classes) {
        parsed.keySet().removeAll(loaded.keySet());
        parsed.keySet().removeAll(classes.keySet());
        loaded = classes;
    }

    /** By its binary name, with slashes. Null if there is none. */
    ClassFile find(String name) {
        return parsed.computeIfAbsent(name, key -> Optional.ofNullable(read(name)).map(ClassFile::new)).orElse(null);
    }

    boolean isInJdk(String name) {
        return ClassLoader.getPlatformClassLoader().getResource(name + ".class") != null;
    }

    private byte[] read(String name) {
        if (loaded.containsKey(name)) {
            return loaded.get(name);
        }
        try {
            JavaFileObject file = fileManager.getJavaFileForInput(StandardLocation.CLASS_PATH, name, JavaFileObject.Kind.CLASS);
            try (InputStream in = file != null ? file.openInputStream()
                                               : ClassLoader.getPlatformClassLoader().getResourceAsStream(name + ".class")) {
                return in == null ? null : in.readAllBytes();
            }
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    /** As an expression can name the class: "java.util.Map.Entry", or "Main$1" for an anonymous one. */
    String sourceName(String name) {
        ClassFile file = name.contains("$") ? find(name) : null;
        ClassFile.Nested member = file == null ? null : file.asMember();
        return member == null ? name.replace('/', '.') : sourceName(member.outer()) + "." + member.simpleName();
    }

    private final class Input extends SimpleJavaFileObject {
        final String name;
        private final JavaFileObject original;
        private ClassFile file;

        /** Without an original, it is one of the loaded classes. */
        Input(String name, JavaFileObject original) {
            super(uri(name, Kind.CLASS), Kind.CLASS);
            this.name = name;
            this.original = original;
        }

        @Override
        public InputStream openInputStream() throws IOException {
            if (file == null) {
                try (InputStream in = original == null ? new ByteArrayInputStream(loaded.get(name)) : original.openInputStream()) {
                    file = new ClassFile(in.readAllBytes());
                }
            }
            return new ByteArrayInputStream(file.forCompiler(opened.test(name)));
        }
    }

    private static URI uri(String name, JavaFileObject.Kind kind) {
        return Path.of("/", name + kind.extension).toUri();
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds,
            boolean recurse) throws IOException {
        List<Object> key = List.of(location, packageName, recurse);
        if (!kinds.contains(JavaFileObject.Kind.CLASS)) {
            return List.of();
        }
        if (!listings.containsKey(key)) {
            List<JavaFileObject> inputs = new ArrayList<>();
            for (JavaFileObject file : super.list(location, packageName, Set.of(JavaFileObject.Kind.CLASS), recurse)) {
                inputs.add(new Input(super.inferBinaryName(location, file).replace('.', '/'), file));
            }
            listings.put(key, inputs);
        }
        if (location != StandardLocation.CLASS_PATH || loaded.isEmpty()) {
            return listings.get(key);
        }
        List<JavaFileObject> inputs = new ArrayList<>();
        loaded.keySet().stream().filter(name -> packageOf(name).equals(packageName)).forEach(name -> inputs.add(new Input(name, null)));
        inputs.addAll(listings.get(key));
        return inputs;
    }

    /** With dots. */
    static String packageOf(String name) {
        return name.substring(0, Math.max(name.lastIndexOf('/'), 0)).replace('/', '.');
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Input input ? input.name.replace('/', '.') : super.inferBinaryName(location, file);
    }

    @Override
    public boolean isSameFile(FileObject a, FileObject b) {
        return a.toUri().equals(b.toUri());
    }

    @Override
    public boolean hasLocation(Location location) {
        return location != StandardLocation.SOURCE_PATH && super.hasLocation(location);
    }

    /** javac would start any plug-in that it could load from the program's jars. */
    @Override
    public ClassLoader getClassLoader(Location location) {
        return new URLClassLoader(new URL[0], null);
    }

    @Override
    public <S> ServiceLoader<S> getServiceLoader(Location location, Class<S> service) {
        return ServiceLoader.load(ModuleLayer.empty(), service);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject origin) {
        return new SimpleJavaFileObject(uri(name, kind), kind) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() {
                        written.put(name.replace('.', '/'), toByteArray());
                    }
                };
            }
        };
    }
}
