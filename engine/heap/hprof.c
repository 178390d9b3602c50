#include "engine/heap/hprof.h"

#include "engine/heap/pause_totals.h"
#include "engine/model/flags.h"
#include "engine/model/loader.h"
#include "engine/model/roots.h"
#include "engine/model/upcalls_inputs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    RECORD_TEXT = 0x01,
    RECORD_CLASS = 0x02,
    RECORD_FRAME = 0x04,
    RECORD_TRACE = 0x05,
    RECORD_SEGMENT = 0x1c,
    RECORD_END = 0x2c,

    DUMP_ROOT_GLOBAL = 0x01,
    DUMP_ROOT_FRAME = 0x03,
    DUMP_ROOT_CLASS = 0x05,
    DUMP_ROOT_MONITOR = 0x07,
    DUMP_ROOT_THREAD = 0x08,
    DUMP_CLASS = 0x20,
    DUMP_INSTANCE = 0x21,
    DUMP_OBJECT_ARRAY = 0x22,
    DUMP_PRIMITIVE_ARRAY = 0x23,
    DUMP_ROOT_UNKNOWN = 0xff,

    ID_SIZE = 8,
    EMPTY_TRACE = 1, /* a thread's trace has its id plus this */
    /* A record's length has 32 bits. */
    SEGMENT_LIMIT = 1 << 30,
    ARRAY_LIMIT = INT32_MAX,
};

/* The format numbers the types by their place here. */
static const char type_codes[] = "..L.ZCFDBSIJ";
static const uint8_t type_sizes[] = {0, 0, ID_SIZE, 0, 1, 2, 4, 8, 1, 2, 4, 8};

static bool (*is_wanted)(const Object *object); /* NULL for all */
static FILE *out;
static bool has_failed;
static off_t record_start;
static uint64_t record_size;
static GHashTable *texts;  /* the symbols that have been written */
static GHashTable *depths; /* of each frame in its thread's trace */

static void put(uint64_t value, int size)
{
    record_size += size;
    while (size-- > 0)
        has_failed |= putc_unlocked((uint8_t)(value >> 8 * size), out) == EOF;
}

static void put_chars(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        put(text[i], 1);
}

static bool is_dumped(const Object *object)
{
    return object && (!is_wanted || is_wanted(object));
}

/* A tool may ask for a dump in the middle of a collection. */
static void put_id(Object *object)
{
    object = heap_current(object);
    put(is_dumped(object) ? (uintptr_t)object : 0, ID_SIZE);
}

static int type_of(char kind)
{
    return strchr(type_codes, kind) - type_codes;
}

static void put_value(const void *address, char kind)
{
    int size = type_sizes[type_of(kind)];
    if (!address)
        put(0, size);
    else if (kind == 'L')
        put_id(heap_slot_get(address));
    else
        put(value_get(address, kind).bits, size);
}

static void begin_record(int tag, uint32_t size)
{
    put(tag, 1);
    put(0, 4);
    put(size, 4);
    record_size = 0;
}

static void begin_segment(void)
{
    begin_record(RECORD_SEGMENT, 0);
    record_start = ftello(out);
}

static void end_segment(void)
{
    has_failed |= fseeko(out, record_start - 4, SEEK_SET) != 0;
    put(record_size, 4);
    has_failed |= fseeko(out, 0, SEEK_END) != 0;
}

static uint64_t text_id(Symbol text)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(texts, text));
}

static void write_text(Symbol text)
{
    if (!text || text_id(text))
        return;
    g_hash_table_insert(texts, (void *)text, GSIZE_TO_POINTER(g_hash_table_size(texts) + 1));
    begin_record(RECORD_TEXT, ID_SIZE + strlen(text));
    put(text_id(text), ID_SIZE);
    put_chars(text, strlen(text));
}

static bool is_dumped_as_class(const Class *class)
{
    return class && is_dumped(class->mirror) && !class->primitive_kind;
}

static void write_class_name(const Class *class)
{
    write_text(class->name);
    for (uint32_t i = 0; i < class->field_count; i++)
        write_text(class->fields[i].name);
    begin_record(RECORD_CLASS, 8 + 2 * ID_SIZE);
    put(class->id, 4);
    put_id(class->mirror);
    put(EMPTY_TRACE, 4);
    put(text_id(class->name), ID_SIZE);
}

static void write_trace(uint32_t thread_id, uint64_t first_frame, uint32_t depth)
{
    begin_record(RECORD_TRACE, 12 + depth * ID_SIZE);
    put(EMPTY_TRACE + thread_id, 4);
    put(thread_id, 4);
    put(depth, 4);
    for (uint32_t i = 0; i < depth; i++)
        put(first_frame + i, ID_SIZE);
}

