#include "ui/view/changes.h"

#include "ui/view/effect.h"

/* Takes the id. */
static void note_written(Changes *changes, char *id)
{
    const char *object = link_argument(id, LINK_OBJECT);
    if (object)
        g_hash_table_add(changes->holders, GSIZE_TO_POINTER(g_ascii_strtoll(object, NULL, 10)));
    g_hash_table_add(changes->ids, id);
}

static void note_touched(Changes *changes, const char *id)
{
    g_free(changes->touched);
    changes->touched = g_strdup(id);
}

static char *member_id(gint64 object, const char *field, gint64 index)
{
    return field ? g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT "/%s", object, field)
                 : g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT, object,
                                   index);
}

static void note_accesses(Changes *changes, const Overview *overview)
{
    FOR_EACH_ITEM(access, overview->accesses) {
        char *id = member_id(access->object, access->field, access->index);
        note_touched(changes, id);
        if (access->is_write)
            note_written(changes, id);
        else if (!access->field)
            g_hash_table_add(changes->read, id);
        else
            g_free(id);
    }
}

static void note_effect(Changes *changes, const Effect *effect)
{
    gsize outputs = effect->entered ? 0 : effect->ran->outputs.count;
    for (gsize i = 0; i < MIN(outputs, effect->operands); i++)
        g_hash_table_add(changes->ids, operand_id(effect->top, effect->operands - 1 - i));
    if (effect->place && effect->stores)
        note_written(changes, g_strdup(effect->place));
    if (effect->entered)
        g_hash_table_add(changes->ids, g_strdup(effect->top));
    if (link_argument(effect->place, LINK_OBJECT))
        note_touched(changes, effect->place);

    Value made = value_at(effect->ran->outputs, 0);
    if (made.kind && strstr(effect->ran->opcode, "new")) {
        char *id = g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT, value_reference(made));
        note_touched(changes, id);
        g_hash_table_add(changes->ids, id);
    }
}

/* A whole frame, class or object is entered with a dummy value, so that its arrival is noticed. */
static void put(GHashTable *values, char *id, Value value)
{
    g_hash_table_insert(values, id, g_memdup2(&value, sizeof value));
}

static void collect_frames(GHashTable *values, const ThreadRecord *thread)
{
    FOR_EACH_ITEM(frame, thread->frames) {
        char *id = frame_link(thread, frame_index);
        g_autoptr(GPtrArray) locals = frame_slots(frame);
        for (guint i = 0; i < locals->len; i++) {
            const LocalRecord *local = locals->pdata[i];
            put(values, g_strdup_printf("%s/local:%d", id, (int)local->slot), local->value);
            FOR_EACH_ITEM(field, local->fields)
                put(values,
                    g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT "/%s",
                                    value_reference(local->value), field->name),
                    field->value);
        }
        put(values, id, (Value){VALUE_INT, .integer = frame->method_id});
    }
}

static GHashTable *collect_variables(const Overview *overview)
{
    GHashTable *values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    FOR_EACH_ITEM(thread, overview->threads)
        collect_frames(values, thread);
    FOR_EACH_ITEM(class, overview->classes) {
        char *id = g_strconcat(LINK_CLASS, class->name, NULL);
        FOR_EACH_ITEM(field, class->statics)
            put(values, g_strconcat(id, "/", field->name, NULL), field->value);
        put(values, id, (Value){0});
    }
    return values;
}

/* Once its variable has left its scope, a slot's char or boolean is reported as the int it is. */
static bool is_same_value(Value old, Value now)
{
    if (now.kind == VALUE_INT && (old.kind == VALUE_BOOLEAN || old.kind == VALUE_CHAR))
        old.kind = VALUE_INT;
    return value_equal(old, now);
}

/* Of something new only the whole is marked, not each of its values. */
static void compare_variables(Changes *changes, const View *view)
{
    g_autoptr(GHashTable) before = collect_variables(view->previous);
    g_autoptr(GHashTable) now = collect_variables(view->overview);
    GHashTableIter entries;
    gpointer id, value;
    g_hash_table_iter_init(&entries, now);
    while (g_hash_table_iter_next(&entries, &id, &value)) {
        const Value *old = g_hash_table_lookup(before, id);
        g_autofree char *owner = g_strndup(id, strcspn(id, "/"));
        bool is_part = !g_str_equal(owner, id);
        if (old ? !is_same_value(*old, *(const Value *)value)
                : !is_part || g_hash_table_contains(before, owner))
            g_hash_table_add(changes->ids, g_strdup(id));
    }
}

