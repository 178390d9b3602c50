package expression;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.util.*;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.*;

/**
 * Compiles expressions for the frames of one run. It needs class files only, and takes nothing but
 * imports from a source. {@code data[i] > max} becomes a class that the engine runs:
 *
 * <pre>
 * class $Expression1 {
 *     static void evaluate(int i, Sorter $this) { $result(($this.data[i] > Sorter.max)); }
 *     static native void $result(boolean value); // and one for each other type
 * }
 * </pre>
 */
public final class ExpressionCompiler {
    /** {@code source} gives the text of the class's file, or "". */
    public record Frame(String className, String method, String descriptor, Map<String, String> locals,
            Map<String, byte[]> loadedClasses, Supplier<String> source) {}

    /** The class with {@code evaluate} comes first. */
    public record Compiled(List<String> locals, Map<String, byte[]> classes, List<String> classPath) {}

    /** Its message is javac's, or else one of these words, for jvmscope to translate. */
    public static final class Refusal extends Exception {
        static final String NO_EXPRESSION = "no-expression", SUPER_REFERENCE = "super-reference", NO_CLASS_FILE = "no-class-file";
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }

    private static final String CLASS_PREFIX = "$Expression";
    /** Where to look for a class that the source has not imported. */
    private static final List<String> USUAL_PACKAGES = List.of("java/util/", "java/util/function/", "java/util/stream/", "java/math/");
    private static final String RESULT_METHODS = Stream.of("boolean", "byte", "char", "short", "int", "long", "float", "double", "java.lang.Object")
        .map(type -> "static native void $result(" + type + " value);").collect(Collectors.joining());

    private final JavaCompiler javac;
    private final Classes classes;
    private final Map<String, List<String>> importsByClass = new HashMap<>();
    private int count;

    public ExpressionCompiler(JavaCompiler javac, List<String> classPath) throws IOException {
        this.javac = javac;
        classes = new Classes(javac, classPath);
    }

    public void close() throws IOException {
        classes.close();
    }

    public Compiled compile(Frame frame, String text, boolean isCondition, Locale locale) throws Refusal, IOException {
        if (text.isBlank()) {
            throw new Refusal(Refusal.NO_EXPRESSION);
        }
        classes.setLoaded(frame.loadedClasses);
        ClassFile frameClass = classes.find(frame.className);
        if (frameClass == null) {
            throw new Refusal(Refusal.NO_CLASS_FILE);
        }
        Scope scope = new Scope(classes, frameClass, frame.method, frame.descriptor, frame.locals);
        String holder = "class E { Object e = (" + text + "\n); }";
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        JavacTask parser = task(holder, options(frameClass), problems);
        CompilationUnitTree unit = parser.parse().iterator().next();
        if (!errors(problems).isEmpty()) {
            throw new Refusal(describe(errors(problems).get(0), locale));
        }
        List<? extends Tree> members = ((ClassTree) unit.getTypeDecls().get(0)).getMembers();
        if (unit.getTypeDecls().size() > 1 || members.size() > 1 || !(((VariableTree) members.get(0)).getInitializer() instanceof ParenthesizedTree)) {
            throw new Refusal(Refusal.NO_EXPRESSION);
        }
        Qualifier qualifier = new Qualifier(scope, parser, unit);
        String expression = qualifier.rewrite(((ParenthesizedTree) ((VariableTree) members.get(0)).getInitializer()).getExpression(), holder);
        if (qualifier.refersToSuperMethod) {
            throw new Refusal(Refusal.SUPER_REFERENCE);
        }
        Attempt attempt = new Attempt(scope, qualifier.locals, expression, isCondition);
        String topLevel = scope.levels.get(scope.levels.size() - 1).file().name;
        for (String imported : qualifier.otherNames.isEmpty() ? List.<String>of() : importsOf(topLevel, frame.source)) {
            if (imported.endsWith("*") || imported.startsWith("module ") || qualifier.otherNames.contains(imported.replaceAll(".*\\.", ""))) {
                attempt.imports.add(imported);
            }
        }
        classes.opened = name -> name.equals(topLevel) || name.startsWith(topLevel + "$");
        attempt.run(locale);
        return new Compiled(List.copyOf(qualifier.locals), new TreeMap<>(classes.written), classes.classPath());
    }

    /** The first try follows Java's rules. If it fails, the next ones allow what a debugger should. */
    private final class Attempt {
        final Set<String> imports = new LinkedHashSet<>();
        private final String name = CLASS_PREFIX + ++count, header, expression;
        private final ClassFile frameClass;
        private final boolean isCondition;
        private boolean isVoid, opensAll;

        Attempt(Scope scope, Set<String> locals, String expression, boolean isCondition) {
            frameClass = scope.levels.get(0).file();
            header = scope.methodHeader("evaluate", locals);
            this.expression = expression;
            this.isCondition = isCondition;
        }

