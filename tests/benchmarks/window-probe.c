/*
 * The application itself, with a script in place of its user, for bench_window.py.
 * Usage: window-probe SCRIPT MOMENT [JVMSCOPE-ARGUMENT...]
 *
 * Each line of output is a name and one sample in milliseconds. A time ends when the display has
 * taken the frame that shows the result.
 */
#include "app/application.h"
#include "app/commands/commands.h"
#include "ui/pages/sentence.h"
#include "ui/view/staging.h"
#include "ui/window/window.h"

enum {
    STEPS = 9,
    LINES_IN = 60, /* where stepping starts if no moment is named */
    STEPS_AT_STOP = 5,
    READING = 250, /* the least time that anyone looks at a stop */
    PAUSES = 9,
    EDITS = 9,
    KEY_INTERVAL = 33, /* of a key that is held down */
};

static Window *window;
static Player *player;
static const char *moment;
static bool painted;

static double now(void)
{
    return (double)g_get_monotonic_time() / 1000;
}

static void report(const char *name, const char *detail, double millis)
{
    g_print("%s%s\t%.1f\n", name, detail, millis);
}

static gboolean raise_flag(gpointer flag)
{
    *(bool *)flag = true;
    return G_SOURCE_REMOVE;
}

static void await(const bool *flag)
{
    while (!*flag)
        g_main_context_iteration(NULL, TRUE);
}

static void rest(guint millis)
{
    bool is_over = false;
    g_timeout_add(millis, raise_flag, &is_over);
    await(&is_over);
}

static void await_frame(void)
{
    painted = false;
    gtk_widget_queue_draw(GTK_WIDGET(window));
    await(&painted);
    gdk_display_sync(gdk_display_get_default());
}

static void await_answer(void)
{
    while (player_get_activity(player) != ACTIVITY_PAUSED || !player_get_view(player)->overview)
        g_main_context_iteration(NULL, TRUE);
}

static void await_picture(void)
{
    await_answer();
    await_frame();
}

static void press(const char *action)
{
    g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
}

/* With no action, an empty frame. */
static double time_action(const char *action)
{
    double start = now();
    if (action)
        press(action);
    await_picture();
    return now() - start;
}

static void go_to_moment(void)
{
    await_picture();
    if (*moment)
        player_move(player, request_go(moment));
    for (int i = 0; i < LINES_IN && !*moment; i++) {
        player_move(player, request_move(GRANULARITY_LINE, MOVE_INTO, MOVE_FORWARD));
        while (player_get_activity(player) != ACTIVITY_PAUSED)
            g_main_context_iteration(NULL, TRUE);
    }
    await_picture();
}

static void time_keys(const char *name, const char *detail, const char *action)
{
    for (int i = 0; i < STEPS; i++) {
        rest(KEY_INTERVAL);
        g_assert_false(player_get_view(player)->overview->ended);
        report(name, detail, time_action(action));
    }
}

static void time_view(const char *name, const char *page, const char *selection)
{
    window_open_page(window, page);
    view_apply_selector(player_get_view(player), selection, NULL);
    view_changed(player_get_view(player));
    await_picture();
    time_keys(name, ", forwards", "step-into");
    time_keys(name, ", back", "back-into");
}

static void play_steps(void)
{
    go_to_moment();
    time_keys("empty", "", NULL);
    for (const Page *const *page = pages; *page; page++)
        time_view((*page)->name, (*page)->name, NULL);
    time_view("heap charts", "heap", "?heap.tab=charts");
    time_view("heap census, an object selected", "heap", "local:kept?heap.tab=census");
}

static void play_objects(void)
{
    go_to_moment();
    time_keys("empty", "", NULL);
    time_view("objects", "objects", NULL);
}

/* The tabs and panes that play_steps() leaves closed. */
static void play_tabs(void)
{
    static const struct {
        const char *page, *setting;
        const char *values[9];
    } groups[] = {
        {"threads", SETTING_THREADS_TAB, {"memory", "locks", "concurrent", "safepoint"}},
        {"heap", SETTING_HEAP_TAB, {"log", "costs", "cards", "tlabs", "workers"}},
        {"threads", SETTING_TOOL, {"jstack-l", "jstat-gcutil", "jmap-histo-live"}},
        {"objects", SETTING_OBJECTS_CALLS, {"1"}},
        {"objects", SETTING_REAL_FIELDS, {"1"}},
    };
    go_to_moment();
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++) {
        for (const char *const *value = groups[i].values; *value; value++) {
            g_autofree char *selector = g_strconcat("?", groups[i].setting, "=", *value, NULL);
            time_view(selector + 1, groups[i].page, selector);
        }
    }
}

