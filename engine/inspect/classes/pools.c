/* A class's run-time constant pool, and the string pool. */
#include "engine/classfile/disassembly.h"
#include "engine/heap/heap.h"
#include "engine/heap/strings.h"
#include "engine/inspect/classes/classes.h"
#include "engine/inspect/recent.h"
#include "engine/inspect/topics.h"
#include "engine/loader/resolution.h"
#include "engine/model/text.h"

enum {
    MAX_CHARS = 200
};

bool constant_is_symbolic(const Class *class, uint32_t index)
{
    ConstantTag tag = constant_tag(class->file, index);
    return tag >= CONSTANT_CLASS && tag != CONSTANT_NAME_AND_TYPE;
}

bool constant_is_resolved(const Class *class, uint32_t index)
{
    return class->resolved[index].any || call_is_linked(class, index);
}

static void put_target(ConstantRow *row, const Class *class, uint32_t index)
{
    Resolved resolved = class->resolved[index];
    switch (constant_tag(class->file, index)) {
    case CONSTANT_CLASS:
        row->target = reply_keep(inspect_class_name(resolved.class));
        row->loader = reply_keep(loader_label(resolved.class->loader));
        break;
    case CONSTANT_FIELD:
        row->target = reply_keep(inspect_class_name(resolved.field->owner));
        if (!(resolved.field->access & ACC_STATIC))
            SET_FIELD(row, offset, resolved.field->offset);
        break;
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
        row->target = reply_keep(inspect_class_name(resolved.method->owner));
        if (resolved.method->vtable_index >= 0)
            SET_FIELD(row, slot, resolved.method->vtable_index);
        break;
    default:
        row->value = inspect_reference(heap_slot_get(resolved.object));
    }
}

static ConstantRow constant_row(const Class *class, uint32_t index)
{
    ConstantRow row = {.index = index, .tag = constant_tag_name(constant_tag(class->file, index))};
    g_autofree char *text = constant_text(class->file, index);
    row.text = reply_keep(g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_CHARS)));
    if (!constant_is_symbolic(class, index))
        return row;
    row.state = constant_is_resolved(class, index)    ? RESOLUTION_RESOLVED
                : resolution_has_failed(class, index) ? RESOLUTION_FAILED
                                                      : RESOLUTION_SYMBOLIC;
    if (class->resolved[index].any)
        put_target(&row, class, index);
    return row;
}

/* The entry that has just been resolved, or else the one that the last instruction named, or the
 * next one names. */
static gint64 constant_in_use(const Class *class)
{
    if (class_of_event() == class && stop_context.event->kind == EVENT_CLASS_RESOLVE)
        return stop_context.event->facts[0].number;
    if (!stop_context.event && recent_constant(class))
        return recent_constant(class);
    const Frame *frame = own_frame();
    if (!frame || frame->method->owner != class)
        return 0;
    Instruction next = instruction_decode(frame->method->info->code, frame_pc(frame));
    return opcode_names_constant(next.opcode) ? next.index : 0;
}

void put_constant_rows(ClassesReply *reply, const RowWindow *window, Class *class)
{
    reply->details = REPLY_COPY(
        rows_in_window(window, class->file->constant_count - 1, constant_in_use(class) - 1));
    FOR_EACH_ROW(i, reply->details)
        REPLY_ADD(reply->constants, constant_row(class, i + 1));
}

typedef struct {
    GHashTable *literals; /* string -> the first of the program's classes to resolve it */
    GPtrArray *strings;
    Object *current;
    bool with_library;
    const char *search;
} Pool;

static void find_literals(Pool *pool)
{
    FOR_EACH_CLASS(class) {
        for (int i = 1; class->is_user && class->file && i < class->file->constant_count; i++) {
            if (constant_tag(class->file, i) != CONSTANT_STRING || !class->resolved[i].any)
                continue;
            Object *string = heap_peek(class->resolved[i].object);
            if (!g_hash_table_contains(pool->literals, string))
                g_hash_table_insert(pool->literals, string, class);
        }
    }
}

static void consider_string(Object *string, void *data)
{
    Pool *pool = data;
    if (!pool->with_library && heap_is_system(string) && string != pool->current &&
        !g_hash_table_contains(pool->literals, string))
        return;
    g_autofree char *text = *pool->search ? string_to_utf8(string, MAX_CHARS) : NULL;
    if (!text || strcasestr(text, pool->search))
        g_ptr_array_add(pool->strings, string);
}

/* Literals in the order they were made, and then what the program interned. */
static int compare_strings(const void *a, const void *b)
{
    const Object *first = *(Object *const *)a, *second = *(Object *const *)b;
    int order = heap_is_system(second) - heap_is_system(first);
    return order ? order : object_serial(first) < object_serial(second) ? -1 : 1;
}

static StringRow string_row(const Pool *pool, Object *string)
{
    const Class *class = g_hash_table_lookup(pool->literals, string);
    return (StringRow){
        .object = object_id(string),
        .text = reply_keep(string_to_utf8(string, MAX_CHARS)),
        .space = heap_space_of(string),
        .interned = !heap_is_system(string),
        .literal_of = class ? reply_keep(inspect_class_name(class)) : NULL,
    };
}

void put_string_rows(ClassesReply *reply, const RowWindow *window, bool with_library,
                     const char *search)
{
    const Event *event = stop_context.event;
    g_autoptr(GHashTable) literals = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) strings = g_ptr_array_new();
    Pool pool = {literals, strings, NULL, with_library || *search, search};
    if (event && event->kind == EVENT_STRING_INTERN)
        pool.current = heap_current(event->object);
    find_literals(&pool);
    strings_walk_pool(consider_string, &pool);
    g_ptr_array_sort(strings, compare_strings);
    guint index = 0;
    gint64 current = g_ptr_array_find(strings, pool.current, &index) ? (gint64)index : -1;
    reply->details = REPLY_COPY(rows_in_window(window, strings->len, current));
    FOR_EACH_ROW(i, reply->details)
        REPLY_ADD(reply->strings, string_row(&pool, strings->pdata[i]));
}
