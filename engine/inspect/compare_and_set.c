#include "engine/inspect/compare_and_set.h"

#include "engine/inspect/values.h"
#include "engine/model/fields.h"
#include "engine/natives/concurrent.h"

static const Field *field_at(const Object *holder, const void *address)
{
    const Class *class = object_class(holder);
    const Class *mirrored = class->name == SYMBOL("java/lang/Class") ? mirror_class(holder) : NULL;
    for (uint32_t i = 0; mirrored && i < mirrored->field_count; i++)
        if (mirrored->fields[i].address == address)
            return &mirrored->fields[i];
    for (; class; class = class->super)
        for (const Field *field = class->fields; field < class->fields + class->field_count;
             field++)
            if (!(field->access & ACC_STATIC) && object_at(holder, field->offset) == address)
                return field;
    return NULL;
}

/* A float travels as an int. A byte is set through the int around it, which would tell nothing. */
static char kind_to_show(char declared, char tried)
{
    if (tried == 'L')
        return tried;
    return declared && strchr("IJFD", declared) ? declared : 0;
}

AttemptRecord inspect_compare_and_set(void)
{
    const CompareAndSet *attempt = compare_and_set_at_event;
    const Class *class = object_class(attempt->holder);
    const Field *field = field_at(attempt->holder, attempt->address);
    AttemptRecord record = {.field = field ? field->name : NULL};
    if (class->element_kind)
        record.field = reply_keep(g_strdup_printf(
            "[%td]", ((const char *)attempt->address - ELEMENTS(const char, attempt->holder)) >>
                         class->element_shift));
    char kind = inspect_supertype(class, "java/util/concurrent/atomic/AtomicBoolean")
                    ? 'Z'
                    : kind_to_show(field ? field->kind : class->element_kind, attempt->kind);
    if (kind) {
        record.expected = inspect_value(attempt->expected, kind);
        record.found = inspect_value(attempt->found, kind);
        record.update = inspect_value(attempt->update, kind);
    }
    return record;
}
