/* Dates and times: java.time in ISO 8601, and java.util.Date in its own way. */
#include "engine/inspect/picture/value_texts.h"

#include "engine/heap/heap.h"
#include "engine/loader/loading.h"

#include <inttypes.h>

enum {
    NANOS_PER_SECOND = 1000000000
};

static void append_year(GString *text, int year, const char *sign_if_long)
{
    g_string_append_printf(text, "%s%04d",
                           year < 0      ? "-"
                           : year > 9999 ? sign_if_long
                                         : "",
                           ABS(year));
}

/* In groups of three digits. */
static void append_fraction(GString *text, int nanos)
{
    int digits = 9;
    for (; digits > 0 && nanos % 1000 == 0; digits -= 3)
        nanos /= 1000;
    if (digits > 0)
        g_string_append_printf(text, ".%0*d", digits, nanos);
}

static bool write_local_date(GString *text, const Object *date)
{
    int day = inspect_int_field(date, "day");
    append_year(text, inspect_int_field(date, "year"), "+");
    g_string_append_printf(text, "-%02d-%02d", inspect_int_field(date, "month"), day);
    return day > 0;
}

static bool write_local_time(GString *text, const Object *time)
{
    int second = inspect_int_field(time, "second"), nanos = inspect_int_field(time, "nano");
    g_string_append_printf(text, "%02d:%02d", inspect_int_field(time, "hour"),
                           inspect_int_field(time, "minute"));
    if (second > 0 || nanos > 0)
        g_string_append_printf(text, ":%02d", second);
    append_fraction(text, nanos);
    return true;
}

static bool write_local_date_time(GString *text, const Object *moment)
{
    return write_field(text, moment, "date") &&
           write_field(g_string_append_c(text, 'T'), moment, "time");
}

static bool write_zone(GString *text, const Object *zone)
{
    return write_field(text, zone, "id");
}

static bool write_offset_time(GString *text, const Object *time)
{
    return write_field(text, time, "time") && write_field(text, time, "offset");
}

static bool write_offset_date_time(GString *text, const Object *moment)
{
    return write_field(text, moment, "dateTime") && write_field(text, moment, "offset");
}

static bool write_zoned_date_time(GString *text, const Object *moment)
{
    if (!write_offset_date_time(text, moment))
        return false;
    if (inspect_field(moment, "zone") == inspect_field(moment, "offset"))
        return true;
    bool has_zone = write_field(g_string_append_c(text, '['), moment, "zone");
    g_string_append_c(text, ']');
    return has_zone;
}

static bool write_year(GString *text, const Object *year)
{
    g_string_append_printf(text, "%d", inspect_int_field(year, "year"));
    return true;
}

static bool write_year_month(GString *text, const Object *date)
{
    int month = inspect_int_field(date, "month");
    append_year(text, inspect_int_field(date, "year"), "");
    g_string_append_printf(text, "-%02d", month);
    return month > 0;
}

static bool write_month_day(GString *text, const Object *date)
{
    int day = inspect_int_field(date, "day");
    g_string_append_printf(text, "--%02d-%02d", inspect_int_field(date, "month"), day);
    return day > 0;
}

static void append_amount(GString *text, int64_t amount, char unit)
{
    if (amount != 0)
        g_string_append_printf(text, "%" PRId64 "%c", amount, unit);
}

static bool write_period(GString *text, const Object *period)
{
    g_string_append_c(text, 'P');
    append_amount(text, inspect_int_field(period, "years"), 'Y');
    append_amount(text, inspect_int_field(period, "months"), 'M');
    append_amount(text, inspect_int_field(period, "days"), 'D');
    g_string_append(text, g_str_has_suffix(text->str, "P") ? "0D" : "");
    return true;
}

static bool write_duration(GString *text, const Object *duration)
{
    int64_t seconds = inspect_primitive_field(duration, "seconds").j;
    int nanos = inspect_int_field(duration, "nanos");
    bool is_negative = seconds < 0;
    if (is_negative && nanos > 0) { /* -0.25 is kept as -1 + 0.75 */
        seconds++;
        nanos = NANOS_PER_SECOND - nanos;
    }
    g_string_append(text, "PT");
    append_amount(text, seconds / 3600, 'H');
    append_amount(text, seconds / 60 % 60, 'M');
    if (seconds != 0 && seconds % 60 == 0 && nanos == 0)
        return true;
    g_string_append_printf(text, "%s%d", is_negative ? "-" : "", (int)ABS(seconds % 60));
    append_fraction(text, nanos);
    while (nanos > 0 && g_str_has_suffix(text->str, "0"))
        g_string_truncate(text, text->len - 1);
    g_string_append_c(text, 'S');
    return true;
}

