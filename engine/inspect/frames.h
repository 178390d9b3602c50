/* Threads and their frames as records. */
#pragma once

#include "engine/inspect/values.h"
#include "engine/model/machine.h"
#include "engine/protocol/schema/frames.h"

/* Free the result. The second takes a java.lang.Thread. */
char *inspect_thread_name(const Thread *thread);
char *inspect_thread_object_name(const Object *object);
JavaThreadState inspect_thread_state(const Thread *thread);
void inspect_put_thread(ThreadIdentity *record, const Thread *thread);

/* The innermost frame of the program's own code, or NULL. */
const Frame *innermost_own_frame(const Thread *thread);

/* Puts where the frame is and, if `with_slots`, its locals and operands. */
void inspect_put_frame(FrameRecord *record, const Thread *thread, const Frame *frame,
                       bool with_slots);

/* Library frames have slots only with `library`. */
void inspect_put_frames(StackRecord *record, const Thread *thread, int64_t first,
                        int64_t max_frames, bool library);

/* The name of a local at a bytecode, made up if there is no debug information. Free the result. */
char *inspect_local_name(const Method *method, uint32_t pc, uint32_t slot);
/* A descriptor that starts with the type of a local whose slot holds this kind; NULL if unknown. */
const char *inspect_local_type(const Frame *frame, uint32_t slot, char kind);
/* Whether the method names its variables, and none of them is in this slot here. */
bool inspect_is_temporary(const Method *method, uint32_t pc, uint32_t slot);

/* The topic "frames". */
StackRecord inspect_frames(const FramesParams *params);
