#include "ui/view/changes.h"

/* Where the bytecode that just ran took its values from and put them. */
typedef struct {
    const Executed *ran;
    char *frame;    /* the frame that ran it */
    char *top;      /* the innermost frame now */
    char *place;    /* the local, field or element that it read or wrote, or NULL */
    bool stores;    /* into that place */
    gsize operands; /* how many the frame that received its outputs has now */
    bool entered, returned;
} Effect;

static void effect_clear(Effect *effect)
{
    g_free(effect->frame);
    g_free(effect->top);
    g_free(effect->place);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Effect, effect_clear)

static char *place_of(const Executed *ran, const char *frame)
{
    const char *opcode = ran->opcode;
    const MemberRecord *member = OR_EMPTY(MemberRecord, ran->member);
    gint64 object = value_reference(value_at(ran->inputs, 0));
    Value index = value_at(ran->inputs, 1);
    if (ran->local)
        return g_strdup_printf("%s/local:%d", frame, (int)ran->local->slot);
    if (g_str_has_suffix(opcode, "tstatic"))
        return g_strdup_printf(LINK_CLASS "%s/%s", member->class ?: "", member->name);
    if (g_str_has_suffix(opcode, "field"))
        return g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT "/%s", object, member->name);
    if (object && index.kind == VALUE_INT &&
        (g_str_has_suffix(opcode, "aload") || g_str_has_suffix(opcode, "astore")))
        return g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT "/%d", object, (int)index.integer);
    return NULL;
}

/* False inside a bytecode, and after one that threw: then no value has arrived anywhere. */
static bool find_effect(const View *view, Effect *effect)
{
    const Executed *ran = effect->ran = view->overview->ran;
    const ThreadRecord *thread = ran ? LIST_WITH_ID(view->overview->threads, ran->thread) : NULL;
    const FrameRecord *top = thread ? LIST_AT(thread->frames, 0) : NULL;
    if (!top || view->overview->event || ran->threw.kind)
        return false;
    const char *opcode = ran->opcode;
    effect->entered = ran->entered;
    effect->returned = g_str_has_suffix(opcode, "return");
    if (!effect->entered && !effect->returned && top->method_id != ran->method_id)
        return false;
    effect->top = frame_link(thread, 0);
    effect->frame = frame_link(thread, effect->entered ? 1 : effect->returned ? (gsize)-1 : 0);
    effect->operands = top->operands.count;
    effect->place = place_of(ran, effect->frame);
    effect->stores =
        strstr(opcode, "store") || g_str_has_prefix(opcode, "put") || g_str_equal(opcode, "iinc");
    return true;
}

static char *operand_id(const char *frame, gsize index)
{
    return g_strdup_printf("%s/operand:%d", frame, (int)index);
}

static void note_member(Changes *changes, const Effect *effect)
{
    const char *member = strchr(effect->place, '/') + 1;
    changes->object = g_strndup(effect->place, member - 1 - effect->place);
    if (effect->ran->member)
        return;
    changes->index = g_ascii_strtoll(member, NULL, 10);
    changes->element =
        effect->stores ? value_at(effect->ran->inputs, 2) : value_at(effect->ran->outputs, 0);
}

static void note_effect(Changes *changes, const Effect *effect)
{
    gsize outputs = effect->entered ? 0 : effect->ran->outputs.count;
    for (gsize i = 0; i < MIN(outputs, effect->operands); i++)
        g_hash_table_add(changes->ids, operand_id(effect->top, effect->operands - 1 - i));
    if (effect->place && effect->stores)
        g_hash_table_add(changes->ids, g_strdup(effect->place));
    if (effect->entered)
        g_hash_table_add(changes->ids, g_strdup(effect->top));
    if (link_argument(effect->place, LINK_OBJECT))
        note_member(changes, effect);

    Value made = value_at(effect->ran->outputs, 0);
    if (made.kind && strstr(effect->ran->opcode, "new")) {
        g_free(changes->object);
        changes->object = g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT, value_reference(made));
        g_hash_table_add(changes->ids, g_strdup(changes->object));
    }
}

/* A frame, a class or an object as a whole has a made-up value. */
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

static gpointer object_key(const ObjectRecord *object)
{
    return GSIZE_TO_POINTER(object->id);
}

