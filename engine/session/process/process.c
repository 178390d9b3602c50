#include "engine/session/process/process.h"

#include "engine/protocol/wire.h"
#include "engine/session/process/descendants.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Tearing a fork down takes the kernel milliseconds, which a step cannot spare. */
static _Thread_local GSList *dying;

Process *process_new(GPid pid, int socket)
{
    Process *process = g_new0(Process, 1);
    process->pid = pid;
    process->socket = socket;
    process->position = message_ref(message_empty(SCHEMA_OF(AgentReport)));
    return process;
}

void process_set_position(Process *process, const AgentReport *position)
{
    MESSAGE_REPLACE(&process->position, position);
    process->at = position->at;
    process->run_time = position->run_time;
    process->actions = position->actions;
}

Process *process_adopt(const AgentReport *message, int socket)
{
    GPid pid = message ? (GPid)message->pid : 0;
    if (pid <= 0)
        return NULL;
    Process *process = process_new(pid, socket);
    process_set_position(process, message);
    if (socket < 0) /* this process has no descriptor left to receive it */
        g_clear_pointer(&process, process_end);
    return process;
}

char *process_explain_no_fork(const AgentReport *message)
{
    /* If the engine did fork, then it was this process that could not receive the socket. */
    return g_strdup_printf(_("Rewinding needs a copy of the engine's process, which the system "
                             "refused: %s"),
                           g_strerror((int)message->fork_errno));
}

void process_order_forks(Process *process, int count)
{
    for (; process->forks_ordered < count; process->forks_ordered++)
        wire_send_command(process->socket, &(AgentCommand){.kind = COMMAND_FORK});
}

void process_cancel_forks(Process *process)
{
    for (; process->forks_ordered > 0; process->forks_ordered--) {
        int socket = -1;
        g_autoptr(AgentReport) answer = wire_receive_report(process->socket, &socket);
        Process *fork = process_adopt(answer, socket);
        g_clear_pointer(&fork, process_end);
    }
}

void process_end_children(const Process *process)
{
    if (process->owns_children && process->pid > 0)
        descendants_kill(process->pid);
}

/* To kill(), 0 would mean the front end's whole process group. */
void process_kill(const Process *process)
{
    if (process->pid > 0)
        kill(process->pid, SIGKILL);
}

void process_end(Process *process)
{
    process_end_children(process);
    process_cancel_forks(process);
    process_kill(process);
    if (process->pid > 0)
        dying = g_slist_prepend(dying, GINT_TO_POINTER(process->pid));
    if (process->socket >= 0)
        close(process->socket);
    message_unref(process->position);
    g_free(process);
    process_reap(FALSE);
}

void process_reap(gboolean wait)
{
    GSList **link = &dying;
    while (*link) {
        GPid pid = GPOINTER_TO_INT((*link)->data);
        if (TEMP_FAILURE_RETRY(waitpid(pid, NULL, wait ? 0 : WNOHANG)) == 0)
            link = &(*link)->next;
        else
            *link = g_slist_delete_link(*link, *link);
    }
}

void process_reap_orphans(void)
{
    while (TEMP_FAILURE_RETRY(waitpid(-1, NULL, __WNOTHREAD)) > 0)
        continue;
}

int process_wait(Process *process)
{
    if (process->pid > 0) {
        process_end_children(process);
        process_kill(process); /* one that is already exiting keeps its own status */
        TEMP_FAILURE_RETRY(waitpid(process->pid, &process->wait_status, 0));
        process->pid = 0;
    }
    return process->wait_status;
}

static char *read_from_proc(const Process *process, const char *file)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", process->pid, file);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static gint64 read_kilobytes(const Process *process, const char *file, const char *label)
{
    g_autofree char *text = read_from_proc(process, file);
    const char *line = strstr(text, label);
    return line ? g_ascii_strtoll(line + strlen(label), NULL, 10) * 1024 : 0;
}

gint64 process_bound(const Process *process)
{
    return read_kilobytes(process, "status", "RssAnon:");
}

gint64 process_measure(const Process *process)
{
    return read_kilobytes(process, "smaps_rollup", "Pss_Anon:");
}

gint64 process_faulted_bytes(const Process *process)
{
    enum {
        MINOR_FAULTS = 8 /* its place after the program's name, which may hold spaces itself */
    };
    g_autofree char *text = read_from_proc(process, "stat");
    g_auto(GStrv) fields = g_strsplit(strrchr(text, ')') ?: "", " ", -1);
    return g_strv_length(fields) > MINOR_FAULTS
               ? g_ascii_strtoll(fields[MINOR_FAULTS], NULL, 10) * getpagesize()
               : 0;
}
