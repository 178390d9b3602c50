#include "engine/evaluation/scratch.h"

#include "engine/heap/space.h"
#include "engine/heap/strings.h"
#include "engine/loader/loading.h"
#include "engine/model/fields.h"

enum {
    MAX_LITERALS = 16,
};

static struct {
    size_t used;
    struct {
        Symbol text;
        Object *string;
    } literals[MAX_LITERALS];
    int literal_count;
} scratch;

void scratch_clear(void)
{
    scratch.used = 0;
    scratch.literal_count = 0;
}

bool scratch_holds(const Object *object)
{
    return block_holds(memory.scratch, object);
}

Object *scratch_new(const Class *class, int32_t length)
{
    size_t size = class->element_kind ? array_size(class, length) : class->instance_size;
    if (length < 0 || size > memory.scratch.size - scratch.used)
        return NULL;
    Object *object = memset(memory.scratch.start + scratch.used, 0, size);
    scratch.used += size;
    object->class_id = class->id;
    if (class->element_kind)
        object->length = length;
    return object;
}

static Object *new_string(const gunichar2 *chars, glong length)
{
    bool is_wide = false;
    for (glong i = 0; i < length; i++)
        is_wide |= chars[i] > UINT8_MAX;
    Object *bytes = scratch_new(class_primitive_if_made('B')->array, (int32_t)length << is_wide);
    Object *string =
        scratch_new(class_find_loaded(bootstrap_loader(), SYMBOL("java/lang/String")), 0);
    if (!bytes || !string)
        return NULL;
    for (glong i = 0; i < length; i++) {
        if (is_wide)
            ELEMENTS(uint16_t, bytes)[i] = chars[i];
        else
            ELEMENTS(uint8_t, bytes)[i] = (uint8_t)chars[i];
    }
    heap_slot_set(REF_SLOT(string, "value"), bytes);
    FIELD(int8_t, string, "coder") = (int8_t)is_wide;
    return string;
}

Object *scratch_literal(Symbol text)
{
    for (int i = 0; i < scratch.literal_count; i++)
        if (scratch.literals[i].text == text)
            return scratch.literals[i].string;
    Object *pooled = strings_find_literal(text);
    if (pooled || scratch.literal_count == MAX_LITERALS)
        return pooled;
    glong length;
    g_autofree gunichar2 *chars = g_utf8_to_utf16(text, -1, NULL, &length, NULL);
    scratch.literals[scratch.literal_count].text = text;
    return scratch.literals[scratch.literal_count++].string =
               chars ? new_string(chars, length) : NULL;
}
