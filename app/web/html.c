#include "app/web/html.h"

#include "app/web/languages.h"
#include "app/web/style_sheet.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

/* Resources end with a zero byte, and these are never unloaded. */
static const char *resource(const char *name)
{
    g_autofree char *path = g_strconcat("/org/jvmscope/web/", name, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    return g_bytes_get_data(bytes, NULL);
}

static char *escape(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_markup_escape_text(valid, -1);
}

void html_append_translated(GString *markup, const char *(*text_of)(gconstpointer data),
                            gconstpointer data)
{
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        language_use(i);
        g_autofree char *text = escape(text_of(data));
        g_string_append_printf(markup, "<span lang=\"%s\">%s</span>", languages[i].tag, text);
    }
    language_restore();
}

static char *hash_of(const char *text)
{
    guint8 digest[32];
    gsize size = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)text, -1);
    g_checksum_get_digest(checksum, digest, &size);
    return g_base64_encode(digest, size);
}

static char *style_sheet(const char *styles)
{
    GString *css = g_string_new(":root{");
    css_append_palette(css, THEME_LIGHT);
    g_string_append(css, "}\n:root.dark{");
    css_append_palette(css, THEME_DARK);
    g_string_append_printf(css, "}\n%s%s", styles, resource("style.css"));
    return g_string_free(css, FALSE);
}

static gboolean fill_place(const GMatchInfo *match, GString *result, gpointer values)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    const char *const *pair = values;
    while (!g_str_equal(pair[0], name))
        pair += 2;
    g_string_append(result, pair[1]);
    return FALSE;
}

/* Replaces each {{name}}, in one pass, so that a value is never searched. */
static char *fill_template(const char *name, const char *const *names_and_values)
{
    g_autoptr(GRegex) place = g_regex_new("\\{\\{(\\w+)\\}\\}", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(place, resource(name), -1, 0, 0, fill_place,
                                (gpointer)names_and_values, NULL);
}

static GBytes *whole_page(const char *title, const char *styles, const char *body,
                          const char *script)
{
    g_autoptr(GString) options = g_string_new(NULL);
    for (int i = 0; i < LANGUAGE_COUNT; i++)
        g_string_append_printf(options, "<option value=\"%s\">%s</option>", languages[i].tag,
                               languages[i].name);
    g_autofree char *escaped = escape(title), *css = style_sheet(styles);
    g_autofree char *css_hash = hash_of(css), *script_hash = hash_of(script);
    char *page = fill_template(
        "page.html",
        (const char *[]){"title", escaped, "style", css, "styleHash", css_hash, "script", script,
                         "scriptHash", script_hash, "languages", options->str, "body", body});
    return g_bytes_new_take(page, strlen(page));
}

static char *compress(const GString *text)
{
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(gzip));
    g_output_stream_write_all(stream, text->str, text->len, NULL, NULL, NULL);
    g_output_stream_close(stream, NULL, NULL);
    return g_base64_encode(g_memory_output_stream_get_data(G_MEMORY_OUTPUT_STREAM(memory)),
                           g_memory_output_stream_get_data_size(G_MEMORY_OUTPUT_STREAM(memory)));
}

static const char *requirements(gconstpointer unused)
{
    return _("If nothing appears, open this file in a current browser, with JavaScript on.");
}

GBytes *html_player(const char *title, const char *styles, const GString *json)
{
    g_autoptr(GString) notice = g_string_new(NULL);
    html_append_translated(notice, requirements, NULL);
    g_autofree char *recording = compress(json);
    g_autofree char *body = fill_template(
        "player.html", (const char *[]){"notice", notice->str, "recording", recording});
    g_autofree char *script =
        g_strconcat(resource("preferences.js"), resource("stage.js"), resource("panes.js"),
                    resource("pointer.js"), resource("player.js"), NULL);
    return whole_page(title, styles, body, script);
}

GBytes *html_index(const char *title, const char *markup)
{
    return whole_page(title, "", markup, resource("preferences.js"));
}
