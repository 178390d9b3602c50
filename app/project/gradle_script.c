#include "app/project/gradle_script.h"

#include "app/project/files.h"
#include "app/project/properties.h"

enum {
    MAX_PREFIX_BYTES = 1000,
    MAX_GROUPS = 4,
};

typedef struct {
    GPtrArray *statements;
    GString *statement;
    GString *prefix;
    GArray *prefix_lengths; /* one for each open block */
    int brackets;
} Splitter;

static void end_statement(Splitter *splitter, char ending)
{
    const char *text = g_strstrip(splitter->statement->str);
    GString *prefix = splitter->prefix;
    if (*text)
        g_ptr_array_add(splitter->statements, g_strconcat(prefix->str, text, NULL));
    GArray *lengths = splitter->prefix_lengths;
    if (ending == '{') {
        g_array_append_val(lengths, prefix->len);
        if (prefix->len + strlen(text) < MAX_PREFIX_BYTES)
            g_string_append_printf(prefix, "%s.", text);
    } else if (ending == '}' && lengths->len > 0) {
        g_string_truncate(prefix, g_array_index(lengths, gsize, lengths->len - 1));
        g_array_set_size(lengths, lengths->len - 1);
    }
    g_string_truncate(splitter->statement, 0);
}

/* Past the closing quote, or at the end of the line if there is none. */
static const char *skip_string(const char *at)
{
    const char *end = at + 1;
    while (*end && *end != *at && *end != '\n')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    return *end == *at ? end + 1 : end;
}

static const char *take_piece(Splitter *splitter, const char *at)
{
    GString *statement = splitter->statement;
    if (g_str_has_prefix(at, "//"))
        return at + strcspn(at, "\n");
    if (g_str_has_prefix(at, "/*"))
        return strstr(at, "*/") ? strstr(at, "*/") + 2 : at + strlen(at);
    const char *end = *at == '"' || *at == '\'' ? skip_string(at) : at + 1;
    splitter->brackets += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    bool goes_on = statement->len > 0 && statement->str[statement->len - 1] == ',';
    if (goes_on && g_ascii_isspace(*at))
        return end;
    if (splitter->brackets <= 0 && strchr("{};\n", *at))
        end_statement(splitter, *at);
    else
        g_string_append_len(statement, g_ascii_isspace(*at) ? " " : at, end - at);
    return end;
}

GPtrArray *gradle_script_read(const char *folder, const char *name)
{
    g_autofree char *groovy = g_strconcat(folder, "/", name, ".gradle", NULL);
    g_autofree char *kotlin = g_strconcat(groovy, ".kts", NULL);
    g_autofree char *text = settings_file_read(groovy) ?: settings_file_read(kotlin);
    if (!text)
        return NULL;
    g_autoptr(GString) statement = g_string_new(NULL), prefix = g_string_new(NULL);
    g_autoptr(GArray) lengths = g_array_new(FALSE, FALSE, sizeof(gsize));
    Splitter splitter = {g_ptr_array_new_with_free_func(g_free), statement, prefix, lengths, 0};
    for (const char *at = text; *at;)
        at = take_piece(&splitter, at);
    end_statement(&splitter, '\n');
    return splitter.statements;
}

GStrv gradle_match(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    GStrv groups = g_new0(char *, MAX_GROUPS + 1);
    for (int i = 0; i < MAX_GROUPS; i++)
        groups[i] = g_match_info_fetch(match, i + 1) ?: g_strdup("");
    return groups;
}

GPtrArray *gradle_strings(const char *text, GHashTable *variables)
{
    g_autoptr(GRegex) reference = g_regex_new(
        "\\$(?|\\{(?:(?:rootProject|project|ext)\\.)*(\\w+)\\}|(\\w+))", G_REGEX_RAW, 0, NULL);
    GPtrArray *strings = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = text, *end; (at = strpbrk(at, "'\"")); at = end) {
        end = skip_string(at);
        g_autofree char *inside = g_strndup(at + 1, MAX(end - at - 2, 0));
        g_autofree char *braced = g_regex_replace(reference, inside, -1, 0, "${\\1}", 0, NULL);
        g_ptr_array_add(strings,
                        variables ? properties_expand(variables, braced) : g_strdup(inside));
    }
    return strings;
}

/* What follows "alias =" in a table of the catalog. "-", "_" and "." in an alias are alike. */
static char *catalog_value(const char *catalog, const char *table, const char *alias)
{
    g_autofree char *heading = g_strdup_printf("^\\[%s\\]((?s).*?)(?:^\\[\\w+\\]|\\z)", table);
    g_auto(GStrv) section = gradle_match(heading, catalog);
    g_auto(GStrv) words = g_strsplit_set(alias, "-_.", -1);
    g_autofree char *quoted = g_strjoinv("\\E[-_.]\\Q", words);
    g_autofree char *line = g_strdup_printf("^\\s*\"?\\Q%s\\E\"?\\s*=\\s*(\\[[^]]*\\]|.*)", quoted);
    g_auto(GStrv) value = section && !strchr(alias, '\\') ? gradle_match(line, section[0]) : NULL;
    return value ? g_strdup(value[0]) : NULL;
}

static char *first_string(const char *text)
{
    g_autoptr(GPtrArray) strings = gradle_strings(text ?: "", NULL);
    return strings->len > 0 ? g_strdup(strings->pdata[0]) : NULL;
}

static char *inline_value(const char *table, const char *key_pattern)
{
    g_autofree char *pattern = g_strdup_printf("[{,]\\s*(?:%s)\\s*=(.*)", key_pattern);
    g_auto(GStrv) rest = gradle_match(pattern, table);
    return rest ? first_string(rest[0]) : NULL;
}

static void add_library(const char *catalog, const char *alias, GPtrArray *coordinates)
{
    g_autofree char *value = catalog_value(catalog, "libraries", alias);
    if (!value || *value != '{') {
        g_ptr_array_add(coordinates, first_string(value) ?: g_strconcat("libs:", alias, NULL));
        return;
    }
    g_autofree char *group = inline_value(value, "group"), *name = inline_value(value, "name");
    g_autofree char *module =
        inline_value(value, "module") ?: g_strconcat(group ?: "", ":", name, NULL);
    g_autofree char *reference = inline_value(value, "version\\.ref|ref");
    g_autofree char *shared = reference ? catalog_value(catalog, "versions", reference) : NULL;
    g_autofree char *version = shared ? first_string(shared) : inline_value(value, "version");
    g_ptr_array_add(coordinates, g_strjoin(":", module, version, NULL));
}

void gradle_catalog_look_up(const char *root, const char *accessor, GPtrArray *coordinates)
{
    g_autofree char *path = g_build_filename(root, "gradle", "libs.versions.toml", NULL);
    g_autofree char *catalog = settings_file_read(path) ?: g_strdup("");
    if (!g_str_has_prefix(accessor, "libs.bundles.")) {
        add_library(catalog, accessor + strlen("libs."), coordinates);
        return;
    }
    g_autofree char *list = catalog_value(catalog, "bundles", accessor + strlen("libs.bundles."));
    g_autoptr(GPtrArray) aliases = gradle_strings(list ?: "", NULL);
    for (guint i = 0; i < aliases->len; i++)
        add_library(catalog, aliases->pdata[i], coordinates);
}
