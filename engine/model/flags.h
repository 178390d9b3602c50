/* The values that the flags of engine/protocol/flags.def have in this run: the default, or what the
 * last option said, or what the machine chose (in HotSpot's word, an ergonomic value).
 *
 * Each part of the machine reads its flags as it starts. One that was given and that nobody has
 * read by the boot has no effect, and a line says so: no flag is silently ignored. */
#pragma once

#include "engine/protocol/flag_table.h"

bool flag_is_on(FlagId id);
uint64_t flag_number(FlagId id);
double flag_real(FlagId id);
/* NULL if it is empty. */
const char *flag_text(FlagId id);
bool flag_is_given(FlagId id);
/* Records the value that the machine really uses, for those who print flags. */
void flag_set_ergonomic(FlagId id, uint64_t value);

/* What PrintFlagsFinal prints, and the line of PrintCommandLineFlags. Neither counts as reading. */
void flags_describe_all(GString *text);
void flags_describe_changed(GString *text);
/* "-XX:+Inline" or "-XX:NewRatio=2"; NULL if the flag is not one of ours. */
char *flag_describe(const char *name);
/* Changes a flag for jinfo or jcmd, if it is one that the machine reads anew each time. `value` may
 * be NULL. Gives why it cannot, in HotSpot's words, to be freed; or NULL. */
char *flag_manage(const char *name, const char *value);

/* Takes the values from the options. */
void flags_init(void);
/* Ends the run if one of those is invalid. */
void flags_check(void);
/* Once everybody has read theirs: the lines about those without effect, and what PrintFlagsFinal
 * and its kin ask for. */
void flags_report(const char *collector_name);
