import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.TimeZone;

/** A SimpleDateFormat keeps the date in a field while it formats. */
class SharedDateFormat {
  static final SimpleDateFormat FORMAT = new SimpleDateFormat("yyyy-MM-dd");

  public static void main(String[] args) throws InterruptedException {
    FORMAT.setTimeZone(TimeZone.getTimeZone("UTC"));
    String[] texts = new String[2];
    Threads.together(
        () -> texts[0] = FORMAT.format(new Date(0)),
        () -> texts[1] = FORMAT.format(new Date(1_000_000_000_000L)));
    boolean areRight = texts[0].equals("1970-01-01") && texts[1].equals("2001-09-09");
    System.out.println(areRight ? "right dates" : "wrong dates");
  }
}
