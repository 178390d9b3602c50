/* A lesson's stop names what it selects in words that hold in any run: "local:node", never
 * "object:7". This file translates both ways. */
#include "ui/view/view.h"

static char *link_to_referent(GVariant *value)
{
    gint64 object = value ? value_reference(value) : 0;
    return object ? g_strdup_printf("object:%" G_GINT64_FORMAT, object) : NULL;
}

static char *link_to_local(const View *view, const char *name)
{
    g_autoptr(GVariant) thread = view_thread(view);
    FOR_EACH_ITEM(frame, thread, "frames")
        FOR_EACH_ITEM(local, frame, "locals")
            if (record_is(local, "name", name)) {
                g_autoptr(GVariant) value = record_get(local, "value");
                return link_to_referent(value);
            }
    return NULL;
}

static char *link_to_static(const View *view, const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *owner = g_strndup(path, dot ? dot - path : 0);
    FOR_EACH_ITEM(class, view->overview, "classes")
        if (dot && record_is(class, "name", owner)) {
            g_autoptr(GVariant) statics = record_get(class, "statics");
            g_autoptr(GVariant) value = record_get(statics, dot + 1);
            char *link = link_to_referent(value);
            return link ? link : g_strdup_printf("class:%s/%s", owner, dot + 1);
        }
    return NULL;
}

static void apply_settings(View *view, const char *settings, bool undo)
{
    g_auto(GStrv) each = g_strsplit(settings, "&", -1);
    for (char **setting = each; *setting; setting++) {
        g_auto(GStrv) pair = g_strsplit(*setting, "=", 2);
        if (pair[0])
            view_set(view, pair[0], undo ? NULL : pair[1]);
    }
}

void view_stage(View *view, const char *selector)
{
    g_autofree char *link = g_strdup(selector ? selector : "");
    char *settings = link + strcspn(link, "?");
    if (*settings)
        *settings++ = '\0';
    apply_settings(view, view_get(view, "staged", ""), true);
    apply_settings(view, settings, false);
    view_set(view, "staged", settings);

    const char *local = link_argument(link, "local:"), *field = link_argument(link, "static:");
    g_autofree char *found = local   ? link_to_local(view, local)
                             : field ? link_to_static(view, field)
                                     : NULL;
    view_select(view, local || field || !*link ? found : link);
}

static bool refers_to(GVariant *value, gint64 object)
{
    return value && value_reference(value) == object;
}

char *view_portable_selection(const View *view)
{
    gint64 object = view_selected_object(view);
    if (!object) {
        bool is_portable = view->selection && !link_argument(view->selection, "frame:");
        return is_portable ? g_strndup(view->selection, strcspn(view->selection, "/")) : NULL;
    }
    g_autoptr(GVariant) frame = view_frame(view);
    FOR_EACH_ITEM(local, frame, "locals") {
        g_autoptr(GVariant) value = record_get(local, "value");
        if (refers_to(value, object))
            return g_strconcat("local:", record_string(local, "name", ""), NULL);
    }
    FOR_EACH_ITEM(class, view->overview, "classes")
        FOR_EACH_ENTRY(name, value, class, "statics")
            if (refers_to(value, object))
                return g_strconcat("static:", record_string(class, "name", ""), ".", name, NULL);
    return NULL;
}
