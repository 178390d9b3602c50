/* What a run uses besides its sources: jars go into the lesson, and the rest is owned up to. */
#include "app/desktop/workbench.h"

#include "app/program/cache.h"
#include "app/program/source.h"

/* In Base64 this leaves a third of a lesson's size to its sources. */
enum {
    MOST_JAR_BYTES = SOURCE_MAX_BYTES / 2
};

static bool pack_jar(Lesson *lesson, const char *path, gsize *room)
{
    g_autoptr(GBytes) jar =
        g_str_has_suffix(path, ".jar") ? source_read_bytes(path, *room, NULL) : NULL;
    if (!jar)
        return false;
    g_autofree char *file = g_filename_display_basename(path);
    g_autofree char *name = g_strdup_printf("class-path/%u-%s", lesson->files->len, file);
    lesson_add_file(lesson, g_strdelimit(name, "\\", '-'), g_bytes_get_data(jar, NULL),
                    g_bytes_get_size(jar));
    *room -= g_bytes_get_size(jar);
    return true;
}

static void leave_out(GString *omissions, const char *what, const char *path)
{
    g_autofree char *name = path ? g_filename_display_name(path) : NULL;
    g_string_append_printf(omissions, "\n%s%s", what, name ?: "");
}

/* Folders stay out: one may hold anything, and a lesson is handed to other people. */
static void pack_class_path(Lesson *lesson, const char *class_path, GString *omissions)
{
    g_autofree char *compiled = cache_path("classes", NULL),
                    *unpacked = cache_path("lessons", NULL);
    g_auto(GStrv) entries = g_strsplit(class_path ?: "", ":", -1);
    gsize room = MOST_JAR_BYTES;
    for (char **entry = entries; *entry; entry++) {
        bool is_own = g_str_has_prefix(*entry, compiled) || g_str_has_prefix(*entry, unpacked);
        if (!is_own && **entry && !pack_jar(lesson, *entry, &room))
            leave_out(omissions, _("On the class path: "), *entry);
    }
}

static bool has_had_input(Session *session)
{
    g_autoptr(GVariant) console = g_variant_take_ref(session_get_console(session, 0));
    FOR_EACH_ITEM(chunk, console, "chunks")
        if (record_is(chunk, "stream", "in"))
            return true;
    return false;
}

char *packing_add_surroundings(Workbench *bench)
{
    const Launch *launch = bench->program->launch;
    Session *session = player_get_session(bench->player);
    GString *omissions = g_string_new(NULL);
    pack_class_path(bench->lesson, bench->build->launch->class_path, omissions);
    if (launch->ext_dir)
        leave_out(omissions, _("The Platform loader’s folder: "), launch->ext_dir);
    for (guint i = 0; i < launch->options->len; i++)
        if (g_regex_match_simple(
                "^(-Xbootclasspath|-Djava\\.(ext\\.dirs|library\\.path)=|--module-path)",
                launch->options->pdata[i], G_REGEX_RAW, 0))
            leave_out(omissions, _("The files that this option names: "),
                      launch->options->pdata[i]);
    if (session && has_had_input(session))
        leave_out(omissions, _("What was typed into the console"), NULL);
    return g_string_free(omissions, omissions->len == 0);
}
