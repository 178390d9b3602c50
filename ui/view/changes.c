#include "ui/view/changes.h"

/* Where the bytecode that just ran took its values from and put them. */
typedef struct {
    GVariant *ran;
    char *frame;    /* the frame that ran it */
    char *top;      /* the innermost frame now */
    char *place;    /* the local, field or element that it read or wrote, or NULL */
    bool stores;    /* into that place */
    gsize operands; /* how many the frame that received its outputs has now */
    bool entered, returned;
} Effect;

static void effect_clear(Effect *effect)
{
    g_clear_pointer(&effect->ran, g_variant_unref);
    g_free(effect->frame);
    g_free(effect->top);
    g_free(effect->place);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Effect, effect_clear)

static char *place_of(GVariant *ran, const char *frame)
{
    const char *opcode = record_string(ran, "opcode", "");
    g_autoptr(GVariant) local = record_get(ran, "local"), member = record_get(ran, "member");
    g_autoptr(GVariant) first = item_at(ran, "inputs", 0), second = item_at(ran, "inputs", 1);
    const char *field = record_string(member, "name", "");
    gint64 object = first ? value_reference(first) : 0;
    if (local)
        return g_strdup_printf("%s/local:%d", frame, (int)record_int(local, "slot", 0));
    if (g_str_has_suffix(opcode, "tstatic"))
        return g_strdup_printf("class:%s/%s", record_string(member, "class", ""), field);
    if (g_str_has_suffix(opcode, "field"))
        return g_strdup_printf("object:%" G_GINT64_FORMAT "/%s", object, field);
    if (object && second && g_variant_is_of_type(second, G_VARIANT_TYPE_INT32) &&
        (g_str_has_suffix(opcode, "aload") || g_str_has_suffix(opcode, "astore")))
        return g_strdup_printf("object:%" G_GINT64_FORMAT "/%d", object,
                               g_variant_get_int32(second));
    return NULL;
}

/* False inside a bytecode, and after one that threw: then no value has arrived anywhere. */
static bool find_effect(const View *view, Effect *effect)
{
    GVariant *ran = effect->ran = record_get(view->overview, "ran");
    g_autoptr(GVariant) thread =
        item_with_id(view->overview, "threads", record_int(ran, "thread", -1));
    g_autoptr(GVariant) top = item_at(thread, "frames", 0);
    if (!ran || !top || record_has(view->overview, "event") || record_has(ran, "threw"))
        return false;
    const char *opcode = record_string(ran, "opcode", "");
    effect->entered = record_has(ran, "entered");
    effect->returned = g_str_has_suffix(opcode, "return");
    if (!effect->entered && !effect->returned &&
        record_int(top, "method_id", -1) != record_int(ran, "method_id", -2))
        return false;
    effect->top = frame_link(thread, 0);
    effect->frame = frame_link(thread, effect->entered ? 1 : effect->returned ? (gsize)-1 : 0);
    effect->operands = item_count(top, "operands");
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
    if (record_has(effect->ran, "member"))
        return;
    changes->index = g_ascii_strtoll(member, NULL, 10);
    changes->element =
        effect->stores ? item_at(effect->ran, "inputs", 2) : item_at(effect->ran, "outputs", 0);
}

static void note_effect(Changes *changes, const Effect *effect)
{
    gsize outputs = effect->entered ? 0 : item_count(effect->ran, "outputs");
    for (gsize i = 0; i < MIN(outputs, effect->operands); i++)
        g_hash_table_add(changes->ids, operand_id(effect->top, effect->operands - 1 - i));
    if (effect->place && effect->stores)
        g_hash_table_add(changes->ids, g_strdup(effect->place));
    if (effect->entered)
        g_hash_table_add(changes->ids, g_strdup(effect->top));
    if (link_argument(effect->place, "object:"))
        note_member(changes, effect);

    g_autoptr(GVariant) made = item_at(effect->ran, "outputs", 0);
    if (made && strstr(record_string(effect->ran, "opcode", ""), "new")) {
        g_free(changes->object);
        changes->object = g_strdup_printf("object:%" G_GINT64_FORMAT, value_reference(made));
        g_hash_table_add(changes->ids, g_strdup(changes->object));
    }
}

static void put(GHashTable *values, char *id, GVariant *value)
{
    g_hash_table_insert(values, id, g_variant_ref_sink(value ? value : g_variant_new("()")));
}

static void collect_frames(GHashTable *values, GVariant *thread)
{
    FOR_EACH_ITEM(frame, thread, "frames") {
        char *id = frame_link(thread, frame_index);
        g_autoptr(GPtrArray) locals = frame_slots(frame);
        for (guint i = 0; i < locals->len; i++) {
            GVariant *local = locals->pdata[i];
            g_autoptr(GVariant) value = record_get(local, "value");
            put(values, g_strdup_printf("%s/local:%d", id, (int)record_int(local, "slot", 0)),
                value);
            FOR_EACH_ENTRY(name, field, local, "fields")
                put(values,
                    g_strdup_printf("object:%" G_GINT64_FORMAT "/%s", value_reference(value), name),
                    field);
        }
        put(values, id, g_variant_new_int64(record_int(frame, "method_id", 0)));
    }
}

static gpointer object_key(GVariant *object)
{
    return GSIZE_TO_POINTER(record_int(object, "id", 0));
}

