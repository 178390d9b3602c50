package expression;

import java.util.*;
import java.util.function.UnaryOperator;

/** Reads a descriptor or a generic signature (JVMS 4.7.9.1), and spells its types as source code does. */
final class Signature {
    /** The type variables met so far. */
    final Set<String> variables = new LinkedHashSet<>();

    private final String text;
    private final UnaryOperator<String> sourceName;
    private int next;

    /** {@code text} may be null. {@code sourceName} spells a class, given its binary name. */
    Signature(String text, UnaryOperator<String> sourceName) {
        this.text = text == null ? "" : text;
        this.sourceName = sourceName;
    }

    /** The type variables that a signature uses without declaring them. */
    static Set<String> freeVariables(String text) {
        Signature signature = new Signature(text, name -> name);
        Set<String> declared = signature.typeParameters().keySet();
        while (signature.next < text.length()) {
            if (!signature.take('(') && !signature.take(')') && !signature.take('^')) {
                signature.type();
            }
        }
        signature.variables.removeAll(declared);
        return signature.variables;
    }

    /** Those at the start of a class's or method's signature: T gives "T extends Number". */
    Map<String, String> typeParameters() {
        Map<String, String> declarations = new LinkedHashMap<>();
        for (boolean isGeneric = take('<'); isGeneric && !take('>');) {
            String name = until(":");
            StringJoiner bounds = new StringJoiner(" & ", name + " extends ", "");
            while (take(':')) {
                if (text.charAt(next) != ':') {
                    bounds.add(type());
                }
            }
            declarations.put(name, bounds.toString());
        }
        return declarations;
    }

    String type() {
        return switch (text.charAt(next++)) {
            case 'Z' -> "boolean";
            case 'B' -> "byte";
            case 'C' -> "char";
            case 'S' -> "short";
            case 'I' -> "int";
            case 'J' -> "long";
            case 'F' -> "float";
            case 'D' -> "double";
            case '[' -> type() + "[]";
            case '*' -> "?";
            case '+' -> "? extends " + type();
            case '-' -> "? super " + type();
            case 'T' -> variable();
            case 'L' -> classType();
            default -> "void";
        };
    }

    private String variable() {
        String name = until(";");
        take(';');
        variables.add(name);
        return name;
    }

    private String classType() {
        String binaryName = until("<.;");
        String spelt = sourceName.apply(binaryName) + typeArguments();
        while (take('.')) {
            String member = until("<.;");
            binaryName += "$" + member;
            String whole = sourceName.apply(binaryName);
            // A local class stands alone, although its signature puts it inside a generic class.
            spelt = (whole.endsWith("." + member) ? spelt + "." + member : whole) + typeArguments();
        }
        take(';');
        return spelt;
    }

    private String typeArguments() {
        StringJoiner arguments = new StringJoiner(", ", "<", ">").setEmptyValue("");
        for (boolean isGeneric = take('<'); isGeneric && !take('>');) {
            arguments.add(type());
        }
        return arguments.toString();
    }

    private boolean take(char wanted) {
        boolean isNext = next < text.length() && text.charAt(next) == wanted;
        next += isNext ? 1 : 0;
        return isNext;
    }

    private String until(String ends) {
        int start = next;
        while (ends.indexOf(text.charAt(next)) < 0) {
            next++;
        }
        return text.substring(start, next);
    }
}
