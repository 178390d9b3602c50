/* The topic "classes": the list of classes by loader, and one class's details. */
#include "engine/inspect/classes/classes.h"

#include "engine/classfile/disassembly.h"
#include "engine/heap/heap.h"
#include "engine/heap/strings.h"
#include "engine/inspect/class_counts.h"
#include "engine/inspect/topics.h"
#include "engine/loader/metaspace.h"
#include "engine/model/upcalls_roots.h"
#include "engine/protocol/rows.h"

Class *class_of_event(void)
{
    const Event *event = stop_context.event;
    return event && event->kind <= EVENT_STRING_INTERN ? event->class : NULL;
}

/* A link may go on after the class's name: "Chain/head". A hidden class's name has a slash too. */
static bool is_named(const Class *class, const char *link)
{
    const char *name = class->name;
    for (; *name && (*name == *link || (*name == '/' && *link == '.')); name++)
        link++;
    return !*name && (!*link || *link == '/');
}

Class *class_selected(const ClassChoice *params)
{
    const char *link = params->class;
    gint64 id = params->class_id;
    Class *class = id > 0 && id < class_table_length ? class_table[id] : NULL;
    if (!link || (class && is_named(class, link)))
        return link ? class : NULL;
    FOR_EACH_CLASS(each)
        if (each->file && is_named(each, link))
            return each;
    return NULL;
}

const Frame *own_frame(void)
{
    FOR_EACH_FRAME(frame, machine.thread)
        if (frame->method->owner->is_user && frame->method->info->code)
            return frame;
    return NULL;
}

RowRange rows_in_window(const RowWindow *window, guint total, gint64 current)
{
    gint64 first = rows_first(window, total, current);
    gint64 count = MIN(CLAMP(window->visible, LEAST_ROWS_SENT, MOST_ROWS_SENT), total - first);
    return (RowRange){.total = total, .first = first, .count = count, .current = current};
}

static void put_identity(ClassIdentity *record, const Class *class)
{
    record->id = class->id;
    record->name = reply_keep(inspect_class_name(class));
    record->state = inspect_class_state(class);
    record->hidden = class->is_hidden;
    record->library = !class->is_user;
}

ClassSummary class_summary(Class *class)
{
    ClassSummary record = {0};
    put_identity(&record.identity, class);
    record.loader = reply_keep(loader_label(class->loader));
    record.loader_id = class->loader->id;
    record.access = reply_keep(access_text(class->access & ~ACC_SUPER, ACCESS_OF_CLASS));
    if (class->super)
        record.super = reply_keep(inspect_class_name(class->super));
    for (int i = 0; i < MIN(class->interface_count, LEAST_ROWS_SENT); i++)
        REPLY_ADD(record.interfaces, reply_keep(inspect_class_name(class->interfaces[i])));
    record.source = class->source;
    record.init_cause = class->init_cause;
    record.mirror = object_id(class->mirror);
    record.file_size = (gint64) class->file->length;
    record.metadata_size = (gint64) class->metadata_size;
    record.instance_size = class->instance_size;

    int symbolic = 0, resolved = 0, statics = 0;
    for (int i = 1; i < class->file->constant_count; i++) {
        symbolic += constant_is_symbolic(class, i);
        resolved += constant_is_resolved(class, i);
    }
    for (uint32_t i = 0; i < class->field_count; i++)
        statics += (class->fields[i].access & ACC_STATIC) != 0;
    record.symbolic = symbolic;
    record.resolved = resolved;
    record.statics = statics;
    return record;
}

/* A lambda's class is the JDK's work, but belongs with the class that holds the lambda. */
static bool is_programs(const Class *class)
{
    return class->is_user || (class->is_hidden && class->nest_host && class->nest_host->is_user);
}

/* A row of the list: a class, or the heading above a loader's classes. */
typedef struct {
    const Loader *loader;
    const Class *class;
    guint count;
} Entry;

static int compare_entries(const void *a, const void *b)
{
    const Entry *first = a, *second = b;
    /* The program's own loaders come first, and the bootstrap loader last. */
    int64_t order =
        (int64_t)MIN(second->loader->kind, LOADER_APP) - MIN(first->loader->kind, LOADER_APP);
    order = order ? order : (int64_t)first->loader->id - second->loader->id;
    return (order > 0) - (order < 0);
}

