/* What the files of a recording (recording.h) need from each other. */
#pragma once

#include "engine/session/recording/recording.h"

enum {
    READ_END,
    WRITE_END,
};

/* recording.c */
void recording_close_fd(int *fd); /* leaves -1, and does nothing to that */
void user_action_free(gpointer user_action);

/* streams.c */

/* Gives the engine's ends of its standard streams in `theirs`; -1 shares ours. */
gboolean streams_open(Recording *recording, int theirs[3], GError **error);
void streams_send_input(Recording *recording);
gboolean streams_read(Recording *recording, int fd); /* FALSE if there was nothing */
void streams_drain(Recording *recording);

/* notifications.c */
void notifications_take(Recording *recording, Process *process, const AgentReport *notification,
                        int passed_fd);
void notifications_take_position(Recording *recording, const AgentReport *message);
/* Without a notification, it reports that the leader has died. */
void notifications_report_progress(Recording *recording, const AgentReport *notification);
