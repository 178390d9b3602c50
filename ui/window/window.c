#include "ui/window/private.h"

#include "engine/session/process/excerpt.h"
#include "ui/pages/heap/log_tab.h"
#include "ui/pages/listing.h"
#include "ui/pages/sentence.h"
#include "ui/pages/timeline.h"
#include "ui/signals.h"
#include "ui/widgets/access.h"
#include "ui/widgets/line_notes.h"
#include "ui/widgets/toast.h"
#include "ui/words/names.h"
#include "ui/words/terminal.h"

enum {
    OFFER_SECONDS = 12,
    WARNING_SECONDS = 60,
    SELECTION_DURATION = 120,
    HURRIED = 150 * 1000, /* moves that come faster than this are not animated */
};

G_DEFINE_FINAL_TYPE(Window, window, ADW_TYPE_APPLICATION_WINDOW)

static void say(Window *window, const char *text)
{
    g_autofree char *valid = text_excerpt(text);
    if (g_str_equal(valid, gtk_label_get_text(window->sentence)))
        return;
    gtk_label_set_text(window->sentence, valid);
    /* Setting a tooltip asks the display where the pointer is, even if nothing changes. */
    const char *tip = strlen(valid) > 160 ? valid : NULL;
    if (g_strcmp0(tip, gtk_widget_get_tooltip_text(GTK_WIDGET(window->sentence))) != 0)
        gtk_widget_set_tooltip_text(GTK_WIDGET(window->sentence), tip);
    gtk_accessible_update_property(GTK_ACCESSIBLE(window->sentence),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, _("What just happened"),
                                   -1);
}

static void update_sentence(Window *window)
{
    Activity activity = player_get_activity(window->player);
    if (activity == ACTIVITY_STALLED)
        say(window, _("One step is taking long, such as a native method or a large collection. "
                      "The machine can pause only when it ends. Ctrl+R restarts the program now."));
    if (activity == ACTIVITY_STALLED || window->is_working)
        return;
    g_autofree char *sentence = explain_moment(player_get_view(window->player));
    say(window, activity == ACTIVITY_READING
                    ? _("The program is waiting for input. Type a line in the console.")
                : activity == ACTIVITY_RUNNING ? _("Running at full speed. Press F5 to pause.")
                                               : sentence);
}

static void update_console(Window *window)
{
    const Overview *overview = OR_EMPTY(Overview, player_get_view(window->player)->overview);
    Activity activity = player_get_activity(window->player);
    gint64 step = overview->step;
    /* A flood of output outruns the pictures. */
    bool is_flood = activity == ACTIVITY_RUNNING && console_pane_has_lost(window->console, step);
    bool shows_all = is_flood || activity >= ACTIVITY_READING || overview->ended || overview->fault;
    console_pane_show_until(window->console, shows_all ? G_MAXINT64 : step);
    if (activity == ACTIVITY_READING && !window->was_reading)
        window_enlarge_console(window, console_pane_get_wanted_height(window->console));
    if (overview->ended && !window->had_ended &&
        gtk_widget_get_visible(GTK_WIDGET(window->console)))
        window_show_pane(window, "console");
    window->had_ended = overview->ended;
    window->was_reading = activity == ACTIVITY_READING;
    console_pane_set_waiting(window->console, window->was_reading);
}

static void on_activity(Window *window)
{
    Activity activity = player_get_activity(window->player);
    bool is_busy =
        window->is_working ||
        (activity != ACTIVITY_NONE && activity != ACTIVITY_PAUSED && activity != ACTIVITY_READING);
    gtk_accessible_update_state(GTK_ACCESSIBLE(window), GTK_ACCESSIBLE_STATE_BUSY, is_busy, -1);
    gtk_widget_set_visible(GTK_WIDGET(window->spinner), window->is_working ||
                                                            activity == ACTIVITY_RUNNING ||
                                                            activity == ACTIVITY_STALLED);
    window_update_transport(window);
    if (activity != ACTIVITY_STEPPING && activity != ACTIVITY_NONE) {
        update_sentence(window);
        update_console(window);
    }
}

/* Anything but a move or the choice of another frame leaves the editor where the user has put it.
 */
static void update_source(Window *window, const View *view, bool moved)
{
    const FrameRecord *frame = view_frame(view);
    g_autofree char *place = frame ? g_strdup_printf("%s:%d:%d", frame->class, (int)frame->line,
                                                     listing_marked_line(view))
                                   : g_strdup("");
    if (!moved && g_strcmp0(place, window->shown_place) == 0)
        return;
    g_free(window->shown_place);
    window->shown_place = g_steal_pointer(&place);
    g_autofree char *name = NULL;
    if (frame && window->find_source)
        name = window->find_source(frame->class, frame->source, window->finder_data);
    editor_set_position(window->editor, name, (int)(frame ? frame->line : 0),
                        listing_marked_line(view));
}

