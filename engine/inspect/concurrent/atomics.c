/* Atomic variables. One with a stamp or a mark keeps both in a pair, which it replaces whole. */
#include "engine/inspect/compare_and_set.h"
#include "engine/inspect/concurrent/parts.h"
#include "engine/inspect/topics.h"
#include "engine/natives/concurrent.h"

static Value value_of_field(const Object *object, const char *name)
{
    const Field *field = object ? class_instance_field(object_class(object), name) : NULL;
    return field ? inspect_value_at(object_at(object, field->offset), field->kind) : (Value){0};
}

AtomicRecord read_atomic(Instance instance)
{
    const Object *atomic = instance.object, *pair = inspect_field(atomic, "pair");
    AtomicRecord record = {.instance = name_instance(instance)};
    if (instance.sort == SORT_NONE) {
        AttemptRecord attempt = inspect_compare_and_set();
        record.name = attempt.field;
        record.value =
            stop_context.event->kind == EVENT_ATOMIC_SET ? attempt.update : attempt.found;
    } else if (pair) {
        record.value = value_of_field(pair, "reference");
        record.stamp = value_of_field(
            pair, is_a(atomic, CONCURRENT "atomic/AtomicStampedReference") ? "stamp" : "mark");
    } else if (is_a(atomic, CONCURRENT "atomic/AtomicBoolean")) {
        record.value = inspect_value(inspect_primitive_field(atomic, "value"), 'Z');
    } else {
        record.value = value_of_field(atomic, "value");
    }
    /* A wrong stamp is noticed before any compare-and-set is tried. */
    if (instance.sort != SORT_NONE && !pair && setbacks_of(atomic) >= 0)
        SET_FIELD(&record, failures, setbacks_of(atomic));
    return record;
}
