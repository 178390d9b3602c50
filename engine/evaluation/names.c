#include "engine/evaluation/names.h"

#include "engine/heap/heap.h"
#include "engine/loader/members.h"

/* A value, and the type that the source gives it. That type decides which field a name means. */
typedef struct {
    Slot slot;
    const char *descriptor;
    const Loader *loader;
} Operand;

/* Private fields are not inherited, so the name may then mean an outer class's field. */
static const Field *visible_field(const Class *class, const char *name)
{
    const Field *field = class_lookup_field(class, symbol_of(name), NULL);
    return field && field->info && (field->owner == class || !(field->access & ACC_PRIVATE)) ? field
                                                                                             : NULL;
}

static bool read_field(const Field *field, Object *holder, Operand *operand)
{
    bool is_static = field && field->access & ACC_STATIC;
    if (!field || (is_static ? field->owner->state != CLASS_INITIALIZED
                             : !holder || !class_is_subtype(object_class(holder), field->owner)))
        return false;
    *operand = (Operand){
        value_get(is_static ? field->address : object_at(holder, field->offset), field->kind),
        field->descriptor, field->owner->loader};
    return true;
}

static bool read_first(const EvaluationScope *scope, const char *name, Operand *operand)
{
    int slot = scope_local(scope, name, &operand->descriptor);
    operand->loader = scope->class->loader;
    if (slot >= 0) {
        operand->slot = scope->frame->slots[slot];
        return true;
    }
    bool has_this = scope_local(scope, "this", NULL) == 0;
    return read_field(visible_field(scope->class, name),
                      has_this ? heap_current(scope->frame->slots[0].ref) : NULL, operand);
}

static bool read_next(const char *name, Operand *operand)
{
    const char *type = operand->descriptor;
    Object *holder = kind_is_reference(*type) ? heap_current(operand->slot.ref) : NULL;
    if (holder && *type == '[' && g_str_equal(name, "length")) {
        *operand = (Operand){int_slot(holder->length), "I", NULL};
        return object_class(holder)->element_kind != 0;
    }
    if (!holder || *type != 'L')
        return false;
    const Class *class =
        scope_loaded_class(operand->loader, symbol_from_bytes(type + 1, strcspn(type, ";") - 1));
    return class && read_field(visible_field(class, name), holder, operand);
}

static char *take_name(const char **text)
{
    size_t length = strcspn(*text, ".[]");
    *text += length;
    return g_strndup(*text - length, length);
}

/* A leading zero would make it octal. */
static bool read_literal(const char *word, Operand *operand)
{
    guint64 number;
    if ((word[0] == '0' && word[1]) ||
        !g_ascii_string_to_unsigned(word, 10, 0, INT32_MAX, &number, NULL))
        return false;
    *operand = (Operand){int_slot((int32_t)number), "I", NULL};
    return true;
}

static bool read_element(Operand index, Operand *operand)
{
    const Object *array = *operand->descriptor == '[' ? heap_current(operand->slot.ref) : NULL;
    if (!array || !strchr("ISBC", *index.descriptor) || !array_holds(array, index.slot.i, 1))
        return false;
    const Class *class = object_class(array);
    char kind = *++operand->descriptor;
    if (class->element_kind != (kind_is_reference(kind) ? 'L' : kind))
        return false;
    operand->slot =
        value_get(ELEMENTS(uint8_t, array) + ((size_t)index.slot.i << class->element_shift), kind);
    return true;
}

/* It stops at the end of the text, or at a bracket that closes. */
static bool read_path(const EvaluationScope *scope, const char **text, Operand *operand)
{
    g_autofree char *first = take_name(text);
    bool is_read = read_literal(first, operand) || read_first(scope, first, operand);
    while (is_read && (**text == '.' || **text == '[')) {
        Operand index;
        if (*(*text)++ == '.') {
            g_autofree char *name = take_name(text);
            is_read = read_next(name, operand);
        } else {
            is_read =
                read_path(scope, text, &index) && *(*text)++ == ']' && read_element(index, operand);
        }
    }
    return is_read;
}

bool names_evaluate(const EvaluationScope *scope, const char *expression, TypedValue *value)
{
    Operand operand;
    if (!read_path(scope, &expression, &operand) || *expression)
        return false;
    char kind = operand.descriptor[0];
    *value = (TypedValue){operand.slot, kind_is_reference(kind) ? 'L' : kind};
    return true;
}
