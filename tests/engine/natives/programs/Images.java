import java.awt.image.BufferedImage;
import java.io.*;
import javax.imageio.ImageIO;

/** Images need libawt, but no window. */
public class Images {
    public static void main(String[] args) throws IOException {
        BufferedImage image = new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB);
        image.setRGB(1, 2, 0x123456);
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(image, "png", png);
        BufferedImage read = ImageIO.read(new ByteArrayInputStream(png.toByteArray()));
        System.out.println(Integer.toHexString(read.getRGB(1, 2)));
    }
}
