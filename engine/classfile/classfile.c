/* Questions about a parsed file that are answered from its bytes. */
#include "engine/classfile/descriptor.h"
#include "engine/classfile/parser.h"

enum {
    MAX_ANNOTATION_DEPTH = 64
};

char constant_kind(const ClassFile *file, uint32_t index)
{
    switch (constant_tag(file, index)) {
    case CONSTANT_INTEGER:
        return 'I';
    case CONSTANT_FLOAT:
        return 'F';
    case CONSTANT_LONG:
        return 'J';
    case CONSTANT_DOUBLE:
        return 'D';
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_HANDLE:
    case CONSTANT_METHOD_TYPE:
        return 'L';
    case CONSTANT_DYNAMIC:
        return kind_on_stack(constant_member_descriptor(file, index)[0]);
    default:
        return 0;
    }
}

bool attribute_next(const ClassFile *file, Span table, Attribute *attribute)
{
    if (!table.bytes)
        return false;
    const uint8_t *at =
        attribute->name ? attribute->body.bytes + attribute->body.length : table.bytes + 2;
    if (at >= table.bytes + table.length)
        return false;
    *attribute = (Attribute){file->constants[read_u2(at)].text, {at + 6, read_u4(at + 2)}};
    return true;
}

Span attribute_find(const ClassFile *file, Span table, Symbol name)
{
    for (Attribute each = {0}; attribute_next(file, table, &each);)
        if (each.name == name && attribute_is_recognized(file, name))
            return each.body;
    return (Span){0};
}

uint16_t span_take(Span *rest, uint32_t size)
{
    if (rest->length < size)
        return rest->length = 0;
    rest->bytes += size;
    rest->length -= size;
    return size == 1 ? rest->bytes[-1] : read_u2(rest->bytes - 2);
}

static void skip_values(Span *rest, bool named, int depth)
{
    if (depth > MAX_ANNOTATION_DEPTH)
        rest->length = 0;
    for (int count = span_take(rest, 2); count > 0 && rest->length; count--) {
        if (named)
            span_take(rest, 2);
        uint16_t tag = span_take(rest, 1);
        if (tag != '[')
            span_take(rest, tag == 'e' ? 4 : 2);
        if (tag == '[' || tag == '@')
            skip_values(rest, tag == '@', depth + 1);
    }
}

/* Returns what follows the annotation's type: its pairs of names and values. */
static Span find_annotation(const ClassFile *file, Span table, Symbol descriptor)
{
    Span rest = attribute_find(file, table, SYMBOL("RuntimeVisibleAnnotations"));
    for (int count = span_take(&rest, 2); count > 0 && rest.length; count--) {
        uint16_t type = span_take(&rest, 2);
        if (constant_tag(file, type) == CONSTANT_UTF8 && file->constants[type].text == descriptor)
            return rest;
        skip_values(&rest, true, 0);
    }
    return (Span){0};
}

bool attribute_has_annotation(const ClassFile *file, Span table, Symbol descriptor)
{
    return find_annotation(file, table, descriptor).bytes != NULL;
}

Symbol attribute_annotation_text(const ClassFile *file, Span table, Symbol descriptor)
{
    Span pairs = find_annotation(file, table, descriptor);
    if (!pairs.bytes)
        return NULL;
    bool has_one = span_take(&pairs, 2) == 1;
    span_take(&pairs, 2); /* its name */
    uint16_t index = has_one && span_take(&pairs, 1) == 's' ? span_take(&pairs, 2) : 0;
    return constant_tag(file, index) == CONSTANT_UTF8 ? file->constants[index].text : SYMBOL("");
}

void method_info_make_native(MethodInfo *method)
{
    method->access |= ACC_NATIVE;
    method->code = NULL;
    method->code_length = method->handler_count = method->max_stack = method->max_locals = 0;
    method->code_attributes = (Span){0};
}

int method_info_line(const ClassFile *file, const MethodInfo *method, uint32_t pc)
{
    int line = -1;
    uint32_t best = 0;
    for (Attribute each = {0}; attribute_next(file, method->code_attributes, &each);) {
        if (each.name != SYMBOL("LineNumberTable"))
            continue;
        for (uint32_t at = 2; at < each.body.length; at += 4) {
            uint32_t start = read_u2(each.body.bytes + at);
            if (start == pc)
                return read_u2(each.body.bytes + at + 2);
            if (start < pc && start >= best) {
                best = start;
                line = read_u2(each.body.bytes + at + 2);
            }
        }
    }
    return line;
}

static const uint8_t *find_local(const ClassFile *file, const MethodInfo *method, Symbol table,
                                 uint32_t pc, uint32_t slot)
{
    for (Attribute each = {0}; attribute_next(file, method->code_attributes, &each);) {
        if (each.name != table)
            continue;
        for (uint32_t at = 2; at < each.body.length; at += 10) {
            const uint8_t *entry = each.body.bytes + at;
            if (read_u2(entry + 8) == slot && pc - read_u2(entry) < read_u2(entry + 2))
                return entry;
        }
    }
    return NULL;
}

const uint8_t *method_info_local_entry(const ClassFile *file, const MethodInfo *method, uint32_t pc,
                                       uint32_t slot)
{
    return find_local(file, method, SYMBOL("LocalVariableTable"), pc, slot);
}

Symbol method_info_local_signature(const ClassFile *file, const MethodInfo *method, uint32_t pc,
                                   uint32_t slot)
{
    const uint8_t *entry =
        file->major >= JAVA_5 ? find_local(file, method, SYMBOL("LocalVariableTypeTable"), pc, slot)
                              : NULL;
    return entry ? file->constants[read_u2(entry + 6)].text : NULL;
}

bool method_info_local(const ClassFile *file, const MethodInfo *method, uint32_t pc, uint32_t slot,
                       Symbol *name, Symbol *descriptor)
{
    const uint8_t *entry = method_info_local_entry(file, method, pc, slot);
    if (entry) {
        *name = file->constants[read_u2(entry + 4)].text;
        *descriptor = file->constants[read_u2(entry + 6)].text;
    }
    return entry != NULL;
}

bool attribute_lists_class(const ClassFile *file, Span list, Symbol name)
{
    for (int i = 1; list.bytes && i <= read_u2(list.bytes); i++)
        if (file->constants[read_u2(list.bytes + 2 * i)].text == name)
            return true;
    return false;
}
