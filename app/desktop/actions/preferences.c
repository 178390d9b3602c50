#include "app/desktop/actions/preferences.h"

#include "app/commands/commands.h"
#include "app/desktop/dialogs/form.h"
#include "app/desktop/running/runner.h"
#include "ui/widgets/chooser.h"
#include "ui/widgets/toast.h"

#include <locale.h>

/* A value for LANGUAGE. In a container or under WSL, LANG often names a locale that is absent. */
static const char *systems_language(void)
{
    const char *wanted = g_get_language_names()[0];
    bool is_absent = g_str_equal(setlocale(LC_MESSAGES, NULL), "C") && wanted[0] != 'C';
    return g_getenv("LANGUAGE") ?: is_absent ? wanted : "";
}

void preferences_apply_language(GSettings *settings)
{
    static const char *systems;
    if (!systems)
        systems = g_intern_string(systems_language());
    const char *const languages[] = {systems, "en", "zh_CN"};
    const char *language = languages[g_settings_get_uint(settings, "language")];

    command_leave_c_locale();
    if (*language)
        g_setenv("LANGUAGE", language, TRUE);
    else
        g_unsetenv("LANGUAGE");
    /* This makes gettext forget the translations that it has looked up. */
    textdomain(GETTEXT_PACKAGE);
}

void preferences_apply_style(GSettings *settings)
{
    static const AdwColorScheme schemes[] = {ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                             ADW_COLOR_SCHEME_FORCE_DARK};
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       schemes[g_settings_get_uint(settings, "style")]);
}

static void use_jdk(WindowContext *context, const char *home)
{
    g_settings_set_string(context->settings, "jdk", home);
    g_clear_pointer(&context->program->launch->jdk, g_free);
    if (context->build)
        runner_restart(context);
}

static void on_jdk_selected(GtkBuilder *form)
{
    const GPtrArray *jdks = g_object_get_data(G_OBJECT(form), "jdks");
    guint index = adw_combo_row_get_selected(form_field(form, "jdk"));
    use_jdk(form_data(form),
            index > 0 && index <= jdks->len ? ((const Jdk *)jdks->pdata[index - 1])->home : "");
}

/* A conda environment keeps its JDK in lib/jvm, and it is the environment's name that tells. */
static void offer_jdk(GtkBuilder *form, const Jdk *jdk)
{
    bool is_inner = g_str_has_suffix(jdk->home, "/lib/jvm");
    g_autofree char *named = g_canonicalize_filename(is_inner ? "../.." : ".", jdk->home);
    g_autofree char *base = g_filename_display_basename(named);
    g_autofree char *folder = g_strconcat(is_inner ? "conda: " : "", base, NULL);
    g_autofree char *title = g_strdup_printf("%s  (%s)", jdk->version, folder);
    gtk_string_list_append(form_field(form, "jdks"), title);
}

static void on_jdk_folder(const char *path, gpointer data)
{
    GtkBuilder *form = data;
    GPtrArray *jdks = g_object_get_data(G_OBJECT(form), "jdks");
    g_autoptr(GError) error = NULL;
    Jdk *jdk = jdk_find(path, &error);
    if (!jdk) {
        g_autofree char *markup = g_markup_escape_text(error->message, -1);
        toast_show(form_field(form, "dialog"), adw_toast_new(markup));
        return;
    }
    g_ptr_array_add(jdks, jdk);
    offer_jdk(form, jdk);
    adw_combo_row_set_selected(form_field(form, "jdk"), jdks->len);
}

static void on_other_jdk(GtkBuilder *form)
{
    choose_file(form_field(form, "dialog"),
                (FileChoice){GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Choose a JDK"), NULL, NULL},
                on_jdk_folder, form);
}

static gboolean has_home(gconstpointer jdk, gconstpointer home)
{
    return g_str_equal(((const Jdk *)jdk)->home, home);
}

static void offer_jdks(GtkBuilder *form, WindowContext *context)
{
    GPtrArray *jdks = jdk_list_installed();
    g_object_set_data_full(G_OBJECT(form), "jdks", jdks, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(Program) program = context_snapshot(context);
    g_autoptr(Jdk) chosen = program->launch->jdk ? jdk_find(program->launch->jdk, NULL) : NULL;
    guint index = jdks->len, selected = 0;
    if (chosen) {
        if (!g_ptr_array_find_with_equal_func(jdks, chosen->home, has_home, &index))
            g_ptr_array_add(jdks, g_steal_pointer(&chosen));
        selected = index + 1;
    }
    gtk_string_list_append(form_field(form, "jdks"), _("Automatic"));
    for (guint i = 0; i < jdks->len; i++)
        offer_jdk(form, jdks->pdata[i]);
    adw_combo_row_set_selected(form_field(form, "jdk"), selected);
    g_signal_connect_object(form_field(form, "jdk"), "notify::selected",
                            G_CALLBACK(on_jdk_selected), form, G_CONNECT_SWAPPED);
    g_signal_connect_object(form_field(form, "other_jdk"), "clicked", G_CALLBACK(on_other_jdk),
                            form, G_CONNECT_SWAPPED);
}

/* The setting that the window was made with. */
static guint language_of(WindowContext *context)
{
    return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(context), "language"));
}

static gboolean on_close_request(GtkBuilder *form)
{
    WindowContext *context = form_data(form);
    form_close(form);
    if (g_settings_get_uint(context->settings, "language") != language_of(context))
        g_signal_emit_by_name(context, "language-changed");
    return TRUE;
}

static void on_preferences(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    GtkBuilder *form = context_present(context, "preferences.ui");
    g_object_set_data(G_OBJECT(form), "data", context);
    g_settings_bind(context->settings, "language", form_field(form, "language"), "selected",
                    G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(context->settings, "style", form_field(form, "style"), "selected",
                    G_SETTINGS_BIND_DEFAULT);
    offer_jdks(form, context);
    g_signal_connect_object(form_field(form, "dialog"), "close-request",
                            G_CALLBACK(on_close_request), form, G_CONNECT_SWAPPED);
}

static void on_style_changed(WindowContext *context)
{
    preferences_apply_style(context->settings);
}

static void on_about(GSimpleAction *action, GVariant *unused, gpointer data)
{
    adw_show_about_window(
        GTK_WINDOW(((WindowContext *)data)->window), "application-name", "jvmscope",
        "application-icon", "org.jvmscope.Jvmscope", "version", JVMSCOPE_VERSION, "developer-name",
        _("Watch, pause and rewind a real Java virtual machine"), "comments",
        _("Every picture is read from the machine that runs your program. The Chinese "
          "translation is model-made."),
        NULL);
}

void preferences_init(WindowContext *context)
{
    static const GActionEntry actions[] = {
        {.name = "preferences", .activate = on_preferences},
        {.name = "about", .activate = on_about},
    };
    context_add_actions(context, actions, G_N_ELEMENTS(actions));
    g_object_set_data(G_OBJECT(context), "language",
                      GUINT_TO_POINTER(g_settings_get_uint(context->settings, "language")));
    g_signal_connect_swapped(context->settings, "changed::style", G_CALLBACK(on_style_changed),
                             context);
}
