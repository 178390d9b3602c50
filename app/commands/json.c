#include "app/commands/json.h"

#include "app/program/json_text.h"
#include "engine/protocol/variant.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

struct JsonLines {
    char *path;
    FILE *stream;
    int failure;
};

/* JSON has no NaN or infinities, so they are written as Java names them. */
static void append_double(GString *json, double value)
{
    if (!isfinite(value)) {
        json_append_string(json, isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
        return;
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(json, g_ascii_dtostr(digits, sizeof digits, value));
    if (!strpbrk(digits, ".e"))
        g_string_append(json, ".0");
}

static void append_value(GString *json, GVariant *value);

/* A variant has one child, and a dictionary's entry has two. */
static void append_children(GString *json, GVariant *container, char separator)
{
    for (gsize i = 0; i < g_variant_n_children(container); i++) {
        g_autoptr(GVariant) child = g_variant_get_child_value(container, i);
        if (i > 0)
            g_string_append_c(json, separator);
        append_value(json, child);
    }
}

static void append_value(GString *json, GVariant *value)
{
    bool is_object = g_variant_is_of_type(value, G_VARIANT_TYPE_DICTIONARY);
    switch (g_variant_classify(value)) {
    case G_VARIANT_CLASS_STRING:
        json_append_string(json, g_variant_get_string(value, NULL));
        break;
    case G_VARIANT_CLASS_DOUBLE:
        append_double(json, g_variant_get_double(value));
        break;
    case G_VARIANT_CLASS_BYTE:
        g_string_append_printf(json, "%d", g_variant_get_byte(value));
        break;
    case G_VARIANT_CLASS_MAYBE:
        if (g_variant_n_children(value) == 0)
            g_string_append(json, "null");
        G_GNUC_FALLTHROUGH;
    case G_VARIANT_CLASS_VARIANT:
    case G_VARIANT_CLASS_DICT_ENTRY:
        append_children(json, value, ':');
        break;
    case G_VARIANT_CLASS_ARRAY:
    case G_VARIANT_CLASS_TUPLE:
        g_string_append_c(json, is_object ? '{' : '[');
        append_children(json, value, ',');
        g_string_append_c(json, is_object ? '}' : ']');
        break;
    default: /* GVariant writes integers and booleans as JSON does. */
        g_variant_print_string(value, json, FALSE);
    }
}

JsonLines *json_lines_new(const char *path)
{
    JsonLines *lines = g_new0(JsonLines, 1);
    lines->path = g_strdup(path);
    return lines;
}

static bool open_stream(JsonLines *lines)
{
    if (!lines->stream && !lines->failure) {
        lines->stream = lines->path ? fopen(lines->path, "we") : stdout;
        lines->failure = lines->stream ? 0 : errno;
    }
    return !lines->failure;
}

bool json_lines_write(JsonLines *lines, const Schema *type, const void *record)
{
    g_autoptr(GVariant) named = g_variant_ref_sink(variant_of_record(type, record));
    g_autoptr(GString) json = g_string_new(NULL);
    append_value(json, named);
    if (open_stream(lines) && fprintf(lines->stream, "%s\n", json->str) < 0)
        lines->failure = errno;
    return !lines->failure;
}

bool json_lines_finish(JsonLines *lines, GError **error)
{
    if (open_stream(lines) && fflush(lines->stream) != 0)
        lines->failure = errno;
    if (lines->failure)
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(lines->failure),
                    _("cannot write to %s: %s"), lines->path ?: _("standard output"),
                    g_strerror(lines->failure));
    return !lines->failure;
}

void json_lines_free(JsonLines *lines)
{
    if (lines->stream && lines->path)
        (void)fclose(lines->stream);
    g_free(lines->path);
    g_free(lines);
}