static bool write_instant(GString *text, const Object *instant)
{
    g_autoptr(GDateTime) moment =
        g_date_time_new_from_unix_utc(inspect_primitive_field(instant, "seconds").j);
    if (!moment) /* outside the years 1 to 9999 */
        return false;
    g_autofree char *rest = g_date_time_format(moment, "-%m-%dT%H:%M:%S");
    append_year(text, g_date_time_get_year(moment), "+");
    g_string_append(text, rest);
    append_fraction(text, inspect_int_field(instant, "nanos"));
    g_string_append_c(text, 'Z');
    return true;
}

/* The program's default zone; until it has asked for one, that is the system's. NULL for one that
 * the system does not know. */
static GTimeZone *default_zone(const Class *date_class)
{
    const Class *class = class_find_loaded(date_class->loader, SYMBOL("java/util/TimeZone"));
    const Field *field =
        class ? class_declared_field(class, SYMBOL("defaultTimeZone"), NULL) : NULL;
    const Object *zone = field && field->address ? heap_peek(field->address) : NULL;
    g_autoptr(GString) id = g_string_new(NULL);
    if (!write_field(id, zone, "ID"))
        return g_time_zone_new_local();
    /* In GMT+08:00, POSIX would read the sign the other way round. */
    bool is_offset = g_str_has_prefix(id->str, "GMT") && id->len == strlen("GMT+08:00");
    return g_time_zone_new_identifier(id->str + (is_offset ? strlen("GMT") : 0));
}

static bool write_date(GString *text, const Object *date)
{
    static const char days[] = "MonTueWedThuFriSatSun";
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    static const int64_t gregorian_start = INT64_C(-12219292800);
    const Object *calendar = inspect_field(date, "cdate");
    int64_t millis = inspect_primitive_field(date, "fastTime").j;
    int64_t seconds = millis / 1000 - (millis % 1000 < 0);
    /* After setMonth() and its kin, the time is worked out only when it is next needed. */
    if ((calendar && !inspect_int_field(calendar, "normalized")) || seconds < gregorian_start)
        return false;

    g_autoptr(GTimeZone) zone = default_zone(object_class(date));
    g_autoptr(GDateTime) universal = g_date_time_new_from_unix_utc(seconds);
    g_autoptr(GDateTime) local =
        zone && universal ? g_date_time_to_timezone(universal, zone) : NULL;
    if (!local)
        return false;
    const char *abbreviation = g_date_time_get_timezone_abbreviation(local);
    g_autofree char *middle = g_date_time_format(
        local, g_ascii_isalpha(*abbreviation) ? "%d %H:%M:%S %Z" : "%d %H:%M:%S GMT%:z");
    g_string_append_printf(text, "%.3s %.3s %s %d",
                           &days[3 * (size_t)(g_date_time_get_day_of_week(local) - 1)],
                           &months[3 * (size_t)(g_date_time_get_month(local) - 1)], middle,
                           g_date_time_get_year(local));
    return true;
}

const ValueClass time_classes[] = {
    {"java/time/LocalDate", write_local_date},
    {"java/time/LocalTime", write_local_time},
    {"java/time/LocalDateTime", write_local_date_time},
    {"java/time/OffsetTime", write_offset_time},
    {"java/time/OffsetDateTime", write_offset_date_time},
    {"java/time/ZonedDateTime", write_zoned_date_time},
    {"java/time/ZoneOffset", write_zone},
    {"java/time/ZoneRegion", write_zone},
    {"java/time/Year", write_year},
    {"java/time/YearMonth", write_year_month},
    {"java/time/MonthDay", write_month_day},
    {"java/time/Period", write_period},
    {"java/time/Duration", write_duration},
    {"java/time/Instant", write_instant},
    {"java/util/Date", write_date},
    {NULL, NULL},
};
