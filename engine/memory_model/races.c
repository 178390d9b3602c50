#include "engine/memory_model/races.h"

#include "engine/heap/heap.h"

enum {
    RECENT_PAIRS = 256
};

void (*race_listener)(const Race *race);

static Race races[MAX_RACES];
static size_t race_count;

static uint64_t site_of(Access access)
{
    return (uint64_t)access.method << 16 | access.pc;
}

/* A program that races does so again and again, so most of them must be dismissed quickly. */
static bool was_just_seen(Access first, Access second)
{
    static uint64_t recent[RECENT_PAIRS][2];
    uint64_t a = site_of(first), b = site_of(second);
    uint64_t *pair = recent[(a * 31 + b + (a >> 16) * 7 + (b >> 16) * 13) % RECENT_PAIRS];
    bool is_known = pair[0] == a && pair[1] == b;
    pair[0] = a;
    pair[1] = b;
    return is_known;
}

static uint64_t line_of(Access access)
{
    const Method *method = method_table[access.method];
    int line = method && method->info->code ? method_line(method, access.pc) : -1;
    return line > 0 ? (uint64_t)method->owner->id << 32 | line
                    : UINT64_C(1) << 63 | site_of(access);
}

static bool is_new(const char *subject, Access first, Access second)
{
    static GHashTable *keys;
    if (!keys)
        keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint64_t a = line_of(first), b = line_of(second);
    return g_hash_table_add(keys, g_strdup_printf("%s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                                                  subject, MIN(a, b), MAX(a, b)));
}

/* The receiver that the program called, past any wrappers of java.util.Collections; or NULL. */
static const Object *collection_in(const Frame *callee)
{
    for (const Frame *frame = callee; frame >= machine.thread->frame; frame--)
        if (!(frame->method->access & ACC_STATIC) &&
            !g_str_has_prefix(frame->method->owner->name, "java/util/Collections"))
            return frame->slots[0].ref;
    return NULL;
}

/* An iterator or a view goes by its collection's name. */
static char *collection_name(const Class *class)
{
    while (class->is_user)
        class = class->super;
    const char *name = strrchr(class->name, '/') + 1;
    return g_strndup(name, strcspn(name, "$"));
}

void races_note(const Variable *variable, const Frame *callee, RacingAccess first,
                RacingAccess second)
{
    if (race_count == MAX_RACES || was_just_seen(first.at, second.at))
        return;
    const char *subject = callee            ? ""
                          : variable->field ? variable->field->name
                                            : object_class(variable->holder)->name;
    if (!is_new(subject, first.at, second.at))
        return;
    const Object *collection = callee ? collection_in(callee) : NULL;
    const Object *holder = collection ?: variable->holder;
    races[race_count++] = (Race){
        .variable = variable_name_text(variable_name(variable)),
        .collection = collection ? collection_name(object_class(collection)) : NULL,
        .object = variable_is_static(variable) ? 0 : object_id(holder),
        .first = first,
        .second = second,
    };
    if (race_listener)
        race_listener(&races[race_count - 1]);
}

const Race *races_found(size_t *count)
{
    *count = race_count;
    return races;
}
