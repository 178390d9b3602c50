/* A lesson's stop names objects in words that hold in any run: "local:node", never "object:7". This
 * file translates both ways. The overview knows the variables; the engine names all other objects
 * (engine/inspect/heap/paths.c). */
#include "ui/view/staging.h"

/* What a stop keeps of its page, besides SETTING_FILL and SETTING_STYLE. */
static const char *const page_settings[] = {
    SETTING_HEAP_LOG,        SETTING_HEAP_LINE,       SETTING_HEAP_TAB,
    SETTING_HEAP_FROM,       SETTING_HEAP_LENGTH,     SETTING_HEAP_COUNTS,
    SETTING_THREADS_SYSTEM,  SETTING_THREADS_PERIODS, SETTING_METHODS_TAB,
    SETTING_METHODS_LIBRARY, SETTING_JIT_TAB,         SETTING_JIT_COMPILATION,
    SETTING_JIT_ENTRY,       SETTING_JIT_PASS,        SETTING_JIT_LINE,
    SETTING_REAL_FIELDS,     SETTING_THREADS_TAB,     NULL,
};

/* An object's id follows each of these. */
static const char *const object_settings[] = {SETTING_UNFOLD, SETTING_FIRST, SETTING_DRAWING};

/* What follows the prefix if the key is about one object, otherwise NULL. */
static const char *object_in_key(const char *key)
{
    for (gsize i = 0; i < G_N_ELEMENTS(object_settings); i++)
        if (link_argument(key, object_settings[i]))
            return link_argument(key, object_settings[i]);
    return NULL;
}

static bool is_kept(const char *key)
{
    return g_str_has_prefix(key, SETTING_TOOL) || g_strv_contains(page_settings, key) ||
           object_in_key(key) || g_str_has_suffix(key, SETTING_FILL) ||
           g_str_has_suffix(key, SETTING_STYLE);
}

/* A name may hold the selector's own punctuation. */
static char *escape(const char *text)
{
    return g_uri_escape_string(text, " :#$[]<>();,'", TRUE);
}

static char *unescape(const char *text, gsize length)
{
    g_autofree char *plain = g_uri_unescape_segment(text, text + length, NULL);
    bool is_text = plain && g_utf8_validate(plain, -1, NULL);
    return is_text ? g_steal_pointer(&plain) : g_strndup(text, length);
}

static bool is_engines_name(const char *name)
{
    return link_argument(name, LINK_PATH) || link_argument(name, LINK_NEWEST);
}

/* From names to objects */

static gint64 object_in_local(const View *view, const char *name)
{
    const ThreadRecord *thread = LIST_WITH_ID(view->overview->threads, view->overview->thread);
    FOR_EACH_ITEM(frame, OR_EMPTY(ThreadRecord, thread)->frames)
        FOR_EACH_ITEM(local, frame->locals)
            if (text_is(local->name, name))
                return value_reference(local->value);
    return 0;
}

static const ClassRecord *owner_of_static(const View *view, const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *owner = g_strndup(path, dot ? dot - path : 0);
    FOR_EACH_ITEM(class, view->overview->classes)
        if (dot && g_str_equal(class->name, owner))
            return class;
    return NULL;
}

/* 0 if there is none. */
static gint64 object_named(const View *view, const char *name, const PathsReply *paths)
{
    const char *field = link_argument(name, LINK_STATIC);
    const ClassRecord *owner = field ? owner_of_static(view, field) : NULL;
    if (owner)
        return value_reference(value_named(owner->statics, strrchr(field, '.') + 1));
    if (link_argument(name, LINK_LOCAL))
        return object_in_local(view, link_argument(name, LINK_LOCAL));
    FOR_EACH_ITEM(object, OR_EMPTY(PathsReply, paths)->objects)
        if (g_str_equal(object->name, name))
            return object->id;
    return 0;
}

