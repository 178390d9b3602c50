#include "engine/inspect/picture/object.h"

#include "engine/inspect/picture/traits.h"

enum {
    MOST_HINTED_FIELDS = 63
};

static void put_fields(ObjectRecord *record, const Object *object, const Traits *traits,
                       bool is_unfolded)
{
    ShownFieldList fields = is_unfolded ? traits->unfolded : traits->folded;
    record->has_fields = is_unfolded || fields.count > 0 || record->shape == OBJECT_SHAPE_OBJECT;
    FOR_EACH_ITEM(shown, fields) {
        const Field *field = shown->field;
        Value value = inspect_value_at(object_at(object, field->offset), field->kind);
        REPLY_ADD(record->fields, (NamedValue){shown->name, value});
        int64_t bit = shown_index < MOST_HINTED_FIELDS ? INT64_C(1) << shown_index : 0;
        record->link_fields |= shown->is_link ? bit : 0;
        record->minor_fields |= shown->is_minor || field == traits->colour ? bit : 0;
        record->synthetic_fields |= shown->is_synthetic ? bit : 0;
    }
    if (record->has_fields && (is_unfolded || object_class(object)->is_user))
        record->colour = traits_colour(traits, object);
}

static bool put_value(ObjectRecord *record, const Object *object, const Traits *traits)
{
    if (traits->lambda.text) {
        record->text = traits->lambda.text;
        record->lambda_line = traits->lambda.line;
        return !traits->lambda.body || traits->folded.count == 0;
    }
    if (!traits->write_value)
        return false;
    GString *text = g_string_new(NULL);
    bool is_written = traits->write_value(text, object);
    record->text = reply_keep(g_string_free(text, !is_written));
    return is_written;
}

/* An anonymous subclass of a collection, say, adds nothing to it that a person wrote. */
static bool adds_only_synthetic_fields(const Traits *traits)
{
    FOR_EACH_ITEM(shown, traits->folded)
        if (!shown->is_synthetic)
            return false;
    return true;
}

void picture_put_object(ObjectRecord *record, Object *object, ObjectView view)
{
    const Traits *traits = traits_of(object_class(object));
    inspect_put_summary(record, object, view);
    record->name = traits->name;
    record->family = traits->family;
    if (record->shape == OBJECT_SHAPE_ARRAY)
        return;
    record->is_unfolded = view.unfolded;
    record->is_set = traits->is_set && record->shape == OBJECT_SHAPE_LIST;
    record->is_value = put_value(record, object, traits) && !view.unfolded;
    bool is_collection = record->shape == OBJECT_SHAPE_LIST || record->shape == OBJECT_SHAPE_MAP;
    if (view.unfolded ||
        !(record->is_value || (is_collection && adds_only_synthetic_fields(traits))))
        put_fields(record, object, traits, view.unfolded);
}