static void write_stack(const Thread *thread)
{
    uint64_t first_frame = (uint64_t)thread->id << 32;
    uint32_t depth = 0;
    FOR_EACH_FRAME(frame, thread) {
        const Method *method = frame->method;
        Symbol names[] = {method->name, method->descriptor, method->owner->file->source_file};
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            write_text(names[i]);
        begin_record(RECORD_FRAME, 8 + 4 * ID_SIZE);
        g_hash_table_insert(depths, (void *)frame, GUINT_TO_POINTER(depth));
        put(first_frame + depth++, ID_SIZE);
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            put(text_id(names[i]), ID_SIZE);
        put(method->owner->id, 4);
        put(method->access & ACC_NATIVE ? -3 : method_line(method, frame_pc(frame)), 4);
    }
    write_trace(thread->id, first_frame, depth);
}

static bool is_listed(const Field *field, bool statics)
{
    return field->info && !!(field->access & ACC_STATIC) == statics;
}

static void dump_field_list(const Class *class, bool statics)
{
    uint16_t count = 0;
    for (uint32_t i = 0; i < class->field_count; i++)
        count += is_listed(&class->fields[i], statics);
    put(count, 2);
    for (const Field *field = class->fields; count > 0; field++) {
        if (!is_listed(field, statics))
            continue;
        count--;
        put(text_id(field->name), ID_SIZE);
        put(type_of(field->kind), 1);
        if (statics)
            put_value(field->address, field->kind);
    }
}

static void dump_class(const Class *class)
{
    put(DUMP_CLASS, 1);
    put_id(class->mirror);
    put(EMPTY_TRACE, 4);
    put_id(class->super ? class->super->mirror : NULL);
    put_id(loader_object(class->loader));
    for (int i = 0; i < 4; i++) /* signers, protection domain, and two reserved */
        put_id(NULL);
    put(class->instance_size, 4);
    put(0, 2); /* constants */
    dump_field_list(class, true);
    dump_field_list(class, false);
}

/* The class's own fields come first. Returns their size, and writes them if `object` is given. */
static uint32_t dump_fields(const Class *class, const Object *object)
{
    uint32_t size = 0;
    for (; class; class = class->super) {
        for (uint32_t i = 0; i < class->field_count; i++) {
            const Field *field = &class->fields[i];
            if (!is_listed(field, false))
                continue;
            size += type_sizes[type_of(field->kind)];
            if (object)
                put_value(object_at(object, field->offset), field->kind);
        }
    }
    return size;
}

static void dump_array(const Object *array, const Class *class)
{
    int32_t length = MIN(array->length, ARRAY_LIMIT >> class->element_shift);
    put(length, 4);
    if (class->element_kind == 'L')
        put_id(class->mirror);
    else
        put(type_of(class->element_kind), 1);
    for (size_t i = 0; i < (size_t)length; i++)
        put_value(ELEMENTS(uint8_t, array) + (i << class->element_shift), class->element_kind);
}

static bool dump_object(Object *object, void *data)
{
    const Class *class = object_class(object);
    if (!is_dumped(object) || !class ||
        (class == object_class(class->mirror) && is_dumped_as_class(mirror_class(object))))
        return true;
    if (record_size > SEGMENT_LIMIT) {
        end_segment();
        begin_segment();
    }
    char kind = class->element_kind;
    put(!kind ? DUMP_INSTANCE : kind == 'L' ? DUMP_OBJECT_ARRAY : DUMP_PRIMITIVE_ARRAY, 1);
    put_id(object);
    put(EMPTY_TRACE, 4);
    if (kind) {
        dump_array(object, class);
    } else {
        put_id(class->mirror);
        put(dump_fields(class, NULL), 4);
        dump_fields(class, object);
    }
    return !has_failed;
}

static void dump_root(AnySlot cell, const Root *root, void *data)
{
    bool is_in_frame = (root->kind == ROOT_LOCAL || root->kind == ROOT_OPERAND);
    put(is_in_frame && root->thread->object ? DUMP_ROOT_FRAME
        : root->kind == ROOT_CLASS          ? DUMP_ROOT_CLASS
        : root->kind == ROOT_MONITOR        ? DUMP_ROOT_MONITOR
        : root->kind == ROOT_JNI_GLOBAL     ? DUMP_ROOT_GLOBAL
                                            : DUMP_ROOT_UNKNOWN,
        1);
    put_id(any_slot_get(cell));
    if (is_in_frame && root->thread->object) {
        put(root->thread->id, 4);
        put(GPOINTER_TO_UINT(g_hash_table_lookup(depths, root->frame)), 4);
    } else if (root->kind == ROOT_JNI_GLOBAL) {
        put(0, ID_SIZE);
    }
}