        void run(Locale locale) throws Refusal {
            String packageName = Classes.packageOf(frameClass.name);
            List<String> options = options(frameClass);
            // No other class may join a package of the JDK.
            if (classes.isInJdk(frameClass.name)) {
                imports.add(packageName + ".*");
                ModuleLayer.boot().modules().stream()
                    .filter(module -> module.getPackages().contains(Classes.packageOf(frameClass.name)))
                    .forEach(module -> options.add("--add-exports=" + module.getName() + "/" + Classes.packageOf(frameClass.name) + "=ALL-UNNAMED"));
                packageName = "";
            }
            while (true) {
                String source = source(packageName);
                DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
                classes.written.clear();
                if (task(source, options, problems).call()) {
                    List<String> lines = source.lines().toList();
                    classes.written.replaceAll((key, bytes) -> new ClassFile(bytes)
                        .withNonVirtualCalls(line -> lines.get(line - 1).startsWith(Qualifier.SUPER_CALL)));
                    return;
                }
                boolean mayMend = false;
                for (Diagnostic<?> error : errors(problems)) {
                    mayMend |= relax(error, source);
                }
                if (!mayMend) {
                    throw new Refusal(errors(problems).isEmpty() ? Refusal.NO_EXPRESSION : describe(errors(problems).get(0), locale));
                }
            }
        }

        private String source(String packageName) {
            String body = isCondition ? "boolean $holds = (" + expression + "); $result($holds);"
                : isVoid              ? expression + ";"
                                      : "$result((" + expression + "));";
            return (packageName.isEmpty() ? "" : "package " + packageName + ";")
                + imports.stream().map(each -> "import " + each + ";").collect(Collectors.joining())
                + "class " + name + " { static " + header + " throws java.lang.Throwable {" + body + "}" + RESULT_METHODS + "}";
        }

        /** Says whether it has changed anything. */
        private boolean relax(Diagnostic<?> error, String source) {
            String code = error.getCode();
            String culprit = error.getStartPosition() < 0 || error.getEndPosition() < 0 ? ""
                : source.substring((int) error.getStartPosition(), (int) error.getEndPosition());
            if (!opensAll && code.matches(".*(report\\.access|not\\.def\\.).*")) {
                classes.opened = any -> true;
                return opensAll = true;
            }
            if (!isVoid && !isCondition && code.contains("void")) {
                return isVoid = true;
            }
            return code.contains("cant.resolve") && culprit.matches("\\p{Lu}\\p{javaJavaIdentifierPart}*")
                && Stream.concat(frameClass.mentionedClasses.stream(), USUAL_PACKAGES.stream().map(prefix -> prefix + culprit))
                    .filter(each -> each.contains("/") && each.matches("[^\\[]*[/$]\\Q" + culprit + "\\E") && classes.find(each) != null)
                    .findFirst().map(found -> imports.add(classes.sourceName(found))).orElse(false);
        }
    }

    /** Each without "import" and the semicolon. */
    private List<String> importsOf(String topLevel, Supplier<String> source) throws IOException {
        if (!importsByClass.containsKey(topLevel)) {
            CompilationUnitTree unit = task(source.get(), List.of("-proc:none"), ignored -> {}).parse().iterator().next();
            importsByClass.put(topLevel, unit.getImports().stream().map(each -> each.toString().strip().replaceAll("^import |;$", "")).toList());
        }
        return importsByClass.get(topLevel);
    }

    /** Joining strings with invokedynamic would make every evaluation link a call site first. */
    private static List<String> options(ClassFile frameClass) {
        List<String> options = new ArrayList<>(List.of("-g:vars,lines", "-proc:none", "-nowarn", "-XDstringConcat=inline"));
        if (frameClass.isPreview) {
            options.addAll(List.of("--enable-preview", "--source", "" + Runtime.version().feature()));
        }
        return options;
    }

    private JavacTask task(String text, List<String> options, DiagnosticListener<JavaFileObject> listener) {
        JavaFileObject source = new SimpleJavaFileObject(URI.create("jvmscope:/Expression.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public String getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
        return (JavacTask) javac.getTask(Writer.nullWriter(), classes, listener, options, null, List.of(source));
    }

    private static List<Diagnostic<? extends JavaFileObject>> errors(DiagnosticCollector<JavaFileObject> problems) {
        return problems.getDiagnostics().stream().filter(each -> each.getKind() == Diagnostic.Kind.ERROR).toList();
    }

    /** One line, which leaves out the class that was made up. */
    private static String describe(Diagnostic<?> error, Locale locale) {
        List<String> lines = error.getMessage(locale).lines().filter(line -> !line.contains(CLASS_PREFIX)).map(String::strip).toList();
        boolean namesSymbol = error.getCode().contains("cant.resolve") && lines.size() > 1;
        String message = lines.isEmpty() ? error.getMessage(locale)
            : namesSymbol                ? lines.get(0) + lines.get(1).replaceFirst("^[^:：]*[:：]\\s*", ": ")
                                         : lines.get(0);
        return message.replace(Scope.THIS, "this");
    }
}