/* The ids of the objects whose records are the same in both. */
static GHashTable *find_untouched(const Overview *before, const Overview *now)
{
    g_autoptr(GHashTable) old = g_hash_table_new(NULL, NULL);
    FOR_EACH_ITEM(object, before->heap.objects)
        g_hash_table_insert(old, object_key(object), (gpointer)object);
    GHashTable *untouched = g_hash_table_new(NULL, NULL);
    FOR_EACH_ITEM(object, now->heap.objects) {
        if (RECORDS_EQUAL(ObjectRecord, g_hash_table_lookup(old, object_key(object)), object))
            g_hash_table_add(untouched, object_key(object));
    }
    return untouched;
}

static GHashTable *collect_values(const Overview *overview, GHashTable *untouched)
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
    const HeapRecord *heap = &overview->heap;
    FOR_EACH_ITEM(object, heap->objects) {
        if (g_hash_table_contains(untouched, object_key(object)))
            continue;
        char *id = g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT, object->id);
        FOR_EACH_ITEM(field, object->fields)
            put(values, g_strconcat(id, "/", field->name, NULL), field->value);
        FOR_EACH_ITEM(element, object->elements)
            put(values, g_strdup_printf("%s/%d", id, (int)element_index), *element);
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
static void note_differences(Changes *changes, const View *view)
{
    g_autoptr(GHashTable) untouched = find_untouched(view->previous, view->overview);
    g_autoptr(GHashTable) before = collect_values(view->previous, untouched);
    g_autoptr(GHashTable) now = collect_values(view->overview, untouched);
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

static bool stepped_forwards(const View *view)
{
    return view->previous && view->overview->reason == REASON_STEP &&
           view->previous->step <= view->overview->step;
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
    g_auto(Effect) effect = {0};
    if (find_effect(view, &effect))
        note_effect(changes, &effect);
    else if (effect.ran && effect.ran->threw.kind)
        note_caught(changes, view, effect.ran);
    if (stepped_forwards(view))
        note_differences(changes, view);
    return changes;
}

void changes_free(Changes *changes)
{
    g_hash_table_unref(changes->ids);
    g_free(changes->object);
    g_free(changes);
}

bool has_changed(const Changes *changes, const char *id)
{
    return changes && id && g_hash_table_contains(changes->ids, id);
}

static void fly(Scene *scene, const View *view, const char *from, const char *to, Value value)
{
    if (value.kind)
        scene_fly(scene, scene_format(scene, "%s/value", from), scene_format(scene, "%s/value", to),
                  scene_take(scene, value_text(value)));
}

static void fly_arguments(Scene *scene, const View *view, const Effect *effect)
{
    const ThreadRecord *thread = LIST_WITH_ID(view->overview->threads, effect->ran->thread);
    const FrameRecord *callee = thread->frames.items;
    const FrameRecord *caller = OR_EMPTY(FrameRecord, LIST_AT(thread->frames, 1));
    FOR_EACH_ITEM(argument, effect->ran->inputs) {
        const LocalRecord *local = LIST_AT(callee->locals, argument_index);
        g_autofree char *from = operand_id(effect->frame, caller->operands.count + argument_index);
        fly(scene, view, from,
            scene_format(scene, "%s/local:%d", effect->top, (int)(local ? local->slot : -1)),
            *argument);
    }
}

void add_flights(Scene *scene, const View *view)
{
    g_auto(Effect) effect = {0};
    if (!stepped_forwards(view) || !find_effect(view, &effect))
        return;
    gsize inputs = effect.ran->inputs.count, outputs = effect.ran->outputs.count;
    Value input = value_at(effect.ran->inputs, inputs - 1);
    Value output = value_at(effect.ran->outputs, 0);
    gsize base = effect.operands - outputs;
    const char *result = scene_take(scene, operand_id(effect.top, base));

    if (effect.entered) {
        fly_arguments(scene, view, &effect);
    } else if (effect.returned) {
        fly(scene, view, scene_take(scene, operand_id(effect.frame, 0)), result, output);
    } else if (effect.place && effect.stores) {
        fly(scene, view, scene_take(scene, operand_id(effect.frame, base + inputs - 1)),
            effect.place, input);
    } else if (effect.place) {
        fly(scene, view, effect.place, result, output);
    } else if (outputs == 1 && inputs > 1) {
        fly(scene, view, scene_take(scene, operand_id(effect.frame, base + inputs - 1)), result,
            input);
    }
}
