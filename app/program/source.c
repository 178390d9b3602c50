#include "app/program/source.h"

#include "app/program/error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

GBytes *source_read_bytes(const char *path, gsize limit, GError **error)
{
    GStatBuf status;
    char *contents;
    gsize size;
    if (g_stat(path, &status) != 0)
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE, _("cannot open %s: %s"), path,
                    g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE, _("%s is not a plain file"), path);
    else if ((gsize)status.st_size > limit)
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE,
                    _("%s is larger than the limit of %d MB"), path, (int)(limit >> 20));
    else if (g_file_get_contents(path, &contents, &size, error))
        return g_bytes_new_take(contents, size);
    return NULL;
}

static const char *encoding_of_mark(const char *start, gsize size)
{
    g_autofree char *bytes = g_strndup(start, MIN(size, strlen(BYTE_ORDER_MARK)));
    return g_str_has_prefix(bytes, BYTE_ORDER_MARK) ? "UTF-8"
           : g_str_has_prefix(bytes, "\xFF\xFE")    ? "UTF-16LE"
           : g_str_has_prefix(bytes, "\xFE\xFF")    ? "UTF-16BE"
                                                    : NULL;
}

/* One encoding is named for a whole program, but its files come from different editors. GBK would
 * read these bytes too, as nonsense. GBK that happens to be valid UTF-8 gives narrow letters. */
static bool is_chinese_in_utf8(const char *bytes, gsize size)
{
    if (!g_utf8_validate_len(bytes, size, NULL))
        return false;
    for (const char *next = bytes; next < bytes + size; next = g_utf8_next_char(next))
        if (g_unichar_iswide(g_utf8_get_char(next)))
            return true;
    return false;
}

static bool is_everyday_character(gunichar character)
{
    /* Latin, Pinyin, Romanian, Greek, Cyrillic, Hebrew and Arabic, as they are written today. */
    static const gunichar ranges[][2] = {{0x0, 0x17F},   {0x1CD, 0x1DC}, {0x218, 0x21B},
                                         {0x386, 0x3CE}, {0x400, 0x45F}, {0x5D0, 0x5EA},
                                         {0x621, 0x64A}};
    for (gsize i = 0; i < G_N_ELEMENTS(ranges); i++)
        if (character >= ranges[i][0] && character <= ranges[i][1])
            return true;
    return false;
}

/* A few words of GBK can be valid UTF-8: 系统 reads as ϵͳ. Returns where such a file first makes no
 * sense as UTF-8, by a rare letter or by two alphabets in one word; NULL for any other file. */
static const char *find_disguised_gbk(const char *bytes, gsize size)
{
    const char *oddity = NULL;
    GUnicodeScript previous = G_UNICODE_SCRIPT_COMMON;
    bool is_valid = g_utf8_validate_len(bytes, size, NULL);
    for (const char *at = bytes; is_valid && at < bytes + size; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_ascii = character < 0x80;
        if (!is_ascii && (g_utf8_next_char(at) != at + 2 || (guchar)at[1] < 0xA1))
            return NULL; /* no common Chinese character has these bytes */
        GUnicodeScript script =
            is_ascii ? G_UNICODE_SCRIPT_COMMON : g_unichar_get_script(character);
        bool is_mixed = script != previous && MIN(script, previous) > G_UNICODE_SCRIPT_INHERITED;
        if (!oddity && (is_mixed || !is_everyday_character(character)))
            oddity = at;
        previous = script;
    }
    return oddity;
}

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

static int line_after(const char *bytes, gsize size, const char *encoding)
{
    g_autofree char *text = g_convert(bytes, (gssize)size, "UTF-8", encoding, NULL, NULL, NULL);
    int line = 1;
    for (const char *next = text ?: ""; *next; next++)
        line += *next == '\n';
    return line;
}

static char *convert(const char *path, const char *bytes, gsize size, const char *encoding,
                     GError **error)
{
    gsize good = 0, length = 0;
    g_autofree char *text = g_convert(bytes, (gssize)size, "UTF-8", encoding, &good, &length, NULL);
    if (text && good == size && g_utf8_validate_len(text, length, NULL))
        return g_steal_pointer(&text);
    g_autofree char *trial = g_convert("a", 1, encoding, "UTF-8", NULL, NULL, NULL);
    if (!trial) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_ENCODING, _("unknown encoding %s"),
                    encoding);
        return NULL;
    }
    g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_ENCODING,
                _("%s:%d is not %s text; save it as UTF-8, or name its encoding, for example "
                  "--encoding GBK"),
                path, line_after(bytes, good, encoding), encoding);
    return NULL;
}

static char *replace_all(const char *text, const char *old, const char *new)
{
    g_auto(GStrv) pieces = g_strsplit(text, old, -1);
    return g_strjoinv(new, pieces);
}

char *source_decode(GBytes *contents, const char *path, const char *encoding, SourceForm *form,
                    GError **error)
{
    gsize size;
    const char *bytes = g_bytes_get_data(contents, &size) ?: "";
    const char *marked = encoding_of_mark(bytes, size);
    const char *doubt = encoding ? NULL : find_disguised_gbk(bytes, size);
    if (doubt) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_ENCODING,
                    _("%s:%d could be GBK or UTF-8; say which, with --encoding GBK or "
                      "--encoding UTF-8"),
                    path, line_after(bytes, doubt - bytes, "UTF-8"));
        return NULL;
    }
    encoding = marked ?: encoding && !is_chinese_in_utf8(bytes, size) ? encoding : "UTF-8";
    g_autofree char *text = convert(path, bytes, size, encoding, error);
    if (!text)
        return NULL;
    if (form)
        *form = (SourceForm){g_intern_string(encoding), marked, usual_line_end(text)};
    return g_strdelimit(replace_all(text + (marked ? strlen(BYTE_ORDER_MARK) : 0), "\r\n", "\n"),
                        "\r", '\n');
}

char *source_read(const char *path, const char *encoding, SourceForm *form, GError **error)
{
    g_autoptr(GBytes) contents = source_read_bytes(path, SOURCE_MAX_BYTES, error);
    return contents ? source_decode(contents, path, encoding, form, error) : NULL;
}

bool source_write(const char *path, const char *text, const SourceForm *form, GError **error)
{
    g_autofree char *lines = replace_all(text, "\r\n", "\n");
    g_autofree char *ended = replace_all(lines, "\n", form->line_end ?: "\n");
    g_autofree char *marked = g_strconcat(form->has_mark ? BYTE_ORDER_MARK : "", ended, NULL);
    const char *encoding = form->encoding ?: "UTF-8";
    gsize size;
    g_autofree char *bytes = g_convert(marked, -1, encoding, "UTF-8", NULL, &size, NULL);
    if (!bytes) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_ENCODING,
                    _("%s was not saved: its encoding, %s, lacks a character in the text"), path,
                    encoding);
        return false;
    }
    g_autofree char *real = realpath(path, NULL);
    GStatBuf status = {.st_mode = 0666};
    if (real &&
        (g_stat(real, &status) != 0 || !(status.st_mode & 0222) || g_access(real, W_OK) != 0)) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE, _("%s is read-only"), path);
        return false;
    }
    return g_file_set_contents_full(real ?: path, bytes, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    (int)(status.st_mode & 0777), error);
}
