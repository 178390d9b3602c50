/* Stack traces. A throwable only notes where each frame was; the StackTraceElements are made from
 * that if somebody asks for them. */
#pragma once

#include "engine/natives/natives.h"

/* Notes the current thread's stack in a throwable. If memory is short it notes nothing. Runs no
 * Java code. Returns the throwable, which may have moved. */
Object *backtrace_record(Object *throwable);
/* The method and bytecode that threw, or NULL if that frame was left out. */
Method *backtrace_origin(const Object *throwable, uint32_t *pc);
/* The innermost of its frames in the program's own code, or NULL. */
Method *backtrace_own_frame(const Object *throwable, uint32_t *pc);

/* For a throwable, as HotSpot's MaxJavaStackTraceDepth. */
enum {
    MAX_TRACE_DEPTH = 1024
};

/* A StackTraceElement[] for at most `limit` of a thread's frames. */
Object *stack_trace_of(const Thread *thread, uint32_t limit);
/* False with an exception pending. */
bool stack_trace_element_fill(Object *element, const Method *method, uint32_t pc);