static char *link_to_call(const View *view, const char *call)
{
    const char *depth = strrchr(call, ':');
    g_autofree char *name = g_strndup(call, depth ? depth - call : 0);
    FOR_EACH_ITEM(thread, view->overview->threads)
        if (depth && text_is(thread->name, name))
            return g_strdup_printf(LINK_FRAME "%" G_GINT64_FORMAT "%s", thread->id, depth);
    return NULL;
}

static char *link_named(const View *view, const char *portable, const PathsReply *paths)
{
    const char *member = portable + strcspn(portable, "/");
    g_autofree char *name = unescape(portable, member - portable);
    gint64 object = object_named(view, name, paths);
    const char *field = link_argument(name, LINK_STATIC);
    if (object)
        return g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT "%s", object, member);
    if (field && owner_of_static(view, field))
        return g_strconcat(LINK_CLASS, owner_of_static(view, field)->name, "/",
                           strrchr(field, '.') + 1, NULL);
    if (link_argument(name, LINK_CALL))
        return link_to_call(view, link_argument(name, LINK_CALL));
    bool is_missing = !*name || field || link_argument(name, LINK_LOCAL) || is_engines_name(name);
    return is_missing ? NULL : g_strconcat(name, member, NULL);
}

/* The link, and then each "KEY=VALUE". */
static GStrv split_selector(const char *selector)
{
    g_autofree char *link = g_strndup(selector, strcspn(selector, "?"));
    const char *settings = selector + strlen(link);
    g_auto(GStrv) each = g_strsplit(settings + (*settings == '?'), "&", -1);
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    g_strv_builder_add(parts, link);
    g_strv_builder_addv(parts, (const char **)each);
    return g_strv_builder_end(parts);
}

Request *staging_query(const char *selector)
{
    g_auto(Arena) scratch = {0};
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) parts = split_selector(selector ?: "");
    PathsParams params = {0};
    for (char **part = parts; *part; part++) {
        const char *name = part == parts ? *part : object_in_key(*part);
        if (!is_engines_name(name))
            continue;
        g_ptr_array_add(names, unescape(name, strcspn(name, "/=")));
        LIST_ADD(&scratch, params.names, names->pdata[names->len - 1]);
    }
    return names->len ? QUERY_PATHS(&params) : NULL;
}

static void apply_setting(View *view, const char *setting, const PathsReply *paths, bool undo)
{
    g_auto(GStrv) pair = g_strsplit(setting, "=", 2);
    if (!pair[0])
        return;
    const char *portable = object_in_key(pair[0]);
    g_autofree char *name = portable ? unescape(portable, strlen(portable)) : NULL;
    gint64 object = name ? object_named(view, name, paths) : 0;
    g_autofree char *key = object ? g_strdup_printf("%.*s%" G_GINT64_FORMAT,
                                                    (int)(portable - pair[0]), pair[0], object)
                                  : g_strdup(pair[0]);
    view_set(view, key, undo ? NULL : pair[1]);
}

static gboolean is_kept_entry(gpointer key, gpointer value, gpointer unused)
{
    return is_kept(key);
}

void view_apply_selector(View *view, const char *selector, const PathsReply *paths)
{
    g_auto(GStrv) before = split_selector(view_get(view, SETTING_FROM_STOP, ""));
    g_auto(GStrv) parts = split_selector(selector ?: "");
    for (char **setting = before + 1; *setting; setting++)
        apply_setting(view, *setting, NULL, true);
    /* Going to the start stages nothing, and leaves open a Tools pane that the user opened. */
    g_autofree char *tool =
        selector && *selector ? NULL : g_strdup(view_get(view, SETTING_TOOL, NULL));
    g_hash_table_foreach_remove(view->settings, is_kept_entry, NULL);
    view_set(view, SETTING_TOOL, tool);
    for (char **setting = parts + 1; *setting; setting++)
        apply_setting(view, *setting, paths, false);
    view_set(view, SETTING_FROM_STOP, selector);
    g_autofree char *link = link_named(view, parts[0], paths);
    view_select(view, link);
}

