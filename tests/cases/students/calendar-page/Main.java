import java.text.SimpleDateFormat;
import java.time.*;
import java.time.format.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws Exception {
        YearMonth month = YearMonth.of(2024, 2);
        System.out.print("   ".repeat(month.atDay(1).getDayOfWeek().getValue() - 1));
        for (int day = 1; day <= month.lengthOfMonth(); day++)
            System.out.printf("%3d%s", day, month.atDay(day).getDayOfWeek() == DayOfWeek.SUNDAY ? "\n" : "");
        System.out.println("\n"
                + month.atEndOfMonth().format(
                        DateTimeFormatter.ofPattern("yyyy年M月d日 EEEE", Locale.CHINA)));
        SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd HH:mm");
        format.setTimeZone(TimeZone.getTimeZone("Asia/Shanghai"));
        Calendar calendar = Calendar.getInstance(TimeZone.getTimeZone("UTC"));
        calendar.setTime(format.parse("2024-03-01 07:30"));
        System.out.println(
                calendar.get(Calendar.DAY_OF_MONTH) + " " + LocalDate.now().isAfter(month.atDay(1)));
    }
}
