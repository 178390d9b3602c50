/* What a click on a link does. vocabulary.h lists the links. */
#include "ui/view/trace_table.h"

const char *link_argument(const char *link, const char *prefix)
{
    return link && g_str_has_prefix(link, prefix) ? link + strlen(prefix) : NULL;
}

bool link_selects(const char *link)
{
    static const char *const prefixes[] = {LINK_OBJECT, LINK_CLASS, LINK_LOADER, LINK_THREAD,
                                           LINK_FRAME};
    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (link_argument(link, prefixes[i]))
            return true;
    return false;
}

static Request *move_request_of(const char *link)
{
    const char *argument = NULL;
    if (link_argument(link, LINK_GO))
        return request_go(link_argument(link, LINK_GO));
    if (link_argument(link, LINK_NEXT))
        return request_move_to_event(link_argument(link, LINK_NEXT), MOVE_FORWARD);
    if (link_argument(link, LINK_PREVIOUS))
        return request_move_to_event(link_argument(link, LINK_PREVIOUS), MOVE_BACK);
    argument = link_argument(link, LINK_CREATED);
    if (argument)
        return request_go_to_creation(g_ascii_strtoll(argument, NULL, 10));
    argument = link_argument(link, LINK_WRITTEN);
    if (argument && strchr(argument, '/'))
        return request_go_to_last_write(g_ascii_strtoll(argument, NULL, 10),
                                        strchr(argument, '/') + 1);
    return NULL;
}

static bool activate_on_variable(View *view, const char *link)
{
    bool lists = g_str_equal(link, LINK_EVERY_VALUE);
    if (!lists && !g_str_equal(link, LINK_LAST_WRITE))
        return false;
    g_autoptr(TraceSubject) subject = view_selected_subject(view);
    if (subject && lists) {
        trace_table_add(view_trace_table(view), subject);
        view_changed(view);
    } else if (subject) {
        view_move(view, request_go_to_last_change(subject));
    }
    return true;
}

static bool show_on_page(View *view, const char *link)
{
    const char *target = link_argument(link, LINK_SHOW);
    if (!target || !strchr(target, ':'))
        return false;
    g_auto(GStrv) parts = g_strsplit(target, ":", 2);
    view_select(view, parts[1]);
    view_set(view, SETTING_TOOL_FILLS, NULL);
    if (view->listener)
        view->listener->open_page(view->listener_data, parts[0]);
    view_changed(view);
    return true;
}

void view_activate(View *view, const char *link)
{
    if (link && (activate_on_variable(view, link) || show_on_page(view, link)))
        return;
    Request *request = move_request_of(link);
    const char *page = link_argument(link, LINK_PAGE), *flag = link_argument(link, LINK_TOGGLE);
    const char *setting = link_argument(link, LINK_SET);
    if (request) {
        view_move(view, request);
    } else if (page) {
        if (view->listener)
            view->listener->open_page(view->listener_data, page);
    } else if (flag) {
        view_set(view, flag, view_flag(view, flag) ? NULL : "1");
        view_changed(view);
    } else if (setting) {
        g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
        view_set(view, parts[0], parts[1]);
        view_changed(view);
    } else {
        view_select(view, g_strcmp0(link, view->selection) == 0 ? NULL : link);
        view_changed(view);
    }
}