/* From objects to names */

Request *bookmark_query(const View *view)
{
    g_auto(Arena) scratch = {0};
    PathsParams params = {0};
    if (view_selected_object(view))
        LIST_ADD(&scratch, params.ids, view_selected_object(view));
    g_autoptr(GList) keys = g_hash_table_get_keys(view->settings);
    for (GList *key = keys; key; key = key->next)
        if (object_in_key(key->data))
            LIST_ADD(&scratch, params.ids, g_ascii_strtoll(object_in_key(key->data), NULL, 10));
    return QUERY_PATHS(&params);
}

/* A variable is the plainest name, unless another of its name hides it. */
static char *name_of(const View *view, gint64 object, const PathsReply *paths)
{
    const ThreadRecord *thread = LIST_WITH_ID(view->overview->threads, view->overview->thread);
    FOR_EACH_ITEM(frame, OR_EMPTY(ThreadRecord, thread)->frames)
        FOR_EACH_ITEM(local, frame->locals)
            if (!frame->library && object_in_local(view, local->name) == object)
                return g_strconcat(LINK_LOCAL, local->name, NULL);
    FOR_EACH_ITEM(class, view->overview->classes)
        FOR_EACH_ITEM(field, class->statics) {
            g_autofree char *name = g_strconcat(LINK_STATIC, class->name, ".", field->name, NULL);
            if (value_reference(field->value) == object && object_named(view, name, NULL) == object)
                return g_steal_pointer(&name);
        }
    const NamedObject *named = LIST_WITH_ID(OR_EMPTY(PathsReply, paths)->objects, object);
    return named ? g_strdup(named->name) : NULL;
}

static char *name_of_selected(const View *view, const PathsReply *paths)
{
    const char *frame = link_argument(view->selection, LINK_FRAME);
    const ThreadRecord *thread = view_thread(view);
    if (view_selected_object(view))
        return name_of(view, view_selected_object(view), paths);
    if (frame && strchr(frame, ':') && thread && thread->id == g_ascii_strtoll(frame, NULL, 10)) {
        g_autofree char *depth = view_selected(view, LINK_FRAME);
        g_autofree char *name = g_strconcat(thread->name, strchr(depth, ':'), NULL);
        g_autofree char *found = link_to_call(view, name);
        if (view_is_selected(view, found))
            return g_strconcat(LINK_CALL, name, NULL);
    }
    return view_selected(view, "");
}

static void append_escaped(GString *selector, const char *name)
{
    g_autofree char *escaped = escape(name);
    g_string_append(selector, escaped);
}

static bool concerns_page(const char *key, const char *page)
{
    const char *rest = link_argument(key, page);
    return object_in_key(key) || !strchr(key, '.') || (rest && *rest == '.');
}

char *view_bookmark(const View *view, const char *page, const PathsReply *paths)
{
    GString *selector = g_string_new(NULL);
    g_autofree char *selected = name_of_selected(view, paths);
    if (selected) {
        append_escaped(selector, selected);
        g_string_append(selector, view->selection + strcspn(view->selection, "/"));
    }
    char separator = '?';
    g_autoptr(GList) keys =
        g_list_sort(g_hash_table_get_keys(view->settings), (GCompareFunc)g_strcmp0);
    for (GList *each = keys; each; each = each->next) {
        const char *key = each->data, *id = object_in_key(key);
        gint64 object = id ? g_ascii_strtoll(id, NULL, 10) : 0;
        g_autofree char *name = object ? name_of(view, object, paths) : NULL;
        if (!is_kept(key) || !concerns_page(key, page) || (id && !name))
            continue;
        g_string_append_c(selector, separator);
        g_string_append_len(selector, key, id ? id - key : -1);
        append_escaped(selector, name ?: "");
        g_string_append_printf(selector, "=%s", view_get(view, key, ""));
        separator = '&';
    }
    return g_string_free(selector, selector->len == 0);
}
