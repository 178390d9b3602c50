/* HotSpot is tuned by flags: -XX:+Name and -XX:-Name switch one, and -XX:Name=VALUE sets one. This
 * is what can be known of them without a machine: their names, types and defaults (flags.def), and
 * what an option means. The values that a run has are in engine/model/flags.h. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
#define FLAG(type, name, ...) FLAG_##name,
#include "engine/protocol/flag_rows.def"
    FLAG_COUNT,
} FlagId;

typedef enum {
    FLAG_BOOLEAN,
    FLAG_INTEGER,
    FLAG_REAL,
    FLAG_TEXT,
} FlagKind;

typedef struct {
    const char *name;
    const char *type; /* as HotSpot prints it: "bool", "size_t" */
    const char *initial, *range;
    const char *fixed_because; /* NULL for one that can be set */
    bool is_refused;
} Flag;

extern const Flag flag_table[FLAG_COUNT];

typedef struct {
    uint64_t number; /* also 0 or 1 for a switch; a negative one wraps around */
    double real;
    const char *text; /* points into what was parsed */
} FlagValue;

typedef enum {
    SETTING_VALID,
    SETTING_FOREIGN, /* valid too, but for a flag that only HotSpot has */
    SETTING_UNKNOWN,
    SETTING_WRONG_FORM, /* a switch with a value, or the reverse */
    SETTING_BAD_NUMBER,
    SETTING_OUT_OF_RANGE,
    SETTING_REFUSED,
} SettingVerdict;

/* What "+Name", "-Name" or "Name=VALUE" asks for. */
typedef struct {
    SettingVerdict verdict;
    const Flag *flag; /* NULL unless it is one of ours */
    bool is_renamed;  /* it was given by an older name */
    FlagKind kind;
    FlagValue value;
} FlagSetting;

/* The settings that an option stands for: "-XX:+Inline" has one, and "-Xmn1m" two. NULL for an
 * option that sets no flag. */
GStrv flag_settings_of(const char *option);
FlagSetting flag_parse(const char *text);

/* Whether any of the options says how large the heap or its young generation is. */
bool flags_size_heap(const GPtrArray *options);
/* Puts the options of the FORMERLY rows before `words`, which can thus override them. */
void flags_restore_former_defaults(GPtrArray *words);

/* NULL if it is not one of ours. */
const Flag *flag_find(const char *name);
FlagKind flag_kind(const Flag *flag);
bool flag_is_signed(const Flag *flag);
FlagValue flag_initial_value(const Flag *flag);

/* The option that a misspelt one most likely means, with its value. NULL if none is near. */
char *flag_nearest_option(const char *option);
