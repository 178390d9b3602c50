/* One engine process, seen from the session: the leader, a sleeping checkpoint or a viewer (see
 * docs/architecture.md). Forks are made as siblings, so all are children of the session's thread,
 * which alone ends and reaps them. */
#pragma once

#include "engine/protocol/moment.h"
#include "engine/protocol/schema/agent.h"

typedef struct {
    GPid pid;        /* 0 once it has died and been reaped */
    int wait_status; /* how it died */
    int socket;
    gboolean owns_children; /* what the program starts ends with it (descendants.h) */
    AgentReport *position;  /* what it last said of itself */
    Moment at;
    gint64 actions;       /* how many of the user's actions it has been given */
    gint64 run_time;      /* the processor time that the leader had used, for a checkpoint */
    gint64 bytes;         /* a sleeping fork's share of memory, or a bound on it */
    int forks_ordered;    /* asked for, and not yet taken */
    guint measured_among; /* how many checkpoints there were then; 0 for a bound */
} Process;

Process *process_new(GPid pid, int socket);
void process_set_position(Process *process, const AgentReport *position);

/* Adopts the fork that `message` announces. NULL if the engine could not make one. */
Process *process_adopt(const AgentReport *message, int socket);
/* Why that gave NULL, in a sentence for the user. */
char *process_explain_no_fork(const AgentReport *message);

/* Asks for forks until `count` are on order, without waiting. Each answer then lies in the socket
 * until recording_fork() takes it, so only a sleeping fork can be asked ahead of need. */
void process_order_forks(Process *process, int count);
void process_cancel_forks(Process *process);

void process_end_children(const Process *process);

/* Kills it, if it still lives. Whoever waits for it then finds its socket closed. */
void process_kill(const Process *process);

/* Kills and frees it without waiting. */
void process_end(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_end)

/* Collects the processes that this thread has ended; with `wait`, all of them. */
void process_reap(gboolean wait);

/* Collects all of this thread's children, even a fork whose maker was killed before it could say
 * so. Their lifeline pipes (wire.h) must be closed already. */
void process_reap_orphans(void);

/* For a process whose socket has closed: reaps it and gives its wait status, the same each time. */
int process_wait(Process *process);

/* All the anonymous memory that it maps, shared or not: a bound that costs nothing to read. */
gint64 process_bound(const Process *process);

/* Its proportional share of that. Takes a few milliseconds. */
gint64 process_measure(const Process *process);

/* Its page faults so far, as bytes: a bound on the memory that it has copied from its forks. */
gint64 process_faulted_bytes(const Process *process);
