package expression;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.function.IntPredicate;

/**
 * What a class file declares (JVMS 4), and a copy of it in which javac can reach what Java code
 * could not: local and anonymous classes, captured variables and private members.
 */
final class ClassFile {
    static final int PUBLIC = 0x1, PRIVATE = 0x2, PROTECTED = 0x4, STATIC = 0x8, SYNTHETIC = 0x1000, ENUM = 0x4000;

    /** A field or a method. The signature is null unless it is generic. */
    record Member(String name, String descriptor, String signature, int access) {
        boolean is(int flag) {
            return (access & flag) != 0;
        }
    }

    /** A row of InnerClasses. A local class has no outer class, and an anonymous one no simple name either. */
    record Nested(String name, String outer, String simpleName, int access) {}

    final String name;
    final boolean isPreview;
    final List<String> supertypes = new ArrayList<>();
    final List<Member> fields = new ArrayList<>(), methods = new ArrayList<>();
    final List<Nested> nested = new ArrayList<>();
    final List<String> mentionedClasses = new ArrayList<>();
    String signature, enclosingClass, enclosingMethod;

    private final byte[] bytes;
    private final ByteBuffer in;
    private final int[] constants;
    private final int nameConstant;
    /** Where in the file the parts lie that {@link #forCompiler} changes. */
    private final List<Integer> accessFlags = new ArrayList<>(), capturedFlags = new ArrayList<>();
    private final Map<Integer, String> signatures = new HashMap<>();
    private int enclosingAttribute;
    /** The line of each instruction that starts one, by its place in the file. */
    private final Map<Integer, Integer> lineStarts = new HashMap<>();
    private int code;

    ClassFile(byte[] bytes) {
        this.bytes = bytes;
        in = ByteBuffer.wrap(bytes);
        isPreview = in.getChar(4) == 0xffff;
        constants = new int[in.position(8).getChar()];
        readConstants();
        accessFlags.add(in.position());
        nameConstant = in.getChar(constants[in.getChar(in.position() + 2)]);
        name = text(nameConstant);
        Optional.ofNullable(className(in.position(in.position() + 4).getChar())).ifPresent(supertypes::add);
        for (int left = in.getChar(); left > 0; left--) {
            supertypes.add(className(in.getChar()));
        }
        readMembers(fields);
        readMembers(methods);
        signature = readAttributes();
    }

    private void readConstants() {
        List<Integer> classes = new ArrayList<>();
        for (int index = 1; index < constants.length; index++) {
            int tag = in.get();
            constants[index] = in.position();
            int size = switch (tag) {
                case 1 -> 2 + in.getChar(in.position());
                case 5, 6 -> 8;
                case 7, 8, 16, 19, 20 -> 2;
                case 15 -> 3;
                default -> 4;
            };
            in.position(in.position() + size);
            if (tag == 7) {
                classes.add(index);
            } else if (tag == 5 || tag == 6) {
                index++;
            }
        }
        classes.forEach(index -> mentionedClasses.add(className(index)));
    }

    private String text(int index) {
        try {
            return index == 0 ? null : DataInputStream.readUTF(
                new DataInputStream(new ByteArrayInputStream(bytes, constants[index], bytes.length)));
        } catch (IOException damaged) {
            throw new UncheckedIOException(damaged);
        }
    }

    /** Also the name in a NameAndType constant. */
    private String className(int index) {
        return index == 0 ? null : text(in.getChar(constants[index]));
    }

    private void readMembers(List<Member> members) {
        for (int left = in.getChar(); left > 0; left--) {
            int start = in.position(), access = in.getChar();
            Member member = new Member(text(in.getChar()), text(in.getChar()), readAttributes(), access);
            members.add(member);
            accessFlags.add(start);
            if (member.name.startsWith("val$") || member.name.startsWith("this$")) {
                capturedFlags.add(start);
            }
        }
    }

    /** Gives the generic signature among them, or null. */
    private String readAttributes() {
        String found = null;
        for (int left = in.getChar(); left > 0; left--) {
            int start = in.position();
            String attribute = text(in.getChar());
            int end = in.getInt() + in.position();
            if (attribute.equals("Signature")) {
                found = text(in.getChar());
                signatures.put(start, found);
            } else if (attribute.equals("Code")) {
                code = in.position() + 8;
                in.position(code + in.getInt(code - 4));
                in.position(in.position() + 2 + 8 * in.getChar(in.position()));
                readAttributes();
            } else if (attribute.equals("LineNumberTable")) {
                for (int rows = in.getChar(); rows > 0; rows--) {
                    lineStarts.put(code + in.getChar(), (int) in.getChar());
                }
            } else if (attribute.equals("EnclosingMethod")) {
                enclosingAttribute = start;
                enclosingClass = className(in.getChar());
                enclosingMethod = className(in.getChar());
            } else if (attribute.equals("InnerClasses")) {
                for (int rows = in.getChar(); rows > 0; rows--) {
                    accessFlags.add(in.position() + 6);
                    nested.add(new Nested(className(in.getChar()), className(in.getChar()), text(in.getChar()), in.getChar()));
                }
            }
            in.position(end);
        }
        return found;
    }

    /** Its own row of InnerClasses, if it is a member of another class; otherwise null. */
    Nested asMember() {
        return nested.stream().filter(row -> row.name.equals(name) && row.outer != null).findAny().orElse(null);
    }

    /** The class whose source holds it, or null. */
    String outer() {
        return asMember() != null ? asMember().outer : enclosingClass;
    }

    /** Java cannot say "super.m()" from outside a class, so a plain call on these lines is turned into one. */
    byte[] withNonVirtualCalls(IntPredicate lines) {
        final byte invokevirtual = (byte) 0xb6, invokespecial = (byte) 0xb7;
        byte[] copy = bytes.clone();
        lineStarts.forEach((at, line) -> {
            if (copy[at] == invokevirtual && lines.test(line)) {
                copy[at] = invokespecial;
            }
        });
        return copy;
    }

    /** A local class becomes a top-level one, under its binary name. With {@code opened}, all is public. */
    byte[] forCompiler(boolean opened) {
        ByteBuffer copy = ByteBuffer.wrap(bytes.clone());
        if (enclosingClass != null) {
            // javac passes over an attribute whose name it does not know.
            copy.putChar(enclosingAttribute, (char) nameConstant);
            Set<String> own = new Signature(signature, type -> type).typeParameters().keySet();
            signatures.forEach((start, text) -> {
                if (!own.containsAll(Signature.freeVariables(text))) {
                    copy.putChar(start, (char) nameConstant);
                }
            });
        }
        if (opened) {
            accessFlags.forEach(at -> copy.putChar(at, (char) (copy.getChar(at) & ~(PRIVATE | PROTECTED) | PUBLIC)));
            capturedFlags.forEach(at -> copy.putChar(at, (char) (copy.getChar(at) & ~SYNTHETIC)));
        }
        return copy.array();
    }
}
