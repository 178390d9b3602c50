import java.sql.*;
import java.util.Random;

/** SQLite through JNI: many small calls, each with a value going in or coming out. */
public class Readings {
    public static void main(String[] args) throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite::memory:");
                Statement sql = database.createStatement()) {
            sql.execute("create table reading (id integer primary key, sensor text, value real)");
            database.setAutoCommit(false);
            Random random = new Random(1);
            PreparedStatement insert = database.prepareStatement("insert into reading (sensor, value) values (?, ?)");
            for (int i = 0; i < 300_000; i++) {
                insert.setString(1, "sensor " + random.nextInt(500));
                insert.setDouble(2, random.nextInt(10_000) / 4.0);
                insert.addBatch();
            }
            insert.executeBatch();
            sql.execute("create index by_sensor on reading (sensor)");
            database.commit();
            long checksum = 0;
            PreparedStatement select = database.prepareStatement("select id, sensor, value from reading where sensor = ?");
            for (int i = 0; i < 1000; i++) {
                select.setString(1, "sensor " + i % 500);
                for (ResultSet rows = select.executeQuery(); rows.next();) {
                    checksum = 31 * checksum + rows.getLong(1) + rows.getString(2).length() + (long) rows.getDouble(3);
                }
            }
            System.out.println(checksum);
        }
    }
}
