#include "engine/inspect/heap/paths.h"

#include "engine/heap/cells.h"
#include "engine/inspect/values.h"

#define PATH "path:"     /* ROOT:MEMBERS, as in "path:static:Cache.map:.table[5].value" */
#define NEWEST "newest:" /* CLASS#N: the Nth newest object of that class */

enum {
    PATH_END = 12,     /* a long path keeps this many steps at each end */
    MOST_MEMBERS = 32, /* in a name */
};

static bool is_thread_itself(const ReachedRoot *root)
{
    return !root->field && root->root.kind == ROOT_THREAD &&
           root->object == heap_current(root->root.thread->object);
}

/* A running thread keeps what it holds, whoever else may know the thread. */
static GHashTable *thread_roots(const Reachability *reachability)
{
    GHashTable *roots = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < reachability->roots->len; i++) {
        ReachedRoot *root = &g_array_index(reachability->roots, ReachedRoot, i);
        if (is_thread_itself(root) && !g_hash_table_contains(roots, root->object))
            g_hash_table_insert(roots, root->object, root);
    }
    return roots;
}

/* Fills `chain` from the object back to the root's, and returns that root. */
static const ReachedRoot *trace_back(const Reachability *reachability, size_t index,
                                     GPtrArray *chain)
{
    g_autoptr(GHashTable) threads = thread_roots(reachability);
    for (;; index = reachability->parents[index]) {
        g_ptr_array_add(chain, reachability->objects[index]);
        const ReachedRoot *root = g_hash_table_lookup(threads, reachability->objects[index])
                                      ?: reachability_root(reachability, index);
        if (root)
            return root;
    }
}

PathStep root_step(const ReachedRoot *root)
{
    return (PathStep){.origin = reachability_root_record(root)};
}

PathStep holder_step(Object *holder, const Object *object)
{
    PathStep step = {0};
    step.holder = inspect_reference(holder);
    step.member = reply_keep(reachability_member(holder, object));
    if (object_class(holder)->reference_kind) {
        const Object *referent = heap_peek(referent_cell(holder));
        step.is_weak = referent == object;
        step.has_null_key = !referent;
    }
    return step;
}

/* How many holders after the one at `place` go on as it does, like the nodes of a list. */
static guint count_repeats(const GPtrArray *chain, guint place)
{
    const Class *class = object_class(chain->pdata[place]);
    g_autofree char *member = reachability_member(chain->pdata[place], chain->pdata[place - 1]);
    guint repeats = 0;
    for (guint i = place - 1; i > 0 && object_class(chain->pdata[i]) == class; i--, repeats++) {
        g_autofree char *next = reachability_member(chain->pdata[i], chain->pdata[i - 1]);
        if (g_strcmp0(member, next) != 0)
            break;
    }
    return repeats;
}

PathStepList path_steps(const Reachability *reachability, size_t index)
{
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    const ReachedRoot *root = trace_back(reachability, index, chain);
    PathStepList steps = {0};
    guint place = chain->len - 1;
    PathStep first = {0};
    if (is_thread_itself(root) && place > 0) {
        first = holder_step(chain->pdata[place], chain->pdata[place - 1]);
        place--;
    }
    first.origin = reachability_root_record(root);
    REPLY_ADD(steps, first);
    while (place > 0) {
        if (steps.count == PATH_END && place > PATH_END + 1) {
            REPLY_ADD(steps, (PathStep){.omitted = place - PATH_END});
            place = PATH_END;
        }
        PathStep step = holder_step(chain->pdata[place], chain->pdata[place - 1]);
        guint repeats = count_repeats(chain, place);
        step.repeats = repeats > 2 ? repeats : 0;
        REPLY_ADD(steps, step);
        place -= 1 + (guint)step.repeats;
    }
    return steps;
}

/* Names */

/* "local:main: head". NULL for a root that only its number would tell from the others. */
static char *root_label(const ReachedRoot *root)
{
    RootRecord record = reachability_root_record(root);
    return record.name ? g_strdup_printf("%s:%s", root_sort_name(record.root), record.name) : NULL;
}

/* The second root with one label, as in a recursion, is "LABEL#2". */
static char *root_name(const GArray *roots, const ReachedRoot *root)
{
    g_autofree char *label = root_label(root);
    int number = 1;
    for (const ReachedRoot *other = (ReachedRoot *)roots->data; label && other < root; other++) {
        g_autofree char *other_label = root_label(other);
        number += g_strcmp0(label, other_label) == 0;
    }
    bool needs_number = number > 1 || (label && strchr(label, '#'));
    return needs_number ? g_strdup_printf("%s#%d", label, number) : g_steal_pointer(&label);
}

/* Cuts "#N" off the name. */
static gint64 take_number(char *name)
{
    char *mark = strrchr(name, '#');
    gint64 number = 1;
    if (mark && g_ascii_string_to_signed(mark + 1, 10, 1, G_MAXINT64, &number, NULL))
        *mark = '\0';
    return number;
}

