/* An empty GTK window of jvmscope's size. Prints the clock when its first frame is on screen. */
#include <gtk/gtk.h>

static void on_painted(void)
{
    gdk_display_sync(gdk_display_get_default());
    g_print("picture\t%.1f\n", (double)g_get_monotonic_time() / 1000);
    exit(EXIT_SUCCESS);
}

int main(void)
{
    gtk_init();
    GtkWidget *window = gtk_window_new();
    gtk_window_set_default_size(GTK_WINDOW(window), 1600, 900);
    gtk_window_present(GTK_WINDOW(window));
    g_signal_connect_after(gtk_widget_get_frame_clock(window), "after-paint", on_painted, NULL);
    for (;;)
        g_main_context_iteration(NULL, TRUE);
}
