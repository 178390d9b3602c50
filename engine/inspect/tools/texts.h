/* The texts that commands.c chooses among. */
#pragma once

#include "engine/inspect/tools/printer.h"

/* thread_dump.c */
void print_thread_dump(Printer *out, bool with_synchronizers);

/* heap_texts.c. `only_live` leaves out what a full collection would free. */
void print_histogram(Printer *out, bool only_live);
void print_heap_dump(Printer *out, const char *path, bool only_live, bool overwrites);
void print_heap_info(Printer *out);
void print_finalizer_info(Printer *out);

/* loader_texts.c */
void print_loader_tree(Printer *out, bool with_classes);
void print_loader_stats(Printer *out);

/* vm_texts.c */
void print_version(Printer *out);
void print_uptime(Printer *out);
void print_command_line(Printer *out);
void print_flags(Printer *out, bool all);
void print_flag(Printer *out, const char *name);
void print_properties(Printer *out);
void print_agent_properties(Printer *out);
/* System.getProperty(), without calling it. It lies in the reply's arena; "" if there is none. */
const char *printed_property(const char *key);
/* The options, as one line. */
const char *printed_options(void);
/* Nanoseconds since the VM started. */
int64_t printed_uptime(void);

/* jstat.c. `option` is "-gc", "-gcutil" or "-class". */
void print_jstat(Printer *out, const char *option);
