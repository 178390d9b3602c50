/* The source's own history: the values at the ends of the latest lines, how often each line has
 * run, and the command that lists every time that one did. */
#include "ui/view/trace_table.h"
#include "ui/widgets/line_notes.h"
#include "ui/window/private.h"
#include "ui/words/statements.h"

static GtkSourceView *source_of(Window *window)
{
    return GTK_SOURCE_VIEW(editor_get_text_view(window->editor));
}

static GHashTable *texts_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

/* NULL unless its lines are those of the run. */
static const char *file_of_run(Window *window)
{
    return player_get_view(window->player)->overview && !editor_is_ahead_of_run(window->editor)
               ? editor_get_shown(window->editor)
               : NULL;
}

static void update_notes(Window *window)
{
    const View *view = player_get_view(window->player);
    const FrameRecord *frame = view->statement ? view_frame(view) : NULL;
    g_autofree char *name = NULL;
    if (frame && frame->method_id == view->statement->method_id && window->find_source &&
        !link_argument(view->selection, LINK_THREAD))
        name = window->find_source(frame->class, frame->source, window->finder_data);
    /* A caller of the same method has other values. */
    const ThreadRecord *thread = view_thread(view);
    bool applies = name && text_is(file_of_run(window), name) && frame == thread->frames.items &&
                   thread->id == view->overview->thread;
    GHashTable *texts = applies ? texts_new() : NULL;
    FOR_EACH_ITEM(line, OR_EMPTY(StatementReply, applies ? view->statement : NULL)->lines)
        g_hash_table_insert(texts, GINT_TO_POINTER(line->line), line_note(line));
    line_notes_set(source_of(window), texts);
}

/* At most five characters, and the sign. */
static char *count_text(gint64 count)
{
    if (count < 100000)
        return g_strdup_printf("%d×", (int)count);
    const char *prefix = "kMGT";
    for (count /= 1000; count >= 10000 && prefix[1]; count /= 1000)
        prefix++;
    return g_strdup_printf("%d%c×", (int)count, *prefix);
}

static void update_counts(Window *window);

static void on_counts(const Message *answer, gpointer data)
{
    Window *window = data;
    const LineCountsReply *reply = answer;
    if (reply->is_partial || !file_of_run(window) ||
        !g_settings_get_boolean(window->settings, "show-line-counts")) {
        line_counts_set(source_of(window), texts_new());
        update_counts(window);
        return;
    }
    GHashTable *texts = texts_new();
    FOR_EACH_ITEM(line, reply->lines)
        g_hash_table_insert(texts, GINT_TO_POINTER(line->line), count_text(line->count));
    line_counts_set(source_of(window), texts);
}

static void update_counts(Window *window)
{
    const char *file = file_of_run(window);
    bool is_wanted = g_settings_get_boolean(window->settings, "show-line-counts");
    if (!is_wanted || !file || player_get_activity(window->player) >= ACTIVITY_RUNNING) {
        line_counts_set(source_of(window), is_wanted ? texts_new() : NULL);
        return;
    }
    player_ask_latest(window->player,
                      request_hurried(QUERY_LINE_COUNTS(&(LineCountsParams){.path = file})),
                      on_counts, window);
}

static void update(Window *window)
{
    if (!window->player || gtk_widget_in_destruction(GTK_WIDGET(window)))
        return;
    update_notes(window);
    update_counts(window);
}

static void list_arrivals(Window *window, int line)
{
    View *view = player_get_view(window->player);
    const char *file = file_of_run(window);
    if (!file) {
        window_toast(window, _("Run the program as it is now first"));
        return;
    }
    g_autofree char *title = g_strdup_printf(_("runs of line %d"), line);
    trace_table_add(view_trace_table(view),
                    &(TraceSubject){SUBJECT_LINE, .title = title, .name = file, .line = line});
    view_changed(view);
}

static void on_every_time(GSimpleAction *action, GVariant *line, gpointer data)
{
    Window *window = data;
    list_arrivals(window,
                  line ? g_variant_get_int32(line) : editor_get_cursor_line(window->editor));
}

void window_init_line_history(Window *window)
{
    static const GActionEntry actions[] = {
        {.name = "every-time", .activate = on_every_time},
        {.name = "every-time-at", .activate = on_every_time, .parameter_type = "i"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_autoptr(GAction) toggle = g_settings_create_action(window->settings, "show-line-counts");
    g_action_map_add_action(G_ACTION_MAP(window), toggle);

    g_signal_connect_swapped(window->player, "shown", G_CALLBACK(update), window);
    g_signal_connect_object(window->editor, "changed", G_CALLBACK(update), window,
                            G_CONNECT_SWAPPED);
    g_signal_connect_swapped(window->settings, "changed::show-line-counts", G_CALLBACK(update),
                             window);
}
