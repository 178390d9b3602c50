import java.nio.charset.*;
import java.security.*;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;

public class Main {
    public static void main(String[] args) throws Exception {
        StringBuilder shifted = new StringBuilder();
        for (char c : "Hello, World".toCharArray())
            shifted.append(Character.isLetter(c) ? (char) (c + 3) : c);
        System.out.println(shifted.reverse());
        byte[] digest = MessageDigest.getInstance("MD5").digest("密码".getBytes(StandardCharsets.UTF_8));
        System.out.println(HexFormat.of().formatHex(digest) + " " + Arrays.toString("密码".getBytes("GBK")));
        Cipher cipher = Cipher.getInstance("AES");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(digest, "AES"));
        System.out.println(Base64.getEncoder().encodeToString(cipher.doFinal("homework".getBytes())) + " "
                + UUID.randomUUID().version());
    }
}
