/*
 * From a key to the frame that shows its step, on every page, beside an empty frame: the window
 * painted again with nothing changed. Usage: bench-window [SOURCE MOMENT JAVA-ARGUMENT...]
 */
#include "app/program/paths.h"
#include "tests/support/support.h"
#include "ui/window/window.h"

enum {
    ROUNDS = 21,
    ALLOWANCE = 16,   /* milliseconds */
    REST = 30 * 1000, /* longer than a frame, so that the frame clock is never what is waited for */
};

static const char *const *subject =
    (const char *const[]){"examples/Chain/Chain.java", "Chain.java:12#7", "-Xmx16k", "Chain", NULL};
static bool painted;

static void on_painted(void)
{
    painted = true;
}

static void settle(Window *window)
{
    while (player_get_activity(window_get_player(window)) != ACTIVITY_PAUSED)
        g_main_context_iteration(NULL, TRUE);
    painted = false;
    gtk_widget_queue_draw(GTK_WIDGET(window));
    while (!painted)
        g_main_context_iteration(NULL, TRUE);
    gdk_display_sync(gdk_display_get_default());
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_millis(Window *window, const char *action)
{
    double millis[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        g_usleep(REST);
        gint64 start = g_get_monotonic_time();
        if (action)
            g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
        settle(window);
        millis[round] = (double)(g_get_monotonic_time() - start) / 1000;
    }
    qsort(millis, ROUNDS, sizeof *millis, ascending);
    return millis[ROUNDS / 2];
}

static void report(const Page *page, const char *way, double millis, double empty)
{
    printf("Key to painted frame, %s page, %s\t%.1f\tan empty frame + %d ms\t%.1f\tms\tat most 1\n",
           page->name, way, millis, ALLOWANCE, empty + ALLOWANCE);
}

static Session *start_program(void)
{
    g_autofree char *classes = test_compile(test_jdk(), subject[0], NULL);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "--jdk", test_jdk()->home, "-cp", classes, NULL);
    g_strv_builder_addv(builder, (const char **)subject + 2);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(Launch) launch = launch_parse((const char *const *)words, NULL);
    return session_new(engine, launch, SESSION_CONSOLE, NULL);
}

static void measure(GtkApplication *application)
{
    g_autoptr(GSettings) settings = g_settings_new("org.jvmscope.Jvmscope");
    g_autoptr(Session) session = start_program();
    window_set_up(application);
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    Window *window = window_new(application, settings);
    gtk_window_present(GTK_WINDOW(window));
    g_signal_connect(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint", on_painted,
                     NULL);
    window_set_session(window, session);
    player_move(window_get_player(window), request_go(subject[1]));
    settle(window);

    for (const Page *const *page = pages; *page; page++) {
        window_open_page(window, (*page)->name);
        settle(window);
        double empty = median_millis(window, NULL);
        report(*page, "forwards", median_millis(window, "step-into"), empty);
        report(*page, "back", median_millis(window, "back-into"), empty);
    }
    gtk_window_destroy(GTK_WINDOW(window));
}

int main(int argc, char **argv)
{
    if (g_strcmp0(argv[1], "inside") != 0) {
        g_autoptr(GStrvBuilder) command = g_strv_builder_new();
        g_strv_builder_add_many(command, "xvfb-run", "-a", "-s", "-noreset -screen 0 1600x900x24",
                                argv[0], "inside", NULL);
        g_strv_builder_addv(command, (const char **)argv + 1);
        g_auto(GStrv) words = g_strv_builder_end(command);
        return execvp(words[0], words);
    }
    if (argc > 4)
        subject = (const char *const *)argv + 2;
    argc = 1; /* the rest is not for the test framework */
    g_autofree char *schemas = paths_locate(PATH_SCHEMAS);
    g_setenv("GSETTINGS_SCHEMA_DIR", schemas, TRUE);
    g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
    g_setenv("GSK_RENDERER", "cairo", TRUE);
    g_setenv("GTK_A11Y", "none", TRUE);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    g_unsetenv("WAYLAND_DISPLAY");
    test_init(&argc, &argv);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    g_autoptr(AdwApplication) application =
        adw_application_new("org.jvmscope.Jvmscope", G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "activate", G_CALLBACK(measure), NULL);
    return g_application_run(G_APPLICATION(application), 1, argv);
}