static void update_labels(Window *window, const View *view)
{
    const HeapRecord *heap = &OR_EMPTY(Overview, view->overview)->heap;
    /* As in HotSpot, the maximum leaves out an empty survivor space, which -Xmx counts. */
    gint64 total = 0;
    FOR_EACH_ITEM(space, heap->spaces)
        total += space->capacity;
    g_autofree char *size = format_size(MAX(heap->max, total));
    g_autofree char *machine = g_strdup_printf("%s · %s", collector_title(heap->collector), size);
    gtk_label_set_text(window->machine, view->overview ? machine : _("Run Options"));

    g_autofree char *step = format_count(view_moment(view).step);
    g_autofree char *event = g_strdup_printf(".%d", (int)view_moment(view).substep);
    g_autofree char *moment = g_strconcat(step, g_str_equal(event, ".0") ? "" : event, NULL);
    g_autofree char *text = g_strdup_printf(_("step %s"), moment);
    gtk_label_set_text(window->step, view->overview ? text : "");
}

static void on_shown(Window *window, gboolean moved)
{
    View *view = player_get_view(window->player);
    gint64 now = g_get_monotonic_time();
    int duration = !moved                             ? SELECTION_DURATION
                   : now - window->shown_at < HURRIED ? 0
                                                      : window_move_duration(window);
    window_update_breakpoints(window);
    if (!view->overview)
        return;
    if (moved)
        window->shown_at = now;
    if (window->is_running_again && player_get_activity(window->player) < ACTIVITY_RUNNING) {
        console_pane_set_session(window->console, player_get_session(window->player));
        window->is_running_again = false;
    }
    window->is_working = false;
    gtk_stack_set_visible_child_name(window->page_stack, "picture");
    canvas_set_page(window->canvas, player_get_page(window->player), view);
    canvas_update(window->canvas, duration);
    canvas_update(window->listing, 0);
    canvas_update(window->timeline, 0);
    update_source(window, view, moved);
    update_labels(window, view);
    update_sentence(window);
    update_console(window);
}

static void on_failed(Window *window, const GError *error)
{
    bool can_inspect = g_action_group_get_action_enabled(G_ACTION_GROUP(window), "inspect");
    if (g_error_matches(error, SESSION_ERROR, SESSION_ERROR_LAUNCH))
        window_show_problem(window, _("The Program Did Not Start"), error->message,
                            can_inspect ? _("_Inspect the Classes") : _("Run _Options…"),
                            can_inspect ? "win.inspect" : "win.run-options");
    else if (g_error_matches(error, SESSION_ERROR, SESSION_ERROR_ENGINE))
        window_show_problem(window, _("The Machine Stopped Unexpectedly"), error->message,
                            _("_Run Again"), "win.restart");
    else
        window_toast(window, error->message);
    /* A lesson's first stop may never be reached; the run can still be stepped from its start. */
    if (window->is_working && player_get_session(window->player) &&
        g_error_matches(error, SESSION_ERROR, SESSION_ERROR_NOT_REACHED))
        player_move(window->player, request_go_to_step(0, 0));
}

/* A line of the collector's log is also explained, at the end of its pause, or else once the
 * bytecode in which it was printed is over. */
static void on_output_chosen(Window *window, const TerminalSpan *span)
{
    if (!span->log.entry) {
        player_visit(window->player, request_go_to_step(span->step, 0), NULL);
        return;
    }
    g_autofree char *pause_end = g_strdup_printf("gc.end#%" G_GINT64_FORMAT, span->log.collection);
    g_autofree char *selector = log_tab_selector(&span->log);
    window_open_page(window, "heap");
    player_visit(window->player,
                 span->log.collection ? request_go(pause_end)
                                      : request_go_to_step(span->step + 1, 0),
                 selector);
}

void window_set_session(Window *window, Session *session)
{
    player_set_session(window->player, session);
    console_pane_set_session(window->console, session);
    console_pane_set_waiting(window->console, false);
    editor_set_position(window->editor, NULL, 0, 0);
    g_clear_pointer(&window->shown_place, g_free);
}

static void clear_pictures(Window *window)
{
    update_labels(window, player_get_view(window->player));
    canvas_update(window->canvas, 0);
    canvas_update(window->values, 0);
    line_notes_set(GTK_SOURCE_VIEW(editor_get_text_view(window->editor)), NULL);
    canvas_update(window->listing, 0);
    canvas_update(window->timeline, 0);
}

