#include "tests/engine/heap/bare-machine.h"

#include "engine/heap/strings.h"
#include "engine/model/flags.h"
#include "engine/model/options.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/model/upcalls_library.h"
#include "engine/model/upcalls_memory_model.h"
#include "engine/model/upcalls_roots.h"
#include "engine/model/upcalls_threads.h"

BareClasses bare;

static Class *new_class(const char *name)
{
    Class *class = g_new0(Class, 1);
    class->name = name;
    class->id = MAX(class_table_length, 1);
    class_table_length = class->id + 1;
    class_table[class->id] = class;
    return class;
}

static Class *new_array_class(const char *name, char kind, uint8_t shift)
{
    Class *class = new_class(name);
    class->element_kind = kind;
    class->element_shift = shift;
    return class;
}

/* The fields lie like the elements of an Object[]. All are references, but for "coder". */
static Class *new_instance_class(const char *name, const char *field_names)
{
    Class *class = new_class(name);
    char **names = g_strsplit(field_names, " ", 0);
    class->field_count = g_strv_length(names);
    class->fields = g_new0(Field, class->field_count);
    class->reference_offsets = g_new0(uint32_t, class->field_count);
    class->instance_size = array_size(bare.objects, (int32_t) class->field_count);
    for (uint32_t i = 0; i < class->field_count; i++) {
        class->fields[i] =
            (Field){.name = names[i], .offset = ARRAY_HEADER_SIZE + heap_slot_size() * i};
        if (!g_str_equal(names[i], "referent") && !g_str_equal(names[i], "coder"))
            class->reference_offsets[class->reference_count++] = class->fields[i].offset;
    }
    g_free(names);
    return class;
}

/* Not inlined: see reference_encoding in heap_slot.h. */
static G_GNUC_NO_INLINE void make_classes(void)
{
    bare.objects = new_array_class("Object[]", 'L', __builtin_ctz(heap_slot_size()));
    bare.node = new_instance_class("Node", "left right");
    bare.string = new_instance_class("String", "value coder");
    bare.bytes = new_array_class("byte[]", 'B', 0);
    for (int kind = REFERENCE_SOFT; kind <= REFERENCE_PHANTOM; kind++) {
        bare.references[kind] = new_instance_class("Reference", "referent next discovered");
        bare.references[kind]->reference_kind = kind;
    }
}

void bare_machine_start(const char *collector, const char *options)
{
    static Thread thread = {.window = &heap.program};
    machine.thread = machine.threads = &thread;
    machine.booted = true;

    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_autofree char **split = g_strsplit(options, " ", 0);
    for (char **word = split; *word; word++)
        g_ptr_array_add(words, *word);
    options_init(words);
    flags_init();
    flags_check();
    heap_init(collector);
    options_refuse_unknown();
    make_classes();
    strings_init(bare.string, bare.bytes);
}

/* The layers above the heap, which have nothing to do here. */

void monitors_visit(RootVisitor visit, void *data)
{
}

void monitors_deflate_idle(const char *cause)
{
}

void jni_roots_visit(RootVisitor visit, void *data)
{
}

void jni_roots_sweep(Survivor survivor, void *data)
{
}

void memory_model_drop_old_references(void)
{
}

void threads_signal(const void *reason)
{
}

void scheduler_end_turn(void)
{
}

void threads_run_to_polls(const char *cause)
{
}

void activity_note_collector(const char *name, CollectorActivity activity)
{
}

void classes_unload(bool (*is_alive)(Object *mirror, void *data), void *data)
{
}

void throw_out_of_memory(const char *message)
{
}

void throw_new(const char *class_name, const char *format, ...)
{
    g_assert_not_reached();
}

void jit_write_inlined_frames(Frame *innermost)
{
    g_assert_not_reached();
}

void finalizer_register(Object *object)
{
    g_assert_not_reached();
}

size_t metaspace_used(void)
{
    return 0;
}

int64_t input_clock(void)
{
    return 0;
}

void vm_print(int fd, const char *format, ...)
{
}

GBytes *input_fetch(GBytes *(*fetch)(void *data), void *data)
{
    return fetch(data);
}