/* The ids of the objects whose records are the same in both. */
static GHashTable *find_untouched(GVariant *before, GVariant *now)
{
    g_autoptr(GHashTable) old =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_variant_unref);
    g_autoptr(GVariant) old_heap = record_get(before, "heap"), heap = record_get(now, "heap");
    FOR_EACH_ITEM(object, old_heap, "objects")
        g_hash_table_insert(old, object_key(object), g_variant_ref(object));
    GHashTable *untouched = g_hash_table_new(NULL, NULL);
    FOR_EACH_ITEM(object, heap, "objects") {
        GVariant *earlier = g_hash_table_lookup(old, object_key(object));
        if (earlier && g_variant_equal(earlier, object))
            g_hash_table_add(untouched, object_key(object));
    }
    return untouched;
}

static GHashTable *collect_values(GVariant *overview, GHashTable *untouched)
{
    GHashTable *values =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref);
    FOR_EACH_ITEM(thread, overview, "threads")
        collect_frames(values, thread);
    FOR_EACH_ITEM(class, overview, "classes") {
        char *id = g_strconcat("class:", record_string(class, "name", ""), NULL);
        FOR_EACH_ENTRY(name, value, class, "statics")
            put(values, g_strconcat(id, "/", name, NULL), value);
        put(values, id, NULL);
    }
    g_autoptr(GVariant) heap = record_get(overview, "heap");
    FOR_EACH_ITEM(object, heap, "objects") {
        if (g_hash_table_contains(untouched, object_key(object)))
            continue;
        char *id = g_strdup_printf("object:%" G_GINT64_FORMAT, record_int(object, "id", 0));
        FOR_EACH_ENTRY(name, value, object, "fields")
            put(values, g_strconcat(id, "/", name, NULL), value);
        FOR_EACH_ITEM(element, object, "elements")
            put(values, g_strdup_printf("%s/%d", id, (int)element_index), element);
        put(values, id, NULL);
    }
    return values;
}

/* Once its variable has left its scope, a slot's char or boolean is reported as the int it is. */
static bool is_same_value(GVariant *old, GVariant *now)
{
    if (!g_variant_is_of_type(now, G_VARIANT_TYPE_INT32) ||
        g_variant_is_of_type(old, G_VARIANT_TYPE_INT32))
        return g_variant_equal(old, now);
    if (g_variant_is_of_type(old, G_VARIANT_TYPE_BOOLEAN))
        return g_variant_get_boolean(old) == g_variant_get_int32(now);
    if (!g_variant_is_of_type(old, G_VARIANT_TYPE_STRING))
        return false;
    const char *text = g_variant_get_string(old, NULL);
    if (g_str_has_prefix(text, "\\u"))
        return g_ascii_strtoll(text + 2, NULL, 16) == g_variant_get_int32(now);
    g_autofree char *unescaped = g_strcompress(text);
    return g_utf8_get_char(unescaped) == (gunichar)g_variant_get_int32(now);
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
        GVariant *old = g_hash_table_lookup(before, id);
        g_autofree char *owner = g_strndup(id, strcspn(id, "/"));
        bool is_part = !g_str_equal(owner, id);
        if (old ? !is_same_value(old, value) : !is_part || g_hash_table_contains(before, owner))
            g_hash_table_add(changes->ids, g_strdup(id));
    }
}

static bool stepped_forwards(const View *view)
{
    return view->previous && record_is(view->overview, "reason", "step") &&
           record_int(view->previous, "step", 0) <= record_int(view->overview, "step", 0);
}

/* A handler starts with the exception as its only operand. */
static void note_caught(Changes *changes, const View *view, GVariant *ran)
{
    g_autoptr(GVariant) thread =
        item_with_id(view->overview, "threads", record_int(ran, "thread", -1));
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
    else if (record_has(effect.ran, "threw"))
        note_caught(changes, view, effect.ran);
    if (stepped_forwards(view))
        note_differences(changes, view);
    return changes;
}

void changes_free(Changes *changes)
{
    g_hash_table_unref(changes->ids);
    g_free(changes->object);
    g_clear_pointer(&changes->element, g_variant_unref);
    g_free(changes);
}

bool has_changed(const Changes *changes, const char *id)
{
    return changes && id && g_hash_table_contains(changes->ids, id);
}

static void fly(Scene *scene, const View *view, const char *from, const char *to, GVariant *value)
{
    if (value)
        scene_fly(scene, scene_format(scene, "%s/value", from), scene_format(scene, "%s/value", to),
                  scene_take(scene, value_text(value, view->overview)));
}

static void fly_arguments(Scene *scene, const View *view, const Effect *effect)
{
    g_autoptr(GVariant) thread =
        item_with_id(view->overview, "threads", record_int(effect->ran, "thread", -1));
    g_autoptr(GVariant) callee = item_at(thread, "frames", 0),
                        caller = item_at(thread, "frames", 1);
    FOR_EACH_ITEM(argument, effect->ran, "inputs") {
        g_autoptr(GVariant) local = item_at(callee, "locals", argument_index);
        g_autofree char *from =
            operand_id(effect->frame, item_count(caller, "operands") + argument_index);
        fly(scene, view, from,
            scene_format(scene, "%s/local:%d", effect->top, (int)record_int(local, "slot", -1)),
            argument);
    }
}

void add_flights(Scene *scene, const View *view)
{
    g_auto(Effect) effect = {0};
    if (!stepped_forwards(view) || !find_effect(view, &effect))
        return;
    gsize inputs = item_count(effect.ran, "inputs"), outputs = item_count(effect.ran, "outputs");
    g_autoptr(GVariant) input = item_at(effect.ran, "inputs", inputs - 1);
    g_autoptr(GVariant) output = item_at(effect.ran, "outputs", 0);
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