void window_clear(Window *window)
{
    gtk_stack_set_visible_child_name(window->page_stack, "picture");
    window_open_page(window, overview_page.name);
    window_update_breakpoints(window);
    window_restore_console(window);
    clear_pictures(window);
}

void window_show_work(Window *window, const char *text)
{
    window->is_working = true;
    say(window, text);
    on_activity(window);
}

void window_end_work(Window *window)
{
    window->is_working = false;
    on_activity(window);
}

void window_show_problem(Window *window, const char *title, const char *text, const char *button,
                         const char *action)
{
    g_autofree char *valid = text_excerpt(text);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    adw_status_page_set_title(window->problem, title);
    adw_status_page_set_description(window->problem, markup);
    gtk_widget_set_visible(GTK_WIDGET(window->problem_button), button != NULL);
    gtk_button_set_label(window->problem_button, button ? button : "");
    access_name_controls(GTK_WIDGET(window->problem_button));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(window->problem_button), action);
    gtk_stack_set_visible_child_name(window->page_stack, "problem");
    say(window, valid);
    window->is_working = false;
    window_set_session(window, NULL);
    clear_pictures(window);
}

static AdwToast *toast_of(const char *text)
{
    g_autofree char *valid = text_excerpt(text);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    return adw_toast_new(markup);
}

void window_toast(Window *window, const char *text)
{
    toast_show(window->toasts, toast_of(text));
}

void window_warn(Window *window, const char *text)
{
    AdwToast *toast = toast_of(text);
    g_object_set(toast, "priority", ADW_TOAST_PRIORITY_HIGH, "timeout", WARNING_SECONDS, NULL);
    toast_show(window->toasts, toast);
}

void window_withdraw_offer(Window *window)
{
    g_autoptr(AdwToast) offer = g_steal_pointer(&window->offer);
    if (offer) {
        g_signal_handlers_disconnect_by_data(offer, window);
        adw_toast_dismiss(offer);
    }
}

static void on_offer_dismissed(Window *window)
{
    g_clear_object(&window->offer);
}

void window_offer(Window *window, const char *text, const char *button, const char *action)
{
    window_withdraw_offer(window);
    window->offer = toast_of(text);
    g_object_set(window->offer, "button-label", button, "action-name", action, "timeout",
                 OFFER_SECONDS, NULL);
    g_signal_connect_swapped(window->offer, "dismissed", G_CALLBACK(on_offer_dismissed), window);
    toast_show(window->toasts, g_object_ref(window->offer));
}

void window_set_subject(Window *window, const char *name, bool modified)
{
    g_autofree char *valid = text_excerpt(name);
    g_autofree char *subject = g_strconcat(modified ? "• " : "", valid, NULL);
    g_autofree char *title = g_strconcat(subject, " – jvmscope", NULL);
    gtk_label_set_text(window->subject, subject);
    gtk_window_set_title(GTK_WINDOW(window), title);
}

void window_enable_action(Window *window, const char *name, bool enabled)
{
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), name)), enabled);
}

void window_set_finders(Window *window, SourceFinder find_source, CodeFinder find_code,
                        gpointer data)
{
    window->find_source = find_source;
    window->find_code = find_code;
    window->finder_data = data;
}

Player *window_get_player(Window *window)
{
    return window->player;
}

Editor *window_get_editor(Window *window)
{
    return window->editor;
}

Gallery *window_get_gallery(Window *window)
{
    return window->gallery;
}

GMenu *window_get_recent_menu(Window *window)
{
    return window->recent_menu;
}

static GtkWidget *popover_with_focus(Window *window)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
    return focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) : NULL;
}

static gboolean rescue_focus(gpointer data)
{
    Window *window = data;
    GtkWidget *popover = popover_with_focus(window);
    if (popover && !gtk_widget_get_mapped(popover))
        gtk_widget_grab_focus(GTK_WIDGET(window->canvas));
    window->focus_check = 0;
    return G_SOURCE_REMOVE;
}

/* A menu that closes from a submenu keeps the focus, and then no key works. */
static void on_focus_moved(Window *window)
{
    if (!window->focus_check && popover_with_focus(window))
        window->focus_check = g_idle_add_full(G_PRIORITY_HIGH, rescue_focus, window, NULL);
}

