/* What differs between JDK 17, 21 and 25. A native that a release merely renames is one more row
 * in its class's table; whatever has to behave differently is here. */
#pragma once

#include "engine/natives/natives.h"

/* Ends the run unless the JDK is one of the three. */
void release_check(void);
/* The oldest supported JDK that runs classes compiled for a release, or 0. */
int release_supporting(int release);

/* From 21, reflection refuses to work until java.lang.invoke has started. False with an exception
 * pending. */
bool release_start_reflection(void);

/* The object with a thread's priority, daemon, threadStatus and stackSize: the Thread itself, or
 * from 21 its holder, which is null until the constructor sets it. */
Object *release_thread_fields(Object *thread);
/* Readies the current thread's object for a constructor that takes it for its own parent. */
void release_prepare_own_parent(Object *thread);
/* Lists a thread that the machine started in its group. False with an exception pending. */
bool release_join_group(Object *thread, Object *group);
bool release_is_virtual(const Object *thread);

/* From 21, `main` need not be static nor take arguments. The launcher's helper has chosen one. */
typedef struct {
    bool is_static, takes_arguments;
} MainKind;

MainKind release_main_kind(void);

/* Writes a frame into an element of a stack walker's buffer. False with an exception pending. */
bool release_fill_frame_info(Object *info, const Method *method, uint32_t pc);
/* Whether a stack walker counts the frames in a batch, rather than saying where they end. */
bool release_walker_counts_frames(void);
