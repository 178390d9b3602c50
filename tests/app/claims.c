#include "tests/app/claims.h"

#include <stdbool.h>

/* Everything that is looked up stays in `kept` until the claim has been judged. */
typedef struct {
    Session *session;
    GVariant *overview;
    GPtrArray *kept;
    GVariant *thread;
    GVariant *frame;
} Scope;

static GVariant *keep(Scope *scope, GVariant *value)
{
    if (value)
        g_ptr_array_add(scope->kept, value);
    return value;
}

static GVariant *get(Scope *scope, GVariant *record, const char *key)
{
    return keep(scope, record_get(record, key));
}

static GVariant *item(Scope *scope, GVariant *list, gsize index)
{
    return keep(scope, record_list_item(list, index));
}

static GVariant *named(Scope *scope, GVariant *record, const char *list_key, const char *name)
{
    GVariant *list = get(scope, record, list_key);
    for (gsize i = 0; i < record_list_length(list); i++)
        if (g_str_equal(record_string(item(scope, list, i), "name", ""), name))
            return item(scope, list, i);
    return NULL;
}

static GVariant *query(Scope *scope, const char *topic, const char *key, gint64 id)
{
    GVariant *parameters = g_variant_new_parsed("{%s: <%x>}", key, id);
    return keep(scope, named_call(scope->session, named_query(topic, parameters), NULL));
}

static void find_running_frame(Scope *scope)
{
    GVariant *threads = get(scope, scope->overview, "threads");
    for (gsize i = 0; i < record_list_length(threads); i++)
        if (record_int(item(scope, threads, i), "id", -1) ==
            record_int(scope->overview, "thread", -2))
            scope->thread = item(scope, threads, i);
    GVariant *frames = get(scope, scope->thread, "frames");
    for (gsize i = record_list_length(frames); i-- > 0;)
        if (!record_bool(item(scope, frames, i), "library"))
            scope->frame = item(scope, frames, i);
}

/* Serial numbers differ between JDKs, so a reference shows without its own. */
static char *show(GVariant *value, GVariant *reply)
{
    if (!value)
        return g_strdup("absent");
    char *text = named_text(value, reply);
    char *serial = g_strrstr(text, " #");
    if (serial && text[0] != '"')
        *serial = '\0';
    return text;
}

static char *show_plain(GVariant *value)
{
    return value && g_variant_is_of_type(value, G_VARIANT_TYPE_STRING)
               ? g_variant_dup_string(value, NULL)
               : show(value, NULL);
}

static GVariant *local(Scope *scope, const char *name)
{
    return get(scope, named(scope, scope->frame, "locals", name), "value");
}

static char *find_operands(Scope *scope, char **path)
{
    GString *text = g_string_new(NULL);
    GVariant *operands = get(scope, scope->frame, "operands");
    for (gsize i = 0; i < record_list_length(operands); i++) {
        g_autofree char *operand = show(item(scope, operands, i), scope->overview);
        g_string_append_printf(text, "%s%s", i ? "," : "", operand);
    }
    return g_string_free(text, FALSE);
}

static char *find_output(Scope *scope, char **path)
{
    GString *text = g_string_new(NULL);
    GVariant *chunks =
        get(scope, keep(scope, named_take(session_get_console(scope->session, 0))), "chunks");
    for (gsize i = 0; i < record_list_length(chunks); i++) {
        GVariant *chunk = item(scope, chunks, i);
        if (record_int(chunk, "step", 0) <= record_int(scope->overview, "step", 0))
            g_string_append(text, record_string(chunk, "text", ""));
    }
    return g_strstrip(g_strdelimit(g_string_free(text, FALSE), "\n", ' '));
}

static char *find_next(Scope *scope, char **path)
{
    GVariant *code = query(scope, "code", "method_id", record_int(scope->frame, "method_id", -1));
    GVariant *instructions = get(scope, code, "instructions");
    for (gsize i = 0; i < record_list_length(instructions); i++)
        if (record_int(item(scope, instructions, i), "pc", -1) ==
            record_int(scope->frame, "pc", -2))
            return show_plain(get(scope, item(scope, instructions, i), "opcode"));
    return g_strdup("absent");
}

