import java.io.*;
import java.util.logging.*;
import javax.xml.parsers.*;
import org.w3c.dom.*;

public class Main {
    public static void main(String[] args) throws Exception {
        Logger log = Logger.getLogger("library");
        log.setUseParentHandlers(false);
        log.addHandler(new StreamHandler() {
            public void publish(LogRecord r) {
                System.out.println(r.getLevel() + " " + r.getSourceClassName() + "." + r.getSourceMethodName()
                        + " " + r.getMessage());
            }
        });
        String xml = "<books><book id='1'>Trees &amp; Graphs</book><book id='2'>算法</book></books>";
        NodeList books = DocumentBuilderFactory.newInstance()
                                 .newDocumentBuilder()
                                 .parse(new ByteArrayInputStream(xml.getBytes("UTF-8")))
                                 .getElementsByTagName("book");
        for (int i = 0; i < books.getLength(); i++)
            log.info(((Element) books.item(i)).getAttribute("id") + " " + books.item(i).getTextContent());
        log.fine("not shown");
    }
}
