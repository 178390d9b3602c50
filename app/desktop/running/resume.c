#include "app/desktop/running/resume.h"

#include "app/desktop/running/line_tables.h"

typedef struct {
    bool has_asked_arrival; /* in this run */
    gint64 arrival;         /* how often the old run had come to its line */
    GPtrArray *input;       /* the lines that were typed into it */
    bool has_line;          /* it was paused; otherwise it had ended or was waiting for input */
    bool is_due, is_accepted;
} Resume;

static Resume *resume_of(WindowContext *context)
{
    return g_object_get_data(G_OBJECT(context), "resume");
}

static bool is_paused_under_way(Player *player)
{
    const Overview *overview = player_get_view(player)->overview;
    return player_get_activity(player) == ACTIVITY_PAUSED && overview && !overview->ended &&
           (overview->ran || overview->event);
}

/* A name such as "Main.java:12#3". */
static void on_moment_named(const Message *reply, gpointer context)
{
    const char *count = strrchr(((const MomentName *)reply)->moment, '#');
    resume_of(context)->arrival = count ? g_ascii_strtoll(count + 1, NULL, 10) : 1;
}

/* Counting needs the old run and takes a replay, so it starts with the first keystroke. */
static void on_editor_changed(WindowContext *context)
{
    Resume *resume = resume_of(context);
    if (resume->has_asked_arrival || context->lesson || !editor_is_ahead_of_run(context->editor) ||
        !is_paused_under_way(context->player))
        return;
    resume->has_asked_arrival = true;
    resume->arrival = 1;
    player_ask(context->player, request_name_moment(), on_moment_named, context);
}

/* Nothing, if the beginning has been dropped from the console: the rest would be misread. */
void resume_list_input(Session *session, GPtrArray *lines)
{
    g_ptr_array_set_size(lines, 0);
    g_autoptr(ConsoleText) console = session_get_console(session, 0);
    FOR_EACH_ITEM(chunk, console->chunks)
        if (chunk->stream == CONSOLE_IN && console->first == 0 && session_takes_input(session))
            g_ptr_array_add(lines, g_strdup(chunk->text));
}

/* Without a run, as after a compile error, the last one's notes still hold. */
void resume_note_run(WindowContext *context)
{
    Resume *resume = resume_of(context);
    Session *session = player_get_session(context->player);
    window_withdraw_offer(context->window);
    window_enable_action(context->window, "resume", false);
    if (!session || resume->is_accepted)
        return;
    resume->is_due = editor_is_ahead_of_run(context->editor) && !context->lesson;
    resume->has_line = resume->has_asked_arrival;
    resume->has_asked_arrival = false;
    if (resume->is_due) {
        resume_list_input(session, resume->input);
        editor_pin_position(context->editor);
    }
}

void resume_prepare_launch(WindowContext *context, Launch *launch)
{
    const Resume *resume = resume_of(context);
    if (!resume->is_accepted || resume->input->len == 0)
        return;
    g_autofree ScriptEntry *entries = g_new(ScriptEntry, resume->input->len);
    for (guint i = 0; i < resume->input->len; i++)
        entries[i] = (ScriptEntry){.verb = "type", .text = resume->input->pdata[i]};
    UserScript script = {.entries = {.items = entries, .count = resume->input->len}};
    g_autoptr(UserScript) copy = MESSAGE_COPY(UserScript, &script);
    MESSAGE_REPLACE(&launch->script, copy);
}

/* Its source is NULL if there is no line to return to. */
static Breakpoint find_line(WindowContext *context)
{
    int line;
    const char *name = editor_get_pinned_position(context->editor, &line);
    if (!name || !resume_of(context)->has_line)
        return (Breakpoint){0};
    line = line_tables_find_code(line_breakpoint(name, line).source, line, context);
    return line ? line_breakpoint(name, line) : (Breakpoint){0};
}

static void offer(WindowContext *context, Breakpoint place, bool has_input)
{
    int line = (int)place.line;
    g_autofree char *text =
        !place.source ? g_strdup(_("Repeat what you typed?"))
        : has_input   ? g_strdup_printf(_("Repeat what you typed, and return to line %d?"), line)
                      : g_strdup_printf(_("Return to line %d?"), line);
    window_enable_action(context->window, "resume", true);
    window_offer(context->window, text, _("Resume (Ctrl+Alt+R)"), "win.resume");
}

void resume_offer_or_go(WindowContext *context)
{
    Resume *resume = resume_of(context);
    Breakpoint place = resume->is_due || resume->is_accepted ? find_line(context) : (Breakpoint){0};
    if (resume->is_accepted && place.source) {
        g_autofree char *moment = g_strdup_printf("%s:%d#%" G_GINT64_FORMAT, place.source,
                                                  (int)place.line, resume->arrival);
        player_move(context->player, request_go(moment));
    } else if (resume->is_accepted) {
        player_move(context->player, request_move(GRANULARITY_LINE, MOVE_RUN, MOVE_FORWARD));
    } else if (resume->is_due && (place.source || resume->input->len > 0)) {
        offer(context, place, resume->input->len > 0);
    }
    resume->is_accepted = resume->is_due = resume->has_asked_arrival = false;
}

void resume_forget(WindowContext *context)
{
    Resume *resume = resume_of(context);
    resume->is_accepted = resume->is_due = resume->has_asked_arrival = false;
    window_withdraw_offer(context->window);
    window_enable_action(context->window, "resume", false);
}

/* Input is repeated by a launch's script, so this takes one more restart. */
static void on_resume(GSimpleAction *action, GVariant *unused, gpointer context)
{
    resume_of(context)->is_accepted = true;
    context_request_restart(context);
}

static void resume_free(gpointer data)
{
    g_autofree Resume *resume = data;
    g_ptr_array_unref(resume->input);
}

void resume_init(WindowContext *context)
{
    Resume *resume = g_new0(Resume, 1);
    resume->input = g_ptr_array_new_with_free_func(g_free);
    g_object_set_data_full(G_OBJECT(context), "resume", resume, resume_free);
    context_add_actions(context, &(GActionEntry){.name = "resume", .activate = on_resume}, 1);
    window_enable_action(context->window, "resume", false);
    g_signal_connect_object(context->editor, "changed", G_CALLBACK(on_editor_changed), context,
                            G_CONNECT_SWAPPED);
}