/* "count.CLASS", "garbage.CLASS", and "gaps.CLASS": how many of its objects have a hole before. */
static char *find_objects(Scope *scope, char **path)
{
    GVariant *objects = get(scope, get(scope, scope->overview, "heap"), "objects");
    int count = 0, garbage = 0, touching = 0;
    for (gsize i = 0; i < record_list_length(objects); i++) {
        GVariant *object = item(scope, objects, i);
        if (!g_str_equal(record_string(object, "class", ""), path[1]))
            continue;
        count++;
        garbage += !record_bool(object, "reachable");
        gint64 end = record_int(object, "address", 0) + record_int(object, "size", 0);
        for (gsize j = 0; j < record_list_length(objects); j++)
            touching += record_int(item(scope, objects, j), "address", -1) == end &&
                        g_str_equal(record_string(item(scope, objects, j), "class", ""), path[1]);
    }
    return g_strdup_printf("%d", g_str_equal(path[0], "count")     ? count
                                 : g_str_equal(path[0], "garbage") ? garbage
                                                                   : count - 1 - touching);
}

/* "object.LOCAL.KEY" and "field.LOCAL.NAME". */
static char *find_in_object(Scope *scope, char **path)
{
    GVariant *value = local(scope, path[1]);
    GVariant *reply = value ? query(scope, "object", "id", named_reference(value)) : NULL;
    GVariant *object = get(scope, reply, "object");
    return g_str_equal(path[0], "field")
               ? show(get(scope, get(scope, object, "fields"), path[2]), reply)
               : show_plain(get(scope, object, path[2]));
}

static char *find_same(Scope *scope, char **path)
{
    GVariant *a = local(scope, path[1]), *b = local(scope, path[2]);
    return g_strdup(a && b && g_variant_equal(a, b) ? "true" : "false");
}

static char *find_simple(Scope *scope, char **path)
{
    GVariant *overview = scope->overview, *heap = get(scope, overview, "heap");
    const char *subject = path[0];
    if (g_str_equal(subject, "local"))
        return show(local(scope, path[1]), overview);
    if (g_str_equal(subject, "static"))
        return show(
            get(scope, get(scope, named(scope, overview, "classes", path[1]), "statics"), path[2]),
            overview);
    if (g_str_equal(subject, "method"))
        return g_strconcat(record_string(scope->frame, "class", ""), ".",
                           record_string(scope->frame, "method", ""), NULL);
    return show_plain(
        g_str_equal(subject, "class")    ? get(scope, named(scope, overview, "classes", path[1]), "state")
        : g_str_equal(subject, "loader") ? get(scope, named(scope, overview, "classes", path[1]), "loader")
        : g_str_equal(subject, "state")  ? get(scope, named(scope, overview, "threads", path[1]), "state")
        : g_str_equal(subject, "used")   ? get(scope, path[1] ? named(scope, heap, "spaces", path[1]) : heap, "used")
        : g_str_equal(subject, "thread") ? get(scope, scope->thread, "name")
        : g_str_equal(subject, "depth")  ? get(scope, scope->thread, "depth")
        : g_str_equal(subject, "ran")    ? get(scope, get(scope, overview, "ran"), "opcode")
        : path[1]                        ? get(scope, get(scope, overview, subject), path[1])
                                         : get(scope, scope->frame, subject) ?: get(scope, overview, subject));
}

static char *find(Scope *scope, const char *subject)
{
    static const struct {
        const char *name;
        char *(*find)(Scope *scope, char **path);
    } finders[] = {
        {"operands", find_operands}, {"output", find_output},   {"next", find_next},
        {"count", find_objects},     {"garbage", find_objects}, {"gaps", find_objects},
        {"object", find_in_object},  {"field", find_in_object}, {"same", find_same},
    };
    g_auto(GStrv) path = g_strsplit(subject, ".", 3);
    for (gsize i = 0; i < G_N_ELEMENTS(finders); i++)
        if (g_str_equal(path[0], finders[i].name))
            return finders[i].find(scope, path);
    return find_simple(scope, path);
}

static bool holds(const char *found, const char *relation, const char *wanted)
{
    gint64 number;
    bool is_number = g_ascii_string_to_signed(found, 10, G_MININT64, G_MAXINT64, &number, NULL);
    switch (relation[0]) {
    case '=':
        return g_str_equal(found, wanted);
    case '~':
        return !g_str_equal(found, "absent") && strstr(found, wanted);
    case '!':
        return !strstr(found, wanted);
    case '<':
        return is_number && number < atoll(wanted);
    default:
        return is_number && number > atoll(wanted);
    }
}

char *claim_refute(Session *session, GVariant *overview, const char *claim)
{
    g_auto(GStrv) parts = g_regex_split_simple("^([\\w.$]+)(=|~|!~|<|>)", claim, 0, 0);
    if (g_strv_length(parts) < 3)
        return g_strdup("a claim that cannot be read");
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    Scope scope = {.session = session, .overview = overview, .kept = kept};
    find_running_frame(&scope);
    g_autofree char *found = find(&scope, parts[1]);
    return holds(found, parts[2], parts[3] ?: "") ? NULL : g_steal_pointer(&found);
}