static GArray *list_entries(const ClassesParams *params, const Class *shown, guint *folded)
{
    g_autofree char *search = g_strdelimit(g_strdup(params->search), ".", '/');
    bool with_library = *search || params->library;
    g_autoptr(GArray) classes = g_array_new(FALSE, FALSE, sizeof(Entry));
    FOR_EACH_CLASS(class) {
        if (!class->file || (*search && !strcasestr(class->name, search)))
            continue;
        if (with_library || is_programs(class) || class == shown)
            g_array_append_vals(classes, &(Entry){class->loader, class, 0}, 1);
        else
            ++*folded;
    }
    g_array_sort(classes, compare_entries); /* which is stable */

    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (guint i = 0, heading = 0; i < classes->len; i++) {
        const Entry *entry = &g_array_index(classes, Entry, i);
        if (i == 0 || entry[-1].loader != entry->loader) {
            heading = entries->len;
            g_array_append_vals(entries, &(Entry){entry->loader, NULL, 0}, 1);
        }
        g_array_index(entries, Entry, heading).count++;
        g_array_append_vals(entries, entry, 1);
    }
    return entries;
}

static ClassRow class_row(const Entry *entry)
{
    ClassRow row = {0};
    if (entry->class) {
        put_identity(&row.identity, entry->class);
    } else {
        row.loader = reply_keep(loader_label(entry->loader));
        row.count = entry->count;
    }
    return row;
}

static void put_list(ClassesReply *reply, const ClassesParams *params, const Class *shown)
{
    guint folded = 0;
    g_autoptr(GArray) entries = list_entries(params, shown, &folded);
    gint64 current = -1;
    for (guint i = 0; shown && i < entries->len; i++)
        if (g_array_index(entries, Entry, i).class == shown)
            current = i;
    reply->list = rows_in_window(&params->list, entries->len, current);
    FOR_EACH_ROW(i, &reply->list)
        REPLY_ADD(reply->rows, class_row(&g_array_index(entries, Entry, i)));
    reply->folded = folded;
}

/* Unless the user has chosen one, the class that the machine is busy with. */
static Class *class_to_show(const ClassesParams *params)
{
    Class *class = class_selected(&params->choice);
    if (!class)
        class = class_of_event();
    if (!class && params->tab == CLASS_TAB_VTABLE)
        class = dispatch_receiver();
    if (!class && own_frame())
        class = own_frame()->method->owner;
    if (!class)
        class = class_counts_of(NULL)->own[0];
    return class && class->file ? class : NULL;
}

static void put_details(ClassesReply *reply, const ClassesParams *params, Class *class)
{
    static void (*const put_rows[CLASS_TAB_COUNT])(ClassesReply *, const RowWindow *, Class *) = {
        [CLASS_TAB_STATICS] = put_static_rows,     [CLASS_TAB_LAYOUT] = put_layout_rows,
        [CLASS_TAB_METHODS] = put_method_rows,     [CLASS_TAB_VTABLE] = put_vtable_rows,
        [CLASS_TAB_CONSTANTS] = put_constant_rows,
    };
    if (params->tab == CLASS_TAB_STRINGS)
        put_string_rows(reply, &params->details, params->library, params->search);
    else if (class && params->tab == CLASS_TAB_FILE)
        reply->bytes = (Bytes){class->file->bytes, class->file->length};
    else if (class)
        put_rows[params->tab](reply, &params->details, class);
}

ClassesReply inspect_classes(const ClassesParams *params)
{
    Class *class = class_to_show(params);
    ClassesReply reply = {.tab = params->tab};
    put_list(&reply, params, class);
    if (class)
        reply.class = REPLY_COPY(class_summary(class));
    put_details(&reply, params, class);
    reply.pooled_strings = (gint64)strings_pool_size();
    reply.metaspace = (gint64)metaspace_used();
    reply.metaspace_program = (gint64)metaspace_used_by_program();
    if (metaspace_limit() != SIZE_MAX)
        SET_FIELD(&reply, metaspace_limit, (gint64)metaspace_limit());
    return reply;
}
