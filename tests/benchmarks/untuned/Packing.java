import java.io.*;
import java.util.*;

/** LZW compression and back, through data streams. */
public class Packing {
    static byte[] pack(String text) throws IOException {
        Map<String, Integer> codes = new HashMap<>();
        for (char c = 0; c < 128; c++) codes.put(String.valueOf(c), (int) c);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        String word = "";
        for (char c : text.toCharArray()) {
            if (codes.putIfAbsent(word + c, codes.size()) == null) {
                out.writeInt(codes.get(word));
                word = "";
            }
            word += c;
        }
        out.writeInt(codes.get(word));
        return bytes.toByteArray();
    }

    static String unpack(byte[] bytes) throws IOException {
        List<String> words = new ArrayList<>();
        for (char c = 0; c < 128; c++) words.add(String.valueOf(c));
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        String last = words.get(in.readInt());
        StringBuilder text = new StringBuilder(last);
        while (in.available() > 0) {
            int code = in.readInt();
            String word = code < words.size() ? words.get(code) : last + last.charAt(0);
            words.add(last + word.charAt(0));
            text.append(last = word);
        }
        return text.toString();
    }

    public static void main(String[] args) throws IOException {
        long total = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < 10_000; i++) text.append(Integer.toString(i * i + round, 7), 0, 1).append(i % 311).append(' ');
            byte[] packed = pack(text.toString());
            total += unpack(packed).contentEquals(text) ? packed.length : -1;
        }
        System.out.println(total);
    }
}
