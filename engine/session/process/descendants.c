#include "engine/session/process/descendants.h"

#include <signal.h>
#include <unistd.h>

typedef struct {
    GPid pid, parent, session;
} ProcessStatus;

/* The fields that follow the name in /proc/PID/stat. */
enum {
    FIELD_PARENT = 1,
    FIELD_SESSION = 3,
};

static GArray *list_processes(void)
{
    GArray *processes = g_array_new(FALSE, FALSE, sizeof(ProcessStatus));
    g_autoptr(GDir) proc = g_dir_open("/proc", 0, NULL);
    for (const char *name; proc && (name = g_dir_read_name(proc));) {
        g_autofree char *path = g_strdup_printf("/proc/%s/stat", name), *text = NULL;
        if (!g_ascii_isdigit(*name) || !g_file_get_contents(path, &text, NULL, NULL))
            continue;
        const char *name_end = g_strrstr(text, ") ");
        g_auto(GStrv) fields = g_strsplit(name_end ? name_end + 2 : "", " ", FIELD_SESSION + 2);
        if (g_strv_length(fields) <= FIELD_SESSION)
            continue;
        ProcessStatus status = {(GPid)g_ascii_strtoll(name, NULL, 10),
                                (GPid)g_ascii_strtoll(fields[FIELD_PARENT], NULL, 10),
                                (GPid)g_ascii_strtoll(fields[FIELD_SESSION], NULL, 10)};
        g_array_append_val(processes, status);
    }
    return processes;
}

/* Stops and adds those that are not in `found` yet. FALSE if there were none. */
static gboolean stop_more(GPid engine, GHashTable *found)
{
    guint known = g_hash_table_size(found);
    g_autoptr(GArray) processes = list_processes();
    for (guint i = 0; i < processes->len; i++) {
        const ProcessStatus *each = &g_array_index(processes, ProcessStatus, i);
        gboolean belongs = each->session == engine || each->parent == engine ||
                           g_hash_table_contains(found, GINT_TO_POINTER(each->parent));
        if (belongs && each->parent != getpid() && kill(each->pid, SIGSTOP) == 0)
            g_hash_table_add(found, GINT_TO_POINTER(each->pid));
    }
    return g_hash_table_size(found) > known;
}

/* All are stopped first: a stopped process starts no more, and still shows whose parent it is. */
void descendants_kill(GPid engine)
{
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    while (stop_more(engine, found))
        continue;
    GHashTableIter each;
    g_hash_table_iter_init(&each, found);
    for (gpointer pid; g_hash_table_iter_next(&each, &pid, NULL);)
        kill(GPOINTER_TO_INT(pid), SIGKILL);
}
