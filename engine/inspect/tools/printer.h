/* A tool's text, as it is put together line by line. */
#pragma once

#include "engine/inspect/values.h"
#include "engine/protocol/schema/tools.h"

#include <inttypes.h>

typedef struct {
    ToolReply reply;
    int64_t max_lines; /* 0 for all */
} Printer;

/* `about` is the line without its text. */
void print_about(Printer *out, ToolLine about, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define print_line(out, ...) print_about(out, (ToolLine){0}, __VA_ARGS__)
#define print_heading(out, ...) print_about(out, (ToolLine){.stressed = true}, __VA_ARGS__)
#define print_blank(out) print_line(out, "%s", "")
#define print_refusal(out, ...) ((out)->reply.refused = true, print_line(out, __VA_ARGS__))
/* A text of any number of lines. */
void print_text(Printer *out, const char *text);
/* For a text that takes a walk of the heap: whether that would keep a step waiting. If so, the
 * reply is now a sketch. */
bool print_is_put_off(Printer *out);

/* An object's address is also its id in a heap dump. */
#define ADDRESS "0x%016" PRIx64

/* These texts lie in the reply's arena. The first is as Class.getName() gives it. The second is
 * "java.base@17.0.2", or NULL for an unnamed module. */
const char *printed_class(const Class *class);
const char *printed_module(const Class *class);
