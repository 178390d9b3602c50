#include "engine/inspect/values.h"

#include "engine/classfile/descriptor.h"
#include "engine/classfile/disassembly.h"
#include "engine/heap/heap.h"
#include "engine/heap/locals.h"
#include "engine/loader/calls.h"
#include "engine/model/text.h"

#include <inttypes.h>

enum {
    LABEL_LENGTH = 40
};

static struct {
    GHashTable *known;  /* id -> object, for this moment */
    GHashTable *labels; /* id -> label, for this reply */
    GPtrArray *objects;
    GArray *ids;
} mentions;

static void prepare_mentions(void)
{
    if (mentions.known)
        return;
    mentions.known = g_hash_table_new(NULL, NULL);
    mentions.labels = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    mentions.objects = g_ptr_array_new();
    mentions.ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
}

char *inspect_class_name(const Class *class)
{
    return class->element_kind ? descriptor_to_source(class->name) : class_dotted_name(class);
}

const char *inspect_class_state(const Class *class)
{
    static const char *const names[] = {
        [CLASS_LOADED] = "loaded",           [CLASS_VERIFIED] = "verified",
        [CLASS_PREPARED] = "prepared",       [CLASS_INITIALIZING] = "initialising",
        [CLASS_INITIALIZED] = "initialised", [CLASS_FAILED] = "failed",
    };
    return names[class->state];
}

bool inspect_name_ends_with(const char *full, const char *wanted, char separator)
{
    if (!wanted || !g_str_has_suffix(full, wanted))
        return false;
    size_t rest = strlen(full) - strlen(wanted);
    return rest == 0 || full[rest - 1] == separator;
}

bool inspect_class_is_named(const Class *class, Symbol name)
{
    return class->name == name ||
           (class->is_user && inspect_name_ends_with(class->name, name, '/'));
}

static char *short_class_name(const Class *class)
{
    g_autofree char *name = inspect_class_name(class);
    name[strcspn(name, "/")] = '\0'; /* a hidden class's number */
    const char *dot = strrchr(name, '.');
    return g_strdup(dot ? dot + 1 : name);
}

char *inspect_source_path(const Class *class)
{
    if (!class->file || !class->file->source_file)
        return NULL;
    const char *name = class->file->name;
    const char *slash = strrchr(name, '/');
    return g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - name) : 0, name,
                           class->file->source_file);
}

static char *method_signature(const Method *method)
{
    GString *text = g_string_new(method->name);
    g_string_append_c(text, '(');
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        g_autofree char *name = descriptor_to_source(type);
        const char *dot = strrchr(name, '.');
        g_string_append(text, type == method->descriptor + 1 ? "" : ", ");
        g_string_append(text, dot ? dot + 1 : name);
    }
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

void inspect_put_method(Record *record, const Method *method)
{
    record_take_string(record, "class", inspect_class_name(method->owner));
    record_put_string(record, "method", method->name);
    record_put_string(record, "descriptor", method->descriptor);
    record_take_string(record, "signature", method_signature(method));
    record_put_int(record, "method_id", method->id);
    record_take_string(record, "source", inspect_source_path(method->owner));
    record_put_bool(record, "library", !method->owner->is_user);
}

/* A character as it would stand between quotes in source. */
static void append_escaped(GString *text, gunichar character)
{
    static const char plain[] = "\n\t\r\\";
    const char *special = character > 0 && character < 0x80 ? strchr(plain, (int)character) : NULL;
    if (special)
        g_string_append_printf(text, "\\%c", "ntr\\"[special - plain]);
    else if (g_unichar_isprint(character))
        g_string_append_unichar(text, character);
    else
        g_string_append_printf(text, "\\u%04x", character);
}

static char *quoted(const Object *string)
{
    g_autofree char *content = string_to_utf8(string, LABEL_LENGTH);
    GString *text = g_string_new("\"");
    for (const char *next = content; *next; next = g_utf8_next_char(next))
        append_escaped(text, g_utf8_get_char(next));
    g_string_append(text, string_length(string) > LABEL_LENGTH ? "…\"" : "\"");
    return g_string_free(text, FALSE);
}

/* The system space is folded away, and its numbers with it. Nor does one mean much off the heap. */
static char *numbered_label(int64_t id, const Class *class)
{
    g_autofree char *name = class ? short_class_name(class) : g_strdup("Object");
    return id < 0 || id >= FIRST_LOCAL_SERIAL ? g_steal_pointer(&name)
                                              : g_strdup_printf("%s #%" PRId64, name, id);
}

static char *label_of(const Object *object)
{
    const Class *class = object_class(object);
    if (class->name == SYMBOL("java/lang/String") && inspect_field(object, "value"))
        return quoted(object);
    if (class->name == SYMBOL("java/lang/Class") && mirror_class(object)) {
        g_autofree char *name = short_class_name(mirror_class(object));
        return g_strconcat(name, ".class", NULL);
    }
    if (box_kind(class)) {
        g_autofree char *name = short_class_name(class);
        g_autoptr(GVariant) value = inspect_value(box_value(object), box_kind(class));
        g_autofree char *text = value_text(value, NULL);
        return g_strdup_printf("%s(%s)", name, text);
    }
    return numbered_label(object_id(object), class);
}

