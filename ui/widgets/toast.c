#include "ui/widgets/toast.h"

#define ANIMATIONS "gtk-enable-animations"

/* An animation reads the setting only as it starts, and no widget has a setting of its own. */
static int suspensions;
static gboolean were_enabled;

static void suspend_animations(void)
{
    if (suspensions++ > 0)
        return;
    g_object_get(gtk_settings_get_default(), ANIMATIONS, &were_enabled, NULL);
    if (were_enabled)
        g_object_set(gtk_settings_get_default(), ANIMATIONS, FALSE, NULL);
}

static void resume_animations(void)
{
    if (--suspensions == 0 && were_enabled)
        gtk_settings_reset_property(gtk_settings_get_default(), ANIMATIONS);
}

void toast_show(gpointer host, AdwToast *toast)
{
    /* Between these two, the host hides the toast and shows the next one. */
    g_signal_connect(toast, "dismissed", suspend_animations, NULL);
    g_signal_connect_after(toast, "dismissed", resume_animations, NULL);
    suspend_animations();
    if (ADW_IS_PREFERENCES_WINDOW(host))
        adw_preferences_window_add_toast(host, toast);
    else
        adw_toast_overlay_add_toast(host, toast);
    resume_animations();
}
