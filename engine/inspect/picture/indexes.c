/* Evaluates, in a frame as it is now, the expressions that its method indexes with variables. */
#include "engine/heap/heap.h"
#include "engine/inspect/accesses.h"
#include "engine/inspect/contents.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/picture/index_analysis.h"
#include "engine/inspect/picture/picture.h"
#include "engine/inspect/recent.h"

typedef struct {
    const Frame *frame;
    const char *kinds; /* of its locals */
} Scope;

/* `kind` is 'I' or 'L'. False if the expression has no such value just now. */
static bool evaluate(const Scope *scope, const Expression *expression, char kind, Slot *value);

static Object *evaluate_object(const Scope *scope, const Expression *expression)
{
    Slot value;
    return evaluate(scope, expression, 'L', &value) ? heap_current(value.ref) : NULL;
}

static bool evaluate_local(const Scope *scope, const Expression *local, char kind, Slot *value)
{
    const Method *method = scope->frame->method;
    uint32_t pc = frame_pc(scope->frame);
    const uint8_t *variable =
        method_info_local_entry(method->owner->file, method->info, pc, local->number);
    *value = scope->frame->slots[local->number];
    /* Two loops may each have an `i` in one slot. */
    return scope->kinds[local->number] == kind &&
           variable == method_info_local_entry(method->owner->file, method->info, local->pc,
                                               local->number) &&
           (variable || !inspect_is_temporary(method, pc, local->number));
}

static bool evaluate_field(const Scope *scope, const Expression *access, char kind, Slot *value)
{
    const Field *field = inspect_named_field(scope->frame->method, access->number);
    if (!field || field->kind != kind || !access->left != !!(field->access & ACC_STATIC))
        return false;
    const Object *holder = access->left ? evaluate_object(scope, access->left) : NULL;
    const void *address = holder && class_is_subtype(object_class(holder), field->owner)
                              ? object_at(holder, field->offset)
                              : field->address;
    if (address)
        *value = value_get(address, kind);
    return address != NULL;
}

static bool evaluate_element(const Scope *scope, const Expression *access, char kind, Slot *value)
{
    const Object *container = evaluate_object(scope, access->left);
    Slot index;
    if (!container || !evaluate(scope, access->right, 'I', &index) || index.i < 0)
        return false;
    const Class *class = object_class(container);
    if (class->element_kind == kind && index.i < container->length) {
        *value = value_get(ELEMENTS(uint8_t, container) + ((size_t)index.i << class->element_shift),
                           kind);
        return true;
    }
    Contents contents;
    ContentsRequest request = {.first = index.i, .limit = 1, .for_picture = true};
    if (kind != 'L' || !contents_read(container, request, &contents))
        return false;
    value->ref = contents.items->len == 1 ? contents.items->pdata[0] : NULL;
    g_ptr_array_unref(contents.items);
    return true;
}

static bool evaluate(const Scope *scope, const Expression *expression, char kind, Slot *value)
{
    switch (expression->kind) {
    case EXPRESSION_CONSTANT:
        *value = int_slot(expression->number);
        return kind == 'I';
    case EXPRESSION_LOCAL:
        return evaluate_local(scope, expression, kind, value);
    case EXPRESSION_FIELD:
        return evaluate_field(scope, expression, kind, value);
    case EXPRESSION_ELEMENT:
        return evaluate_element(scope, expression, kind, value);
    case EXPRESSION_OFFSET:
        if (kind != 'I' || !evaluate(scope, expression->left, kind, value))
            return false;
        *value = int_slot((int32_t)((uint32_t)value->i + expression->number));
        return true;
    }
    return false;
}

/* NULL for a char, since count[c - 'a'] is nowhere near count[c]. */
static const char *name_of(const Frame *frame, const Expression *variable)
{
    const Method *method = frame->method;
    Symbol name, type;
    if (variable->kind == EXPRESSION_FIELD)
        return constant_member_name(method->owner->file, variable->number);
    if (method_info_local(method->owner->file, method->info, variable->pc, variable->number, &name,
                          &type))
        return type[0] == 'I' ? name : NULL;
    return reply_keep(inspect_local_name(method, variable->pc, variable->number));
}

static void add_once(FrameRecord *record, IndexVariable variable)
{
    FOR_EACH_ITEM(known, record->indexes)
        if (known->array == variable.array && known->index == variable.index &&
            g_str_equal(known->name, variable.name))
            return;
    REPLY_ADD(record->indexes, variable);
}

static void put_indexes(FrameRecord *record, const Thread *thread, const Frame *frame)
{
    const GArray *uses = index_uses(frame->method);
    Scope scope = {frame, uses->len > 0 ? frame_kinds(thread, frame).locals : NULL};
    for (guint i = 0; i < uses->len; i++) {
        const IndexUse *use = &g_array_index(uses, IndexUse, i);
        Slot index;
        if (!evaluate(&scope, use->variable, 'I', &index))
            continue;
        const Object *indexed = evaluate_object(&scope, use->indexed);
        const char *name = name_of(frame, use->variable);
        if (indexed && name && object_is_indexable(indexed))
            add_once(record,
                     (IndexVariable){.array = object_id(indexed), .name = name, .index = index.i});
    }
}

void picture_put_indexes(StackRecord *stack, const Thread *thread)
{
    gsize next = 0;
    FOR_EACH_FRAME(frame, thread) {
        if (next == stack->frames.count)
            break;
        if (frame->method->owner->is_user && frame->method->info->code)
            put_indexes(&stack->frames.items[next], thread, frame);
        next++;
    }
}
