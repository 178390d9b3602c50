/* Record and replay. The machine is a deterministic function of its inputs, and every input comes
 * in here: what a native library does, what Java reads off the heap, the clocks, a blocked call
 * becoming ready. While recording, each goes into the input log. While replaying, each comes from
 * that log and nothing outside the process is touched, so no file is written twice.
 *
 * The functions that lower layers call are declared in upcalls_inputs.h. */
#pragma once

#include "engine/model/upcalls_inputs.h"

/* Call once machine.java_home and the seed are set, and before loading_init(). */
void inputs_init(void);

/* Nanoseconds since 1970: the host's time, or with a seed, a date that input_clock() advances. */
int64_t input_wall_clock(void);
/* input_clock() stands still between these two. Pausing also flushes the log. */
void clock_pause(void);
void clock_resume(void);

/* Any other input: returns `live`, except in a replay, which gets what the recording got. */
int64_t input_number(int64_t live);

/* Blocks this thread until a signal arrives that Java handles, and returns its number. */
int input_await_signal(void);

/* From now on, append every input to this file, whose descriptor is a private one. */
void inputs_start_recording(int log_fd);
/* Writes out what is buffered, so that replays can come as far as this process has. */
void inputs_flush(void);
/* Where in the file the next input goes, or comes from. The file has no header. */
uint64_t inputs_log_position(void);

/* For a fresh fork of a recording or of a replay: closes the program's descriptors, which are all
 * but the private ones, and takes inputs from the log from here on. If the log does not
 * hold what the machine asks for, the run ends with machine_fail(). */
void inputs_start_replay(void);

/* For a replay that is about to leave the recorded run. The clocks stand still, and any other input
 * or output calls `needed`, which must not return. */
void inputs_cut_off(void (*needed)(void));
bool inputs_are_cut_off(void);

/* Gets what the live run writes to descriptors 1 and 2, in their place. It must not pause. */
typedef void (*OutputHook)(int fd, const void *bytes, size_t size);
void output_set_hook(OutputHook hook);

/* Called before the live run sleeps with every thread blocked, and whenever `fd` is readable during
 * that sleep. It may pause and fork. True ends the sleep. */
typedef bool (*IdleHook)(bool wants_stdin);
void waiting_set_idle_hook(int fd, IdleHook hook);

/* Called at each poll for input, and during a sleep when it is due. It may only read the machine,
 * and gives the clock_live() at which it is due again. */
typedef int64_t (*PeriodicTask)(void);
void waiting_set_periodic_task(PeriodicTask task);
