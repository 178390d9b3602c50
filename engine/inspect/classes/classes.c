/* The topic "classes": the list of classes by loader, and one class's details. */
#include "engine/inspect/classes/classes.h"

#include "engine/classfile/disassembly.h"
#include "engine/heap/heap.h"
#include "engine/heap/strings.h"
#include "engine/inspect/class_counts.h"
#include "engine/inspect/topics.h"
#include "engine/loader/metaspace.h"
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

Class *class_selected(GVariant *params)
{
    const char *link = record_string(params, "class", NULL);
    gint64 id = record_int(params, "class_id", 0);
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

GVariant *rows_record(GVariant *window, guint total, gint64 current, RowWriter write, void *data)
{
    gint64 first = rows_first(window, total, current);
    RecordList rows = RECORD_LIST_INIT;
    for (guint i = first; i < MIN(total, first + ROWS_SENT); i++) {
        Record row = RECORD_INIT;
        write(&row, i, data);
        record_list_add(&rows, record_end(&row));
    }
    Record record = RECORD_INIT;
    record_put_int(&record, "total", total);
    record_put_int(&record, "first", first);
    record_put_int(&record, "current", current);
    record_put_list(&record, "rows", &rows);
    return record_end(&record);
}

static void put_identity(Record *record, const Class *class)
{
    record_put_int(record, "id", class->id);
    record_take_string(record, "name", inspect_class_name(class));
    record_put_string(record, "state", inspect_class_state(class));
    record_put_bool(record, "hidden", class->is_hidden);
    record_put_bool(record, "library", !class->is_user);
}

GVariant *class_summary(Class *class)
{
    Record record = RECORD_INIT;
    put_identity(&record, class);
    record_take_string(&record, "loader", loader_label(class->loader));
    record_put_int(&record, "loader_id", class->loader->id);
    record_take_string(&record, "access", access_text(class->access & ~ACC_SUPER, ACCESS_OF_CLASS));
    if (class->super)
        record_take_string(&record, "super", inspect_class_name(class->super));
    RecordList interfaces = RECORD_LIST_INIT;
    for (int i = 0; i < MIN(class->interface_count, ROWS_SENT); i++)
        record_list_add(&interfaces, record_text(inspect_class_name(class->interfaces[i])));
    record_put_list(&record, "interfaces", &interfaces);
    record_put_string(&record, "source", class->source);
    record_put_string(&record, "init_cause", class->init_cause);
    record_put_int(&record, "mirror", object_id(class->mirror));
    record_put_int(&record, "file_size", (gint64) class->file->length);
    record_put_int(&record, "metadata_size", (gint64) class->metadata_size);
    record_put_int(&record, "instance_size", class->instance_size);

    int symbolic = 0, resolved = 0, statics = 0;
    for (int i = 1; i < class->file->constant_count; i++) {
        symbolic += constant_is_symbolic(class, i);
        resolved += constant_is_resolved(class, i);
    }
    for (uint32_t i = 0; i < class->field_count; i++)
        statics += (class->fields[i].access & ACC_STATIC) != 0;
    record_put_int(&record, "symbolic", symbolic);
    record_put_int(&record, "resolved", resolved);
    record_put_int(&record, "statics", statics);
    return record_end(&record);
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

static GArray *list_entries(GVariant *params, const Class *shown, guint *folded)
{
    g_autofree char *search = g_strdelimit(g_strdup(record_string(params, "search", "")), ".", '/');
    bool with_library = *search || record_bool(params, "library");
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

static void write_entry(Record *row, guint index, void *entries)
{
    const Entry *entry = &g_array_index((GArray *)entries, Entry, index);
    if (entry->class) {
        put_identity(row, entry->class);
    } else {
        record_take_string(row, "loader", loader_label(entry->loader));
        record_put_int(row, "count", entry->count);
    }
}

static void put_list(Record *reply, GVariant *params, const Class *shown)
{
    guint folded = 0;
    g_autoptr(GArray) entries = list_entries(params, shown, &folded);
    g_autoptr(GVariant) window = record_get(params, "list");
    gint64 current = -1;
    for (guint i = 0; shown && i < entries->len; i++)
        if (g_array_index(entries, Entry, i).class == shown)
            current = i;
    record_put(reply, "list", rows_record(window, entries->len, current, write_entry, entries));
    record_put_int(reply, "folded", folded);
}

/* Unless the user has chosen one, the class that the machine is busy with. */
static Class *class_to_show(GVariant *params, const char *tab)
{
    Class *class = class_selected(params);
    if (!class)
        class = class_of_event();
    if (!class && g_str_equal(tab, "vtable"))
        class = dispatch_receiver();
    if (!class && own_frame())
        class = own_frame()->method->owner;
    if (!class)
        class = class_counts_of(NULL)->own[0];
    return class && class->file ? class : NULL;
}

static void put_details(Record *reply, GVariant *params, const char *tab, Class *class)
{
    static const struct {
        const char *tab;
        GVariant *(*rows)(GVariant *window, Class *class);
    } tables[] = {{"statics", statics_rows},
                  {"layout", layout_rows},
                  {"methods", method_rows},
                  {"vtable", vtable_rows},
                  {"constants", constant_rows}};
    g_autoptr(GVariant) window = record_get(params, "details");
    for (size_t i = 0; class && i < G_N_ELEMENTS(tables); i++)
        if (g_str_equal(tab, tables[i].tab))
            record_put(reply, "details", tables[i].rows(window, class));
    if (g_str_equal(tab, "strings"))
        record_put(reply, "details",
                   string_rows(window, record_bool(params, "library"),
                               record_string(params, "search", "")));
    if (class && g_str_equal(tab, "file"))
        record_put(reply, "bytes",
                   g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, class->file->bytes,
                                             class->file->length, 1));
}

GVariant *inspect_classes(GVariant *params)
{
    const char *tab = record_string(params, "tab", "statics");
    Class *class = class_to_show(params, tab);
    Record reply = RECORD_INIT;
    record_put_string(&reply, "tab", tab);
    put_list(&reply, params, class);
    if (class)
        record_put(&reply, "class", class_summary(class));
    put_details(&reply, params, tab, class);
    record_put_int(&reply, "pooled_strings", (gint64)strings_pool_size());
    record_put_int(&reply, "metaspace", (gint64)metaspace_used());
    record_put_int(&reply, "metaspace_program", (gint64)metaspace_used_by_program());
    if (metaspace_limit() != SIZE_MAX)
        record_put_int(&reply, "metaspace_limit", (gint64)metaspace_limit());
    return record_end(&reply);
}