static bool is_mentioned(int64_t id)
{
    prepare_mentions();
    return g_hash_table_contains(mentions.labels, (void *)id);
}

static void mention(int64_t id, char *label)
{
    g_hash_table_insert(mentions.labels, (void *)id, label);
    g_array_append_val(mentions.ids, id);
}

static GVariant *reference_to(int64_t id)
{
    Record record = RECORD_INIT;
    record_put_int(&record, "ref", id);
    return record_end(&record);
}

GVariant *inspect_reference(Object *object)
{
    object = heap_current(object);
    if (!object)
        return g_variant_new_maybe(G_VARIANT_TYPE_VARIANT, NULL);
    int64_t id = object_id(object);
    if (!is_mentioned(id)) {
        mention(id, label_of(object));
        g_hash_table_insert(mentions.known, (void *)id, object);
        g_ptr_array_add(mentions.objects, object);
    }
    return reference_to(id);
}

GVariant *inspect_past_reference(int64_t id, const Class *class)
{
    if (!is_mentioned(id))
        mention(id, numbered_label(id, class));
    return reference_to(id);
}

GVariant *inspect_value(Slot value, char kind)
{
    switch (kind) {
    case 'L':
    case '[':
        return inspect_reference(value.ref);
    case 'Z':
        return g_variant_new_boolean(value.i != 0);
    case 'J':
        return g_variant_new_int64(value.j);
    case 'D':
        return g_variant_new_double(value.d);
    case 'F': {
        g_autofree char *digits = number_text(value.f, true);
        return g_variant_new_double(g_ascii_strtod(digits, NULL));
    }
    case 'C': {
        GString *text = g_string_new(NULL);
        append_escaped(text, (uint16_t)value.i);
        return g_variant_new_take_string(g_string_free(text, FALSE));
    }
    default:
        return g_variant_new_int32(value.i);
    }
}

GVariant *inspect_value_at(const void *address, char kind)
{
    return inspect_value(value_load(address, kind_is_reference(kind) ? 'L' : kind), kind);
}

Object *inspect_field(const Object *object, const char *name)
{
    const Field *field = object ? class_instance_field(object_class(object), name) : NULL;
    Object *value =
        field && field->kind == 'L' ? *(Object **)object_at(object, field->offset) : NULL;
    return heap_current(value);
}

int32_t inspect_int_field(const Object *object, const char *name)
{
    const Field *field = object ? class_instance_field(object_class(object), name) : NULL;
    return field ? value_load(object_at(object, field->offset), field->kind).i : 0;
}

typedef struct {
    int64_t id;
    Object *found;
} Hunt;

static bool hunt_on(Object *object, void *data)
{
    Hunt *hunt = data;
    if (object_serial(object) == (uint64_t)ABS(hunt->id))
        hunt->found = object;
    return !hunt->found;
}

/* Only a frame's slots hold an object that is off the heap. */
static Object *find_off_heap(int64_t id)
{
    FOR_EACH_THREAD(thread) {
        FOR_EACH_FRAME(frame, thread) {
            FrameKinds kinds = frame_kinds(thread, frame);
            for (uint32_t i = 0; i < kinds.local_count + kinds.operand_count; i++) {
                Object *held =
                    (i < kinds.local_count ? frame->slots[i]
                                           : frame_operands(frame)[i - kinds.local_count])
                        .ref;
                char kind =
                    i < kinds.local_count ? kinds.locals[i] : kinds.operands[i - kinds.local_count];
                if (kind == 'L' && object_is_local(held) && object_id(held) == id)
                    return held;
            }
        }
    }
    return NULL;
}

Object *inspect_find_object(int64_t id)
{
    prepare_mentions();
    Hunt hunt = {id, g_hash_table_lookup(mentions.known, (void *)id)};
    if (!hunt.found && id >= FIRST_LOCAL_SERIAL)
        hunt.found = find_off_heap(id);
    if (!hunt.found && id != 0)
        heap_walk(id < 0, hunt_on, &hunt);
    return hunt.found;
}

const GPtrArray *inspect_mentions(void)
{
    prepare_mentions();
    return mentions.objects;
}

GVariant *inspect_take_labels(void)
{
    prepare_mentions();
    Record labels = RECORD_INIT;
    for (guint i = 0; i < mentions.ids->len; i++) {
        int64_t id = g_array_index(mentions.ids, int64_t, i);
        char key[24];
        g_snprintf(key, sizeof key, "%" PRId64, id);
        record_put_string(&labels, key, g_hash_table_lookup(mentions.labels, (void *)id));
    }
    g_hash_table_remove_all(mentions.labels);
    g_ptr_array_set_size(mentions.objects, 0);
    g_array_set_size(mentions.ids, 0);
    return record_end(&labels);
}

void inspect_forget_objects(void)
{
    if (mentions.known)
        g_hash_table_remove_all(mentions.known);
}
