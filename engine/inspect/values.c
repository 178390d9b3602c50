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
    LabelList in_order;
} mentions;

static void prepare_mentions(void)
{
    if (mentions.known)
        return;
    mentions.known = g_hash_table_new(NULL, NULL);
    mentions.labels = g_hash_table_new(NULL, NULL);
    mentions.objects = g_ptr_array_new();
}

char *inspect_class_name(const Class *class)
{
    return class->element_kind ? descriptor_to_source(class->name) : class_dotted_name(class);
}

ClassStage inspect_class_state(const Class *class)
{
    static const ClassStage names[] = {
        [CLASS_LOADED] = STAGE_LOADED,           [CLASS_VERIFIED] = STAGE_VERIFIED,
        [CLASS_PREPARED] = STAGE_PREPARED,       [CLASS_INITIALIZING] = STAGE_INITIALISING,
        [CLASS_INITIALIZED] = STAGE_INITIALISED, [CLASS_FAILED] = STAGE_FAILED,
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

/* Ids are never used again, so a class's name is made only once. */
const char *inspect_lasting_class_name(const Class *class)
{
    static GHashTable *names;
    names = names ?: g_hash_table_new(NULL, NULL);
    char *name = g_hash_table_lookup(names, GUINT_TO_POINTER(class->id));
    if (!name) {
        name = inspect_class_name(class);
        g_hash_table_insert(names, GUINT_TO_POINTER(class->id), name);
    }
    return name;
}

/* Without its package, or a hidden class's number. */
static GString *short_class_name(const Class *class)
{
    const char *name = inspect_lasting_class_name(class), *end = name + strcspn(name, "/");
    const char *start = end;
    while (start > name && start[-1] != '.')
        start--;
    return g_string_new_len(start, end - start);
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

MethodRecord inspect_method(const Method *method)
{
    return (MethodRecord){
        .class = reply_keep(inspect_class_name(method->owner)),
        .method = method->name,
        .descriptor = method->descriptor,
        .signature = reply_keep(method_signature(method)),
        .method_id = method->id,
        .source = reply_keep(inspect_source_path(method->owner)),
        .library = !method->owner->is_user,
    };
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
    GString *text = g_string_append_c(g_string_sized_new(strlen(content) + sizeof "\"…\""), '"');
    for (const char *next = content; *next; next = g_utf8_next_char(next)) {
        if (g_ascii_isprint(*next) && *next != '\\')
            g_string_append_c(text, *next);
        else
            append_escaped(text, g_utf8_get_char(next));
    }
    g_string_append(text, string_length(string) > LABEL_LENGTH ? "…\"" : "\"");
    return g_string_free(text, FALSE);
}

/* The system space is folded away, and its numbers with it. Nor does one mean much off the heap. */
static char *numbered_label(int64_t id, const Class *class)
{
    GString *text = class ? short_class_name(class) : g_string_new("Object");
    char number[sizeof " #" + 20];
    if (id >= 0 && id < FIRST_LOCAL_SERIAL) {
        g_snprintf(number, sizeof number, " #%" PRId64, id);
        g_string_append(text, number);
    }
    return g_string_free(text, FALSE);
}

char *inspect_label(const Object *object)
{
    const Class *class = object_class(object);
    if (class->name == SYMBOL("java/lang/String") && inspect_field(object, "value"))
        return quoted(object);
    if (class->name == SYMBOL("java/lang/Class") && mirror_class(object)) {
        GString *name = short_class_name(mirror_class(object));
        return g_string_free(g_string_append(name, ".class"), FALSE);
    }
    if (box_kind(class)) {
        g_autoptr(GString) name = short_class_name(class);
        g_autofree char *text = value_text(inspect_value(box_value(object), box_kind(class)));
        return g_strdup_printf("%s(%s)", name->str, text);
    }
    return numbered_label(object_id(object), class);
}

/* NULL unless this reply has mentioned the object. */
static const char *known_label(int64_t id)
{
    prepare_mentions();
    return g_hash_table_lookup(mentions.labels, (void *)id);
}

static const char *add_label(int64_t id, char *label)
{
    g_hash_table_insert(mentions.labels, (void *)id, label);
    return REPLY_ADD(mentions.in_order, (Label){id, reply_keep(label)}).text;
}

Value inspect_reference(Object *object)
{
    object = heap_current(object);
    if (!object)
        return (Value){.kind = VALUE_NULL};
    int64_t id = object_id(object);
    const char *label = known_label(id);
    if (!label) {
        label = add_label(id, inspect_label(object));
        g_hash_table_insert(mentions.known, (void *)id, object);
        g_ptr_array_add(mentions.objects, object);
    }
    return (Value){VALUE_REFERENCE, .integer = id, .text = label};
}

void inspect_mention(Object *object)
{
    inspect_reference(object);
}

Value inspect_past_reference(int64_t id, const Class *class)
{
    const char *label = known_label(id) ?: add_label(id, numbered_label(id, class));
    return (Value){VALUE_REFERENCE, .integer = id, .text = label};
}

Value inspect_value(Slot value, char kind)
{
    switch (kind) {
    case 'L':
    case '[':
        return inspect_reference(value.ref);
    case 'Z':
        return (Value){VALUE_BOOLEAN, .integer = value.i != 0};
    case 'J':
        return (Value){VALUE_LONG, .integer = value.j};
    case 'D':
        return (Value){VALUE_DOUBLE, .real = value.d};
    case 'F': {
        g_autofree char *digits = number_text(value.f, true);
        return (Value){VALUE_DOUBLE, .real = g_ascii_strtod(digits, NULL)};
    }
    case 'C': {
        GString *text = g_string_new(NULL);
        append_escaped(text, (uint16_t)value.i);
        return (Value){VALUE_CHAR, .integer = (uint16_t)value.i,
                       .text = reply_keep(g_string_free(text, FALSE))};
    }
    default:
        return (Value){VALUE_INT, .integer = value.i};
    }
}

Value inspect_value_at(const void *address, char kind)
{
    return kind_is_reference(kind) ? inspect_reference(heap_peek(address))
                                   : inspect_value(value_get(address, kind), kind);
}

/* Walking a long chain asks for the same few fields again and again. */
static const Field *find_field(const Object *object, const char *name)
{
    static struct {
        uint32_t class_id;
        const char *name;
        const Field *field;
    } cache[251];
    if (!object)
        return NULL;
    __auto_type entry = &cache[(object->class_id + (uintptr_t)name) % G_N_ELEMENTS(cache)];
    if (entry->class_id != object->class_id || entry->name != name)
        *entry = (typeof(*entry)){object->class_id, name,
                                  class_instance_field(object_class(object), name)};
    return entry->field;
}

Object *inspect_reference_in(const Object *object, const Field *field)
{
    return heap_peek(field_slot(object, field->offset));
}

Object *inspect_field(const Object *object, const char *name)
{
    const Field *field = find_field(object, name);
    return field && field->kind == 'L' ? inspect_reference_in(object, field) : NULL;
}

Slot inspect_primitive_field(const Object *object, const char *name)
{
    const Field *field = find_field(object, name);
    return field && field->kind != 'L' ? value_get(object_at(object, field->offset), field->kind)
                                       : NO_VALUE;
}

int32_t inspect_int_field(const Object *object, const char *name)
{
    return inspect_primitive_field(object, name).i;
}

Object *inspect_element(const Object *array, int32_t index)
{
    return heap_peek(element_slot(array, index));
}

const Class *inspect_supertype(const Class *class, const char *name)
{
    if (!class || g_str_equal(class->name, name))
        return class;
    const Class *found = inspect_supertype(class->super, name);
    for (int i = 0; i < class->interface_count && !found; i++)
        found = inspect_supertype(class->interfaces[i], name);
    return found;
}

typedef struct {
    int64_t id;
    Object *found;
} IdSearch;

static bool match_id(Object *object, void *data)
{
    IdSearch *search = data;
    if (object_serial(object) == (uint64_t)ABS(search->id))
        search->found = object;
    return !search->found;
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
    IdSearch search = {id, g_hash_table_lookup(mentions.known, (void *)id)};
    if (!search.found && id >= FIRST_LOCAL_SERIAL)
        search.found = find_off_heap(id);
    if (!search.found && id != 0)
        heap_walk(id < 0, match_id, &search);
    return search.found;
}

const GPtrArray *inspect_mentions(void)
{
    prepare_mentions();
    return mentions.objects;
}

LabelList inspect_labels(void)
{
    return mentions.in_order;
}

void inspect_forget_mentions(void)
{
    prepare_mentions();
    g_hash_table_remove_all(mentions.labels);
    g_ptr_array_set_size(mentions.objects, 0);
    mentions.in_order = (LabelList){0};
}

void inspect_forget_objects(void)
{
    if (mentions.known)
        g_hash_table_remove_all(mentions.known);
}