static void window_dispose(GObject *object)
{
    Window *window = JVMSCOPE_WINDOW(object);
    if (window->player) {
        window_withdraw_offer(window);
        g_signal_handlers_disconnect_by_data(window->player, window);
        g_signal_handlers_disconnect_by_data(window->settings, window);
        canvas_set_page(window->canvas, NULL, NULL);
        canvas_set_page(window->listing, NULL, NULL);
        canvas_set_page(window->values, NULL, NULL);
        canvas_set_page(window->timeline, NULL, NULL);
        player_set_session(window->player, NULL);
        gtk_style_context_remove_provider_for_display(gdk_display_get_default(),
                                                      GTK_STYLE_PROVIDER(window->zoom_style));
    }
    G_OBJECT_CLASS(window_parent_class)->dispose(object);
    g_clear_handle_id(&window->focus_check, g_source_remove);
    g_clear_pointer(&window->shown_place, g_free);
    g_clear_object(&window->player);
    g_clear_object(&window->settings);
    g_clear_object(&window->zoom_style);
}

static void window_class_init(WindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = window_dispose;
    declare_signal(class, "expects-expression", G_TYPE_NONE);
    g_type_ensure(CANVAS_TYPE);
    g_type_ensure(CONSOLE_PANE_TYPE);
    g_type_ensure(EDITOR_TYPE);
    g_type_ensure(GALLERY_TYPE);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/jvmscope/Jvmscope/window.ui");

#define CHILD(name)                   \
    {                                 \
#name, offsetof(Window, name) \
    }
    static const struct {
        const char *name;
        gssize offset;
    } children[] = {
        CHILD(toasts),          CHILD(header),       CHILD(content),     CHILD(side),
        CHILD(lower_side),      CHILD(listing_pane), CHILD(lesson_bar),  CHILD(transport),
        CHILD(columns),         CHILD(side_panes),   CHILD(lower_panes), CHILD(switcher),
        CHILD(screens),         CHILD(page_stack),   CHILD(toolbars),    CHILD(captions),
        CHILD(subject),         CHILD(machine),      CHILD(sentence),    CHILD(step),
        CHILD(lesson_title),    CHILD(stop_number),  CHILD(play),        CHILD(problem_button),
        CHILD(spinner),         CHILD(grain),        CHILD(speed),       CHILD(breakpoint_list),
        CHILD(exception_entry), CHILD(recent_menu),  CHILD(event_menu),  CHILD(break_menu),
        CHILD(problem),         CHILD(editor),       CHILD(console),     CHILD(canvas),
        CHILD(listing),         CHILD(timeline),     CHILD(gallery),     CHILD(page_title),
        CHILD(page_label),      CHILD(toolbar_row),  CHILD(tabs),
    };
#undef CHILD
    for (guint i = 0; i < G_N_ELEMENTS(children); i++)
        gtk_widget_class_bind_template_child_full(widget_class, children[i].name, FALSE,
                                                  children[i].offset);
}

static void window_init(Window *window)
{
    gtk_widget_init_template(GTK_WIDGET(window));
    window->player = player_new();
    View *view = player_get_view(window->player);
    canvas_set_page(window->canvas, &overview_page, view);
    canvas_set_page(window->listing, &listing_page, view);
    canvas_set_page(window->timeline, &timeline_page, view);
    g_signal_connect_swapped(window->player, "shown", G_CALLBACK(on_shown), window);
    g_signal_connect_swapped(window->player, "activity", G_CALLBACK(on_activity), window);
    g_signal_connect_swapped(window->player, "failed", G_CALLBACK(on_failed), window);
    g_signal_connect_swapped(window->player, "page", G_CALLBACK(window_open_page), window);
    g_signal_connect(window, "notify::focus-widget", G_CALLBACK(on_focus_moved), NULL);
    g_signal_connect_swapped(window->console, "chosen", G_CALLBACK(on_output_chosen), window);
}

Window *window_new(GtkApplication *application, GSettings *settings)
{
    Window *window = g_object_new(WINDOW_TYPE, "application", application, NULL);
    window->settings = g_object_ref(settings);
    if (!gdk_display_is_composited(gdk_display_get_default()))
        gtk_widget_add_css_class(GTK_WIDGET(window), "uncomposited");
    window_init_transport(window);
    window_init_breakpoints(window);
    window_init_layout(window);
    window_init_values_pane(window);
    window_init_tools(window);
    window_init_presenting(window);
    window_init_pictures(window);
    window_init_line_history(window);
    window_init_race_notice(window);
    window_init_watches(window);
    window_init_hover(window);
    window_init_source_menu(window);
    window_init_finding(window);
    window_update_transport(window);
    gtk_widget_grab_focus(GTK_WIDGET(window->canvas));
    return window;
}
