#include "app/program/encoding.h"

#include "app/program/error.h"

#include <glib/gi18n.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* iconv lacks some of Java's names, and its Shift_JIS reads the backslash as a yen sign. */
static const char *iconv_name(const char *encoding)
{
    static const char *const names[][2] = {
        {"Shift_JIS", "CP932"},      {"SJIS", "CP932"},          {"MS949", "CP949"},
        {"MS950", "CP950"},          {"x-windows-949", "CP949"}, {"x-windows-950", "CP950"},
        {"MS874", "CP874"},          {"MacRoman", "MACINTOSH"},  {"ISO8859_1", "ISO-8859-1"},
        {"x-MacRoman", "MACINTOSH"}, {"x-mswin-936", "GBK"},     {"x-windows-874", "CP874"},
    };
    for (gsize i = 0; encoding && i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(encoding, names[i][0]) == 0)
            return names[i][1];
    return encoding ?: "UTF-8";
}

static const char *encoding_of_mark(const char *bytes, gsize size)
{
    static const struct {
        const char *encoding, *mark;
        gsize size;
    } marks[] = {
        {"UTF-32LE", "\xFF\xFE\0\0", 4}, {"UTF-32BE", "\0\0\xFE\xFF", 4},
        {"UTF-8", BYTE_ORDER_MARK, 3},   {"UTF-16LE", "\xFF\xFE", 2},
        {"UTF-16BE", "\xFE\xFF", 2},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
        if (size >= marks[i].size && memcmp(bytes, marks[i].mark, marks[i].size) == 0)
            return marks[i].encoding;
    return NULL;
}

/* Line ends */

/* A file with several kinds is saved with its commonest. */
static const char *usual_line_end(const char *text)
{
    gsize windows = 0, plain = 0, old_mac = 0;
    for (const char *end = text; (end = strpbrk(end, "\r\n")); end++) {
        bool is_pair = end[0] == '\r' && end[1] == '\n';
        *(is_pair ? &windows : *end == '\n' ? &plain : &old_mac) += 1;
        end += is_pair;
    }
    return plain >= MAX(windows, old_mac) ? "\n" : windows >= old_mac ? "\r\n" : "\r";
}

static char *with_line_ends(const char *text, const char *line_end)
{
    GString *result = g_string_sized_new(strlen(text));
    for (const char *end; (end = strpbrk(text, "\r\n"));) {
        g_string_append(g_string_append_len(result, text, end - text), line_end);
        text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
    }
    return g_string_free(g_string_append(result, text), FALSE);
}

static int line_of(const char *text, const char *place)
{
    int line = 1;
    for (; text < place; text++)
        line += *text == '\n' || (text[0] == '\r' && text[1] != '\n');
    return line;
}

/* Reading */

/* NULL unless every byte fits; `misfit` is then the line at fault. */
static char *decode(GBytes *contents, const char *encoding, int *misfit)
{
    gsize size, good = 0, length = 0;
    const char *bytes = g_bytes_get_data(contents, &size) ?: "", *from = iconv_name(encoding);
    if (g_str_equal(from, "UTF-8") && g_utf8_validate_len(bytes, size, NULL))
        return g_strndup(bytes, size);
    g_autofree char *text = g_convert(bytes, (gssize)size, "UTF-8", from, &good, &length, NULL);
    if (!text)
        text = g_convert(bytes, (gssize)good, "UTF-8", from, NULL, &length, NULL);
    const char *end = text;
    if (text && g_utf8_validate_len(text, length, &end) && good == size)
        return g_steal_pointer(&text);
    *misfit = line_of(text, end);
    return NULL;
}

int encoding_find_misfit(GBytes *contents, const char *encoding)
{
    int line = 0;
    g_free(decode(contents, encoding, &line));
    return line;
}

static void refuse(const char *path, int line, const char *encoding, GError **error)
{
    g_autofree char *trial = g_convert("a", 1, iconv_name(encoding), "UTF-8", NULL, NULL, NULL);
    GError *refusal =
        trial ? g_error_new(PROGRAM_ERROR, PROGRAM_ERROR_ENCODING,
                            _("%s:%d is not %s text; name its encoding, for example --encoding "
                              "%s, or choose it in the window"),
                            path, line, encoding,
                            g_ascii_strcasecmp(encoding, "UTF-8") == 0 ? "GBK" : "UTF-8")
              : g_error_new(PROGRAM_ERROR, PROGRAM_ERROR_ENCODING, _("unknown encoding %s"),
                            encoding);
    program_error_set_path(refusal, path);
    g_propagate_error(error, refusal);
}

char *source_decode(GBytes *contents, const char *path, const char *encoding, SourceForm *form,
                    GError **error)
{
    const char *marked =
        encoding_of_mark(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    encoding = marked ?: encoding ?: "UTF-8";
    int misfit = 0;
    g_autofree char *text = decode(contents, encoding, &misfit);
    if (!text && marked)
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE,
                    _("%s:%d is not %s text, though the file’s byte-order mark says so"), path,
                    misfit, marked);
    else if (!text)
        refuse(path, misfit, encoding, error);
    else if (form)
        *form = (SourceForm){g_intern_string(encoding), marked, usual_line_end(text)};
    return text ? with_line_ends(text + (marked ? strlen(BYTE_ORDER_MARK) : 0), "\n") : NULL;
}

/* Writing */

/* NULL unless the bytes read back as the same text: iconv drops or replaces a few characters
 * without reporting it. */
static GBytes *encode(const char *text, const char *encoding)
{
    gsize size;
    char *bytes = g_convert(text, -1, iconv_name(encoding), "UTF-8", NULL, &size, NULL);
    g_autoptr(GBytes) contents = bytes ? g_bytes_new_take(bytes, size) : NULL;
    int misfit;
    g_autofree char *read_back = contents ? decode(contents, encoding, &misfit) : NULL;
    return g_strcmp0(read_back, text) == 0 ? g_steal_pointer(&contents) : NULL;
}

static bool is_missing(const char *character, const char *encoding)
{
    if ((guchar)*character < 0x80)
        return false;
    g_autofree char *alone = g_utf8_substring(character, 0, 1);
    g_autoptr(GBytes) bytes = encode(alone, encoding);
    return !bytes;
}

GBytes *source_encode(const char *text, const char *path, const SourceForm *form, GError **error)
{
    g_autofree char *ended = with_line_ends(text, form->line_end ?: "\n");
    g_autofree char *marked = g_strconcat(form->has_mark ? BYTE_ORDER_MARK : "", ended, NULL);
    GBytes *contents = encode(marked, form->encoding);
    if (contents)
        return contents;
    const char *place = text;
    while (*place && !is_missing(place, form->encoding))
        place = g_utf8_next_char(place);
    g_autofree char *character = g_utf8_substring(place, 0, *place ? 1 : 0);
    g_set_error(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
                _("%s:%d has the character “%s”, which %s cannot hold"), path, line_of(text, place),
                character, form->encoding ?: "UTF-8");
    return NULL;
}

char *encoding_escape_missing(const char *text, const char *encoding)
{
    GString *escaped = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (!is_missing(text, encoding)) {
            g_string_append_unichar(escaped, character);
            continue;
        }
        g_autofree gunichar2 *units = g_ucs4_to_utf16(&character, 1, NULL, NULL, NULL);
        for (const gunichar2 *unit = units; *unit; unit++)
            g_string_append_printf(escaped, "\\u%04X", *unit);
    }
    return g_string_free(escaped, FALSE);
}
