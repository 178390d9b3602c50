/* A checkpoint is a sleeping fork: it holds the heap, the classes and every C stack, with no code
 * to save or restore any of them. A viewer is a fork of one, which replays the log. */
#pragma once

#include "engine/protocol/schema/agent.h"

/* Makes the kernel kill this process when the front end closes the lifeline pipe (wire.h) or dies,
 * however busy this process is. */
void forks_hold_lifeline(void);

/* Forks, and tells the session in a report of this kind. True in the
 * copy, which then has a socket of its own to the session, and takes its inputs from the log. */
bool forks_split(ReportKind kind);

/* The leader stays to answer queries when the program has ended. Like a checkpoint, it must then
 * keep none of the program's files, sockets, locks and mappings. */
void forks_release_ended_run(void);
