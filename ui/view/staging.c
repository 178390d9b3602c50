/* A lesson's stop names what it selects in words that hold in any run: "local:node", never
 * "object:7". This file translates both ways. */
#include "ui/view/view.h"

static char *link_to_referent(Value value)
{
    gint64 object = value_reference(value);
    return object ? g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT, object) : NULL;
}

static char *link_to_local(const View *view, const char *name)
{
    const ThreadRecord *thread = view_thread(view);
    FOR_EACH_ITEM(frame, OR_EMPTY(ThreadRecord, thread)->frames)
        FOR_EACH_ITEM(local, frame->locals)
            if (text_is(local->name, name))
                return link_to_referent(local->value);
    return NULL;
}

static char *link_to_static(const View *view, const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *owner = g_strndup(path, dot ? dot - path : 0);
    FOR_EACH_ITEM(class, OR_EMPTY(Overview, view->overview)->classes)
        if (dot && g_str_equal(class->name, owner)) {
            char *link = link_to_referent(value_named(class->statics, dot + 1));
            return link ? link : g_strdup_printf(LINK_CLASS "%s/%s", owner, dot + 1);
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
    apply_settings(view, view_get(view, SETTING_STAGED, ""), true);
    apply_settings(view, settings, false);
    view_set(view, SETTING_STAGED, settings);

    const char *local = link_argument(link, LINK_LOCAL), *field = link_argument(link, LINK_STATIC);
    g_autofree char *found = local   ? link_to_local(view, local)
                             : field ? link_to_static(view, field)
                                     : NULL;
    view_select(view, local || field || !*link ? found : link);
}

static bool refers_to(Value value, gint64 object)
{
    return value_reference(value) == object;
}

char *view_portable_selection(const View *view)
{
    gint64 object = view_selected_object(view);
    if (!object) {
        bool is_portable = view->selection && !link_argument(view->selection, LINK_FRAME);
        return is_portable ? g_strndup(view->selection, strcspn(view->selection, "/")) : NULL;
    }
    const FrameRecord *frame = view_frame(view);
    FOR_EACH_ITEM(local, OR_EMPTY(FrameRecord, frame)->locals)
        if (refers_to(local->value, object))
            return g_strconcat(LINK_LOCAL, local->name, NULL);
    FOR_EACH_ITEM(class, view->overview->classes)
        FOR_EACH_ITEM(field, class->statics)
            if (refers_to(field->value, object))
                return g_strconcat(LINK_STATIC, class->name, ".", field->name, NULL);
    return NULL;
}
