/* The options of `java` that this run was given. Each part of the machine asks for its own as it
 * starts, so no table lists them all; whatever nobody asked for is then refused by name. Where an
 * option is given twice, the last one counts. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

void options_init(const GPtrArray *options);
const char *const *options_all(void);

/* Whether exactly this option was given: "-Xint". */
bool options_has(const char *option);
/* What follows the prefix in "-Xloggc:gc.log", or NULL. */
const char *options_value(const char *prefix);
/* The same for each option with the prefix, in order. Free with g_strfreev(). */
char **options_values(const char *prefix);
/* -XX:+Name or -XX:-Name. */
bool options_flag(const char *name, bool fallback);
/* A number with an optional k, m, g or t after the prefix: "-Xmx", "-XX:NewRatio=". */
uint64_t options_size(const char *prefix, uint64_t fallback);
/* -XX:+Name, for a flag that newer JDKs spell otherwise. A note names its counterpart. */
bool options_old_flag(const char *name, const char *counterpart);

/* One line on standard error about an option. */
void options_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
void options_refuse_unknown(void);