static bool holds(ValueList values, Value value)
{
    FOR_EACH_ITEM(other, values)
        if (value_equal(*other, value))
            return true;
    return false;
}

/* When a collection grows or shrinks, its other elements move along, and have not changed. */
static void compare_elements(Changes *changes, const ObjectRecord *old, const ObjectRecord *now)
{
    bool has_shifted = old->length != now->length;
    FOR_EACH_ITEM(element, now->elements) {
        bool is_same = value_equal(*element, value_at(old->elements, element_index));
        bool is_appended = element_index >= old->elements.count && element_index > 0 &&
                           value_equal(element[-1], value_at(old->elements, element_index - 1));
        if (!is_same && (!has_shifted || is_appended || !holds(old->elements, *element)))
            note_written(changes, member_id(now->id, NULL, now->first + (gint64)element_index));
    }
}

static void compare_entries(Changes *changes, const ObjectRecord *old, const ObjectRecord *now)
{
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    FOR_EACH_ITEM(entry, old->entries)
        g_hash_table_insert(values, GSIZE_TO_POINTER(entry->key.integer), (gpointer)&entry->value);
    FOR_EACH_ITEM(entry, now->entries) {
        const Value *before = g_hash_table_lookup(values, GSIZE_TO_POINTER(entry->key.integer));
        g_autofree char *key = g_strdup_printf("key%" G_GINT64_FORMAT, value_reference(entry->key));
        if (!before || !value_equal(*before, entry->value))
            note_written(changes, member_id(now->id, key, 0));
    }
}

static void compare_object(Changes *changes, const ObjectRecord *old, const ObjectRecord *now)
{
    FOR_EACH_ITEM(field, now->fields)
        if (old->fields.count == now->fields.count &&
            !value_equal(field->value, old->fields.items[field_index].value))
            note_written(changes, member_id(now->id, field->name, 0));
    if (old->first != now->first)
        return;
    if (g_strcmp0(old->text, now->text) != 0)
        note_written(changes, member_id(now->id, "text", 0));
    compare_elements(changes, old, now);
    if (now->entries.count > 0)
        compare_entries(changes, old, now);
}

/* An object that was only left out of the last picture is not new. */
static void compare_objects(Changes *changes, const Overview *before, const Overview *now)
{
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    gint64 newest = 0;
    FOR_EACH_ITEM(object, before->heap.objects) {
        g_hash_table_insert(known, GSIZE_TO_POINTER(object->id), (gpointer)object);
        newest = MAX(newest, object->id);
    }
    FOR_EACH_ITEM(object, now->heap.objects) {
        const ObjectRecord *old = g_hash_table_lookup(known, GSIZE_TO_POINTER(object->id));
        if (old)
            compare_object(changes, old, object);
        else if (object->id > newest)
            g_hash_table_add(changes->ids,
                             g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT, object->id));
    }
}

/* A handler starts with the exception as its only operand. */
static void note_caught(Changes *changes, const View *view, const Executed *ran)
{
    const ThreadRecord *thread =
        OR_EMPTY(ThreadRecord, LIST_WITH_ID(view->overview->threads, ran->thread));
    g_autofree char *top = frame_link(thread, 0);
    g_hash_table_add(changes->ids, operand_id(top, 0));
}

Changes *changes_new(const View *view)
{
    Changes *changes = g_new0(Changes, 1);
    changes->ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    changes->read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    changes->holders = g_hash_table_new(NULL, NULL);
    note_accesses(changes, view->overview);
    g_auto(Effect) effect = {0};
    if (find_effect(view, &effect))
        note_effect(changes, &effect);
    else if (effect.ran && effect.ran->threw.kind)
        note_caught(changes, view, effect.ran);
    if (view_has_stepped(view)) {
        compare_variables(changes, view);
        compare_objects(changes, view->previous, view->overview);
    }
    return changes;
}

void changes_free(Changes *changes)
{
    g_hash_table_unref(changes->ids);
    g_hash_table_unref(changes->read);
    g_hash_table_unref(changes->holders);
    g_free(changes->touched);
    g_free(changes);
}

bool has_changed(const Changes *changes, const char *id)
{
    return changes && id && g_hash_table_contains(changes->ids, id);
}

bool has_changed_member(const Changes *changes, gint64 object)
{
    return changes && g_hash_table_contains(changes->holders, GSIZE_TO_POINTER(object));
}

bool was_read(const Changes *changes, const char *id)
{
    return changes && g_hash_table_contains(changes->read, id);
}