/* At each stop of a lesson, on its own page, as a lecturer goes back to show something again. */
static void play_stops(void)
{
    await_picture();
    time_keys("empty", "", NULL);
    while (g_action_group_get_action_enabled(G_ACTION_GROUP(window), "next-stop")) {
        report("stop", "", time_action("next-stop"));
        rest(READING);
        for (int i = 0; i < STEPS_AT_STOP; i++) {
            double start = now();
            press("back-into");
            await_answer();
            report("answer", "", now() - start);
            await_frame();
            report("back", "", now() - start);
            rest(KEY_INTERVAL);
        }
    }
}

static void play_run(void)
{
    await_picture();
    report("run", "", time_action("run"));
    g_autofree char *sentence = explain_moment(player_get_view(player));
    g_printerr("%s\n", sentence);
}

static void play_pauses(void)
{
    await_picture();
    for (int i = 0; i < PAUSES; i++) {
        window_open_page(window, pages[i % 6]->name);
        await_picture();
        press("run");
        rest(400 + 37 * i);
        g_assert_cmpint(player_get_activity(player), ==, ACTIVITY_RUNNING);
        report("pause", "", time_action("play"));
    }
}

static void edit(void)
{
    Editor *editor = window_get_editor(window);
    g_autofree char *path = g_strdup(editor_get_shown(editor));
    g_autofree char *text = editor_get_text(editor, path);
    g_autofree char *edited = g_strdup_printf("%sclass Edit%u {}\n", text, g_random_int());
    editor_edit(editor, path, edited);
}

static void play_edits(void)
{
    await_picture();
    for (int i = 0; i < EDITS; i++) {
        edit();
        rest(i == 0 ? 2000 : 200); /* typing takes a while, in which the compiler warms up */
        report("edit", "", time_action("restart"));
    }
}

/* Goes through a lesson, edits and runs it, and steps both ways. Then it waits to be measured. */
static void play_lesson(void)
{
    await_picture();
    while (g_action_group_get_action_enabled(G_ACTION_GROUP(window), "next-stop"))
        time_action("next-stop");
    edit();
    time_action("restart");
    for (int i = 0; i < 2 * STEPS; i++)
        time_action(i < STEPS ? "step-into" : "back-into");
    report("resting", "", now());
    await(&(bool){false});
}

static void play_launch(void)
{
    await_picture();
    report("picture", "", now());
}

static int count_covers(GtkWidget *widget, bool drawn)
{
    int count =
        GTK_IS_PICTURE(widget) && (gtk_picture_get_paintable(GTK_PICTURE(widget)) != NULL) == drawn;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count += count_covers(child, drawn);
    return count;
}

static void play_gallery(void)
{
    GtkWidget *gallery = GTK_WIDGET(window_get_gallery(window));
    while (count_covers(gallery, true) == 0)
        g_main_context_iteration(NULL, TRUE);
    await_frame();
    report("picture", "", now());
    while (count_covers(gallery, false) > 0)
        rest(KEY_INTERVAL);
    report("all", "", now());
}

static gboolean play(gpointer name)
{
    static const struct {
        const char *name;
        void (*play)(void);
    } scripts[] = {
        {"steps", play_steps},     {"objects", play_objects}, {"pauses", play_pauses},
        {"edits", play_edits},     {"lesson", play_lesson},   {"launch", play_launch},
        {"gallery", play_gallery}, {"stops", play_stops},     {"run", play_run},
        {"tabs", play_tabs},
    };
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    window = JVMSCOPE_WINDOW(gtk_application_get_windows(application)->data);
    player = window_get_player(window);
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    g_signal_connect_swapped(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint",
                             G_CALLBACK(raise_flag), &painted);
    for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++)
        if (g_str_equal(scripts[i].name, name))
            scripts[i].play();
    exit(EXIT_SUCCESS);
}

int main(int argc, char **argv)
{
    g_return_val_if_fail(argc >= 3, EXIT_FAILURE);
    command_set_up_language();
    g_idle_add_full(G_PRIORITY_HIGH, play, argv[1], NULL);
    moment = argv[2];
    argv[2] = argv[0];
    return application_run(argc - 2, argv + 2);
}
