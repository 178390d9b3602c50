package expression;

import java.util.*;
import java.util.stream.Stream;

/**
 * What a simple name means in a frame (JLS 6.5): a local, or a member of the frame's class or of a
 * class around it. It answers in words that mean the same outside that class, where the frame's
 * object is called {@code $this}.
 */
final class Scope {
    static final String THIS = "$this";

    /** A class that encloses the frame. {@code instance} reaches its object, or is null in a static context. */
    record Level(ClassFile file, String name, String instance) {
        String qualifier(boolean isStatic) {
            return isStatic || instance == null ? name : instance;
        }
    }

    /** Innermost first. */
    final List<Level> levels = new ArrayList<>();
    /** Name to signature. "this" is among them unless the frame is static. */
    final Map<String, String> locals;

    private final Classes classes;
    private final String method;
    private final Map<String, String> typeParameters = new LinkedHashMap<>();
    private final List<Signature> signatures = new ArrayList<>();

    Scope(Classes classes, ClassFile frameClass, String method, String descriptor, Map<String, String> locals) {
        this.classes = classes;
        this.method = method;
        this.locals = locals;
        for (ClassFile.Member member : frameClass.methods) {
            if (member.name().equals(method) && member.descriptor().equals(descriptor)) {
                declare(member.signature());
            }
        }
        String instance = locals.containsKey("this") ? THIS : null;
        for (ClassFile file = frameClass; file != null; ) {
            levels.add(new Level(file, classes.sourceName(file.name), instance));
            declare(file.signature);
            ClassFile outer = file.outer() == null ? null : classes.find(file.outer());
            String link = file.fields.stream().map(ClassFile.Member::name).filter(name -> name.startsWith("this$")).findAny().orElse(null);
            instance = instance == null || link == null || outer == null ? null : "((" + typeOfThis(outer) + ") " + instance + "." + link + ")";
            file = outer;
        }
    }

    private Signature read(String text) {
        signatures.add(new Signature(text, classes::sourceName));
        return signatures.get(signatures.size() - 1);
    }

    private void declare(String signature) {
        read(signature).typeParameters().forEach(typeParameters::putIfAbsent);
    }

    /** Such as {@code Tree<K, V>.Node}. */
    private String typeOfThis(ClassFile file) {
        Set<String> parameters = read(file.signature).typeParameters().keySet();
        ClassFile.Nested member = file.asMember();
        ClassFile outer = member != null && (member.access() & ClassFile.STATIC) == 0 ? classes.find(member.outer()) : null;
        String name = outer == null ? classes.sourceName(file.name) : typeOfThis(outer) + "." + member.simpleName();
        return parameters.isEmpty() ? name : name + "<" + String.join(", ", parameters) + ">";
    }

    /** The start of a static method that takes these locals: {@code <T> void evaluate(Box<T> $this, int i)}. */
    String methodHeader(String name, Collection<String> used) {
        StringJoiner parameters = new StringJoiner(", ", " void " + name + "(", ")");
        for (String local : used) {
            parameters.add(local.equals("this") ? typeOfThis(levels.get(0).file) + " " + THIS : read(locals.get(local)).type() + " " + local);
        }
        // A lambda or a local class may use the variables of a generic method around it.
        signatures.forEach(signature -> signature.variables.forEach(variable -> typeParameters.putIfAbsent(variable, variable)));
        return (typeParameters.isEmpty() ? "" : "<" + String.join(", ", typeParameters.values()) + ">") + parameters;
    }

    private Stream<ClassFile> withSupertypes(ClassFile file) {
        return Stream.concat(Stream.of(file), file.supertypes.stream().map(classes::find).filter(Objects::nonNull).flatMap(this::withSupertypes));
    }

    /** Private members are not inherited. */
    private List<ClassFile.Member> members(Level level, String name, boolean areMethods) {
        return withSupertypes(level.file).flatMap(owner -> (areMethods ? owner.methods : owner.fields).stream()
            .filter(member -> member.name().equals(name) && (owner == level.file || !member.is(ClassFile.PRIVATE)))).toList();
    }

    /** This and the next three give null for a name that is no member. */
    String field(String name, boolean isCaseLabel) {
        for (Level level : levels) {
            for (ClassFile.Member field : members(level, name, false)) {
                return isCaseLabel && field.is(ClassFile.ENUM) ? name : level.qualifier(field.is(ClassFile.STATIC)) + "." + name;
            }
            if (level.instance != null && !members(level, "val$" + name, false).isEmpty()) {
                return level.instance + ".val$" + name;
            }
        }
        return null;
    }

    String method(String name) {
        for (Level level : levels) {
            List<ClassFile.Member> overloads = members(level, name, true);
            if (!overloads.isEmpty()) {
                return level.qualifier(overloads.stream().allMatch(each -> each.is(ClassFile.STATIC))) + "." + name;
            }
        }
        return null;
    }

    String type(String name) {
        for (Level level : levels) {
            // Of several local classes with one name, the one in this method comes first.
            Optional<String> found = level.file.nested.stream()
                .filter(row -> row.outer() == null && name.equals(row.simpleName()) && classes.find(row.name()) != null)
                .map(ClassFile.Nested::name)
                .min(Comparator.comparing(local -> !method.equals(classes.find(local).enclosingMethod)))
                .or(() -> memberClass(level, name).map(ClassFile.Nested::name));
            if (found.isPresent()) {
                return classes.sourceName(found.get());
            }
        }
        return null;
    }

    /** The object that a new instance of this inner class would belong to. */
    String outerInstance(String name) {
        for (Level level : levels) {
            Optional<ClassFile.Nested> member = memberClass(level, name);
            if (member.isPresent()) {
                return (member.get().access() & ClassFile.STATIC) == 0 ? level.instance : null;
            }
        }
        return null;
    }

    private Optional<ClassFile.Nested> memberClass(Level level, String name) {
        return withSupertypes(level.file).flatMap(owner -> owner.nested.stream().filter(row -> owner.name.equals(row.outer())
            && name.equals(row.simpleName()) && (owner == level.file || (row.access() & ClassFile.PRIVATE) == 0))).findFirst();
    }

    /** What {@code Outer.this} stands for, or null. */
    String qualifiedThis(String outer) {
        return levels.stream().filter(level -> ("." + level.name).endsWith("." + outer) || level.name.equals(type(outer)))
            .findFirst().map(Level::instance).orElse(null);
    }

    /** The frame's object as its superclass sees it, or null. */
    String asSuperclass() {
        Level own = levels.get(0);
        if (own.instance == null || own.file.supertypes.isEmpty()) {
            return null;
        }
        Signature signature = read(Objects.requireNonNullElse(own.file.signature, "L" + own.file.supertypes.get(0) + ";"));
        signature.typeParameters();
        return "((" + signature.type() + ") " + THIS + ")";
    }
}