static Object *find_root(char *name)
{
    gint64 number = take_number(name);
    const GArray *roots = reachability_roots();
    for (guint i = 0; i < roots->len; i++) {
        const ReachedRoot *root = &g_array_index(roots, ReachedRoot, i);
        g_autofree char *label = root_label(root);
        if (g_strcmp0(label, name) == 0 && --number == 0)
            return root->object;
    }
    return NULL;
}

/* `member` is ".next" or "[3]". */
static Object *follow_member(Object *holder, const char *member)
{
    if (*member == '.')
        return inspect_field(holder, member + 1);
    gint64 index = g_ascii_strtoll(member + 1, NULL, 10);
    bool exists = object_class(holder)->element_kind == 'L' && index >= 0 && index < holder->length;
    return exists ? heap_peek(element_slot(holder, (int32_t)index)) : NULL;
}

static Object *follow_path(const char *path)
{
    const char *members = strrchr(path, ':');
    if (!members)
        return NULL;
    g_autofree char *root = g_strndup(path, members++ - path);
    Object *object = find_root(root);
    while (object && *members) {
        g_autofree char *member = g_strndup(members, 1 + strcspn(members + 1, ".["));
        object = follow_member(object, member);
        members += strlen(member);
    }
    return object;
}

typedef struct {
    const char *class;
    GHashTable *verdicts; /* for each class met, 1 + whether it has that name */
    GArray *ids;
} Census;

static bool note_if_of_class(Object *object, void *data)
{
    Census *census = data;
    Class *class = object_class(object);
    int verdict = GPOINTER_TO_INT(g_hash_table_lookup(census->verdicts, class));
    if (!verdict) {
        g_autofree char *name = inspect_class_name(class);
        verdict = 1 + g_str_equal(name, census->class);
        g_hash_table_insert(census->verdicts, class, GINT_TO_POINTER(verdict));
    }
    if (verdict > 1)
        g_array_append_vals(census->ids, &(gint64){object_id(object)}, 1);
    return true;
}

/* The system space numbers its objects downwards from 0, and they come last. */
static int newest_first(gconstpointer first, gconstpointer second)
{
    gint64 a = *(const gint64 *)first, b = *(const gint64 *)second;
    return a < 0 && b < 0 ? (a > b) - (a < b) : (a < b) - (a > b);
}

static GArray *ids_of_class(const char *class)
{
    g_autoptr(GHashTable) verdicts = g_hash_table_new(NULL, NULL);
    Census census = {class, verdicts, g_array_new(false, false, sizeof(gint64))};
    heap_walk(false, note_if_of_class, &census);
    heap_walk(true, note_if_of_class, &census);
    g_array_sort(census.ids, newest_first);
    return census.ids;
}

static gint64 id_named(const char *name)
{
    if (g_str_has_prefix(name, PATH)) {
        const Object *object = follow_path(name + strlen(PATH));
        return object ? object_id(object) : 0;
    }
    if (!g_str_has_prefix(name, NEWEST))
        return 0;
    g_autofree char *class = g_strdup(name + strlen(NEWEST));
    gint64 number = take_number(class);
    g_autoptr(GArray) ids = ids_of_class(class);
    return number <= ids->len ? g_array_index(ids, gint64, number - 1) : 0;
}

static char *name_by_path(const Object *object)
{
    const Reachability *reachability = reachability_now();
    size_t index = reachability_index(reachability, object);
    if (index == reachability->count)
        return NULL;
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    g_autofree char *root = root_name(reachability->roots, trace_back(reachability, index, chain));
    if (!root || chain->len > MOST_MEMBERS)
        return NULL;
    GString *name = g_string_new(NULL);
    g_string_printf(name, PATH "%s:", root);
    for (guint i = chain->len - 1; i > 0; i--) {
        g_autofree char *member = reachability_member(chain->pdata[i], chain->pdata[i - 1]);
        g_string_append(name, member ?: "");
    }
    /* A hidden field, or one of the VM's own references, cannot be followed by its name. */
    return g_string_free(name, id_named(name->str) != object_id(object));
}

static char *name_by_age(const Object *object)
{
    g_autofree char *class = inspect_class_name(object_class(object));
    g_autoptr(GArray) ids = ids_of_class(class);
    for (guint i = 0; i < ids->len; i++)
        if (g_array_index(ids, gint64, i) == object_id(object))
            return g_strdup_printf(NEWEST "%s#%u", class, i + 1);
    return NULL;
}

PathsReply inspect_paths(const PathsParams *params)
{
    PathsReply reply = {0};
    FOR_EACH_ITEM(id, params->ids) {
        const Object *object = inspect_find_object(*id);
        char *name = object ? name_by_path(object) ?: name_by_age(object) : NULL;
        if (name)
            REPLY_ADD(reply.objects, (NamedObject){*id, reply_keep(name)});
    }
    FOR_EACH_ITEM(name, params->names) {
        gint64 id = id_named(*name);
        if (id)
            REPLY_ADD(reply.objects, (NamedObject){id, reply_keep(g_strdup(*name))});
    }
    return reply;
}
