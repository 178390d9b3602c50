/* From a key to the frame that shows its step, on every page. */
#include "app/program/paths.h"
#include "tests/support/support.h"
#include "ui/window/window.h"

enum {
    ROUNDS = 41,

    REST = 30 * 1000, /* longer than a frame, so that the frame clock is never what is waited for */
};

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
        g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
        settle(window);
        millis[round] = (double)(g_get_monotonic_time() - start) / 1000;
    }
    qsort(millis, ROUNDS, sizeof *millis, ascending);
    return millis[ROUNDS / 2];
}

static Session *start_chain(void)
{
    g_autofree char *classes = test_compile(test_jdk(), "examples/Chain/Chain.java", NULL);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(Launch) launch =
        launch_parse(WORDS("--jdk", test_jdk()->home, "-Xmx16k", "-cp", classes, "Chain"), NULL);
    return session_new(engine, launch, SESSION_CONSOLE, NULL);
}

static void measure(GtkApplication *application)
{
    g_autoptr(GSettings) settings = g_settings_new("org.jvmscope.Jvmscope");
    g_autoptr(Session) session = start_chain();
    window_set_up(application);
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    Window *window = window_new(application, settings);
    gtk_window_present(GTK_WINDOW(window));
    g_signal_connect(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint", on_painted,
                     NULL);
    window_set_session(window, session);
    player_move(window_get_player(window), request_go("Chain.java:12#7"));
    settle(window);

    for (const Page *const *page = pages; *page; page++) {
        window_open_page(window, (*page)->name);
        settle(window);
        double forwards = median_millis(window, "step-into"),
               back = median_millis(window, "back-into");
        printf("Key to painted frame, %s page, forwards\t%.1f\tone frame\t16.7\tms\tat most 1\n",
               (*page)->name, forwards);
        printf("Key to painted frame, %s page, back\t%.1f\tone frame\t16.7\tms\tat most 1\n",
               (*page)->name, back);
    }
    gtk_window_destroy(GTK_WINDOW(window));
}

int main(int argc, char **argv)
{
    if (argc == 1)
        return execlp("xvfb-run", "xvfb-run", "-a", "-s", "-noreset -screen 0 1600x900x24", argv[0],
                      "inside", NULL);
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
