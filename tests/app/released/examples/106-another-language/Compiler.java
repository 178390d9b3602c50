import java.io.*;

class Compiler {
  static byte[] instructions(String program) {
    var code = new ByteArrayOutputStream();
    for (String word : program.split(" ")) {
      switch (word) {
        // iadd, isub, imul
        case "+" -> code.write(0x60);
        case "-" -> code.write(0x64);
        case "*" -> code.write(0x68);
        default -> {
          code.write(0x10); // bipush
          code.write(Byte.parseByte(word));
        }
      }
    }
    code.write(0xAC); // ireturn
    return code.toByteArray();
  }

  /** class Formula { public static int value() } */
  static byte[] compile(String program) throws IOException {
    byte[] code = instructions(program);
    var bytes = new ByteArrayOutputStream();
    var out = new DataOutputStream(bytes);
    out.writeInt(0xCAFEBABE);
    shorts(out, 0, 52, 8); // version, constants
    for (String text : new String[] {"Formula",
        "java/lang/Object", "value", "()I", "Code"}) {
      out.write(1);
      out.writeUTF(text);
    }
    out.write(new byte[] {7, 0, 1, 7, 0, 2}); // classes
    shorts(out, 0x21, 6, 7, 0, 0, 1); // one method
    shorts(out, 0x09, 3, 4, 1, 5); // with its Code
    out.writeInt(12 + code.length);
    shorts(out, code.length, 0); // stack, locals
    out.writeInt(code.length);
    out.write(code);
    shorts(out, 0, 0, 0); // no handlers or attributes
    return bytes.toByteArray();
  }

  static void shorts(DataOutput out, int... values)
      throws IOException {
    for (int value : values) out.writeShort(value);
  }
}
