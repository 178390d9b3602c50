#include "app/commands/json.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <math.h>
#include <stdio.h>

struct JsonLines {
    char *path;
    FILE *stream;
    int failure;
};

/* JSON has no such numbers, so they are written as Java names them. */
static JsonNode *non_finite_node(double value)
{
    return json_node_init_string(json_node_alloc(), isnan(value) ? "NaN"
                                                    : value > 0  ? "Infinity"
                                                                 : "-Infinity");
}

static JsonNode *node_of(GVariant *value)
{
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_VARIANT)) {
        g_autoptr(GVariant) inner = g_variant_get_variant(value);
        return node_of(inner);
    }
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_DOUBLE) &&
        !isfinite(g_variant_get_double(value)))
        return non_finite_node(g_variant_get_double(value));
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_VARDICT)) {
        g_autoptr(JsonObject) object = json_object_new();
        GVariantIter entries;
        g_variant_iter_init(&entries, value);
        const char *key;
        for (GVariant *member; g_variant_iter_loop(&entries, "{&sv}", &key, &member);)
            json_object_set_member(object, key, node_of(member));
        return json_node_init_object(json_node_alloc(), object);
    }
    if (g_variant_is_of_type(value, G_VARIANT_TYPE("av"))) {
        g_autoptr(JsonArray) array = json_array_new();
        GVariantIter items;
        g_variant_iter_init(&items, value);
        for (GVariant *item; g_variant_iter_loop(&items, "v", &item);)
            json_array_add_element(array, node_of(item));
        return json_node_init_array(json_node_alloc(), array);
    }
    return json_gvariant_serialize(value);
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

bool json_lines_write(JsonLines *lines, GVariant *record)
{
    g_autoptr(JsonNode) node = node_of(record);
    g_autofree char *text = json_to_string(node, FALSE);
    if (open_stream(lines) && fprintf(lines->stream, "%s\n", text) < 0)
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