static void dump_heap(void)
{
    begin_segment();
    FOR_EACH_CLASS(class)
        if (is_dumped_as_class(class))
            dump_class(class);
    heap_walk(true, dump_object, NULL);
    heap_walk(false, dump_object, NULL);
    FOR_EACH_THREAD(thread) {
        if (!thread->object)
            continue;
        put(DUMP_ROOT_THREAD, 1);
        put_id(thread->object);
        put(thread->id, 4);
        put(EMPTY_TRACE + thread->id, 4);
    }
    roots_visit(dump_root, NULL, true);
    end_segment();
    begin_record(RECORD_END, 0);
}

static void write_dump(void)
{
    static const char magic[] = "JAVA PROFILE 1.0.2";
    texts = g_hash_table_new(NULL, NULL);
    depths = g_hash_table_new(NULL, NULL);
    put_chars(magic, sizeof magic);
    put(ID_SIZE, 4);
    put(g_get_real_time() / 1000, 8);
    FOR_EACH_CLASS(class)
        if (is_dumped_as_class(class))
            write_class_name(class);
    write_trace(0, 0, 0);
    FOR_EACH_THREAD(thread)
        write_stack(thread);
    dump_heap();
    g_hash_table_unref(texts);
    g_hash_table_unref(depths);
}

char *hprof_dump_to(const char *path, bool (*filter)(const Object *object))
{
    GString *report = g_string_new(NULL);
    g_string_printf(report, "Dumping heap to %s ...\n", path);
    int64_t start = g_get_monotonic_time();
    /* A dump holds every secret that the program had, so only its owner may read it. */
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    out = fd >= 0 ? fdopen(fd, "w") : NULL;
    if (!out) {
        g_string_append_printf(report, "Unable to create %s: %s\n", path, g_strerror(errno));
        return g_string_free(report, false);
    }
    is_wanted = filter;
    has_failed = false;
    write_dump();
    long long size = ftello(out);
    if (fclose(out) != 0 || has_failed)
        g_string_append_printf(report, "Dump file is incomplete: %s\n", g_strerror(errno));
    else
        g_string_append_printf(report, HPROF_SUCCESS " [%lld bytes in %.3f secs]\n", size,
                               (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
    return g_string_free(report, false);
}

/* Runs only in the live run. The second dump's name ends in ".1", and so on. */
static GBytes *dump_as_flags_say(void *data)
{
    static int earlier_dumps;
    const char *given = flag_text(FLAG_HeapDumpPath);
    g_autoptr(GString) path = g_string_new(given);
    if (!given || g_file_test(given, G_FILE_TEST_IS_DIR))
        g_string_append_printf(path, "%sjava_pid%d.hprof",
                               given && !g_str_has_suffix(given, "/") ? "/" : "", getpid());
    if (earlier_dumps++ > 0)
        g_string_append_printf(path, ".%d", earlier_dumps - 1);
    char *report = hprof_dump_to(path->str, NULL);
    return g_bytes_new_take(report, strlen(report));
}

static void dump_and_say_so(void)
{
    g_autoptr(GBytes) report = input_fetch(dump_as_flags_say, NULL);
    vm_print(1, "%.*s", (int)g_bytes_get_size(report),
             (const char *)g_bytes_get_data(report, NULL));
}

/* A tool may change the flags, so they are read again when they count. */
void hprof_init(void)
{
    flag_is_on(FLAG_HeapDumpOnOutOfMemoryError);
    flag_is_on(FLAG_HeapDumpBeforeFullGC);
    flag_is_on(FLAG_HeapDumpAfterFullGC);
    flag_text(FLAG_HeapDumpPath);
}

void hprof_dump_on_exhaustion(const char *message)
{
    static bool has_dumped;
    if (has_dumped || !flag_is_on(FLAG_HeapDumpOnOutOfMemoryError))
        return;
    has_dumped = true;
    vm_print(1, "java.lang.OutOfMemoryError: %s\n", message);
    dump_and_say_so();
}

void hprof_dump_at_pause(const CollectionKind *kind, bool is_over)
{
    if (flag_is_on(is_over ? FLAG_HeapDumpAfterFullGC : FLAG_HeapDumpBeforeFullGC) &&
        pause_is_full(kind))
        dump_and_say_so();
}
