/* The options of `java` that this run was given. Those that set flags are read by flags.h. For the
 * others, each part of the machine asks as it starts, and whatever nobody asked for is then refused
 * by name. Where an option is given twice, the last one counts. */
#pragma once

#include <glib.h>
#include <stdbool.h>

void options_init(const GPtrArray *options);
const char *const *options_all(void);

/* Whether exactly this option was given: "--enable-preview". */
bool options_has(const char *option);
/* What follows the prefix in "-Xloggc:gc.log", or NULL. */
const char *options_value(const char *prefix);
/* The same for each option with the prefix, in order. Free with g_strfreev(). */
char **options_values(const char *prefix);

/* One line on standard error about an option. */
void options_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Ends the run, naming the nearest option that exists. */
void options_refuse(const char *option);
void options_refuse_unknown(void);
/* From now on, a line takes the place of that for an option that begins with -X. */
void options_ignore_unknown(bool is_on);
