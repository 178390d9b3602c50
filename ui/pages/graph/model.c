/* Reads the engine's objects and the program's variables into nodes. */
#include "ui/pages/graph/model.h"

#include "ui/words/names.h"

#include <glib/gi18n.h>

enum {
    LONGEST_OPEN_ARRAY = 128, /* where the graph is not the main subject */
    LONGEST_DEAD_ARRAY = 16,
    SHORT_PAGE = 40,    /* of a longer array there, once it is selected */
    FADING_MOMENTS = 2, /* for which an object that has died is still drawn */
};

gpointer graph_allocate(Graph *graph, gsize count, gsize size)
{
    return arena_allocate(&graph->arena, MAX(count, 1) * size);
}

Node *graph_node(const Graph *graph, gint64 id)
{
    return id ? g_hash_table_lookup(graph->by_id, &id) : NULL;
}

static bool is_dead(const ObjectRecord *object)
{
    return object->has_reachable && !object->reachable;
}

static NodeKind kind_of(const ObjectRecord *object)
{
    switch (object->shape) {
    case OBJECT_SHAPE_ARRAY:
        return NODE_ARRAY;
    case OBJECT_SHAPE_STRING:
        return object->hints.is_unfolded ? NODE_RECORD : NODE_STRING;
    case OBJECT_SHAPE_LIST:
        return object->hints.is_unfolded ? NODE_RECORD : NODE_LIST;
    case OBJECT_SHAPE_MAP:
        return object->hints.is_unfolded ? NODE_RECORD : NODE_MAP;
    default:
        return object->has_fields && (!object->hints.is_value || object->hints.is_unfolded)
                   ? NODE_RECORD
                   : NODE_VALUE;
    }
}

static void read_string(Graph *graph, Node *node, const char *characters)
{
    node->characters = characters;
    for (const char *next = characters; *next; next = g_utf8_next_char(next))
        node->character_count += g_utf8_get_char(next) > 0xffff ? 2 : 1;
    g_autofree char *quoted = quoted_text(characters);
    bool is_whole = node->character_count >= node->length;
    node->text = scene_format(graph->scene, "%s%.*s%s", node->first > 0 ? "…" : "\"",
                              (int)strlen(quoted) - 2, quoted + 1, is_whole ? "\"" : "…");
}

static void read_text(Graph *graph, Node *node)
{
    const ObjectRecord *object = node->record;
    if (object->shape == OBJECT_SHAPE_STRING)
        read_string(graph, node, object->text ?: "");
    else if (object->shape == OBJECT_SHAPE_BOX)
        node->text = scene_take(graph->scene, value_text(object->boxed));
    else if (object->hints.lambda_line > 0)
        node->text =
            scene_format(graph->scene, "λ %s",
                         scene_format(graph->scene, _("line %d"), (int)object->hints.lambda_line));
    else if (object->text && (object->hints.is_value || node->kind == NODE_RECORD))
        node->text =
            scene_format(graph->scene, "%.*s", (int)strcspn(object->text, "\n"), object->text);
    else if (object->text)
        node->text = scene_format(graph->scene, "%s: %.*s", node->class,
                                  (int)strcspn(object->text, "\n"), object->text);
    else if (node->kind == NODE_VALUE)
        node->text = node->class;
}

/* A course on the collector fills its heap with buffers whose contents say nothing. */
static bool is_bulk(const Graph *graph, const Node *node)
{
    const Value *first = LIST_AT(node->record->elements, 0);
    return node->kind == NODE_ARRAY && (!first || first->kind > VALUE_REFERENCE) &&
           node->id != graph->selected &&
           (node->is_garbage
                ? node->length > LONGEST_DEAD_ARRAY
                : node->length > LONGEST_OPEN_ARRAY && (!graph->options.is_main_subject || !first));
}

static Node *node_new(Graph *graph, const ObjectRecord *object)
{
    static const Colour colours[] = {
        [NODE_COLOUR_RED] = INK(HUE_ALERT), [NODE_COLOUR_BLACK] = COLOUR_BLACK};
    Node *node = graph_allocate(graph, 1, sizeof(Node));
    *node = (Node){
        .id = object->id,
        .kind = kind_of(object),
        .record = object,
        .class = scene_take(graph->scene, object_class_title(object)),
        .title = scene_take(graph->scene, object_title(object)),
        .first = object->first,
        .length = object->length,
        .is_garbage = is_dead(object),
        .is_unordered = object->hints.is_set,
        .colour = colours[object->hints.colour],
        .reached = G_MAXUINT,
    };
    node->family_name = g_intern_string(object->hints.family ?: node->class);
    node->is_folded = node->kind == NODE_LIST || node->kind == NODE_MAP;
    bool is_aside = node->kind == NODE_ARRAY && node->length > LONGEST_OPEN_ARRAY &&
                    !graph->options.is_main_subject;
    node->page = node->kind == NODE_STRING ? PAGE_OF_CHARACTERS
                 : is_aside                ? SHORT_PAGE
                                           : PAGE_OF_ELEMENTS;
    read_text(graph, node);
    node->is_collapsed = is_bulk(graph, node);
    if (node->is_collapsed)
        node->text = scene_size(graph->scene, object->size);
    if (node->kind == NODE_RECORD)
        node->first = node->length = 0;
    return node;
}

static Member member_of(Graph *graph, Node *owner, Value value)
{
    Member member = {.owner = owner,
                     .target = graph_node(graph, value_reference(value)),
                     .target_id = value_reference(value),
                     .is_null = value.kind == VALUE_NULL};
    bool is_boxed = member.target && member.target->record->shape == OBJECT_SHAPE_BOX;
    Value content = is_boxed ? member.target->record->boxed : value;
    member.is_boolean = content.kind == VALUE_BOOLEAN;
    member.is_number = content.kind >= VALUE_INT;
    member.number = content.kind == VALUE_DOUBLE ? content.real : (double)content.integer;
    if (member.target)
        member.target->referrers += !owner->is_garbage || member.target->is_garbage;
    else
        member.literal = arena_adopt(&graph->arena, value_title(value));
    return member;
}

static bool has_bit(gint64 bits, gsize index)
{
    return index < 63 && bits >> index & 1;
}

static void read_touched_element(Graph *graph, Node *array)
{
    const Changes *changes = graph->options.changes;
    g_autofree char *prefix = g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT "/", array->id);
    const char *digits = link_argument(changes ? changes->touched : NULL, prefix);
    gint64 index = digits ? g_ascii_strtoll(digits, NULL, 10) : -1;
    const Value *value = LIST_AT(array->record->elements, index - array->first);
    if (digits && value) {
        array->members[array->member_count] = member_of(graph, array, *value);
        array->members[array->member_count++].index = index;
    }
}

static void read_members(Graph *graph, Node *node)
{
    const ObjectRecord *object = node->record;
    node->members = graph_allocate(
        graph, MAX(object->fields.count, object->elements.count + object->entries.count),
        sizeof(Member));
    if (node->kind == NODE_RECORD) {
        FOR_EACH_ITEM(field, object->fields) {
            /* The compiler's own fields, and a map's unused views, appear only where every
             * reference does. */
            bool is_unused =
                has_bit(object->hints.minor_fields, field_index) && field->value.kind == VALUE_NULL;
            if ((has_bit(object->hints.synthetic_fields, field_index) || is_unused) &&
                graph->level.writes_in_place)
                continue;
            Member *member = &node->members[node->member_count++];
            *member = member_of(graph, node, field->value);
            member->name = g_intern_string(field->name);
            member->may_link = has_bit(object->hints.link_fields, field_index);
            member->is_minor = has_bit(object->hints.minor_fields, field_index);
        }
        return;
    }
    if (node->is_collapsed) {
        read_touched_element(graph, node);
        return;
    }
    FOR_EACH_ITEM(element, object->elements) {
        if (node->member_count == node->page)
            break;
        node->members[node->member_count] = member_of(graph, node, *element);
        node->members[node->member_count++].index = node->first + (gint64)element_index;
    }
    FOR_EACH_ITEM(entry, object->entries) {
        Member *member = &node->members[node->member_count++];
        *member = member_of(graph, node, entry->value);
        member->key = graph_allocate(graph, 1, sizeof(Member));
        *member->key = member_of(graph, node, entry->key);
        member->index = node->first + (gint64)entry_index;
        member->key->index = -1 - member->index;
    }
}

static void reach_through(Graph *graph, Member *member, guint search_start)
{
    Node *target = member ? member->target : NULL;
    if (!target || (member->owner->is_garbage && !target->is_garbage))
        return;
    /* An object that an earlier variable holds may yet turn out to be part of something. */
    if (target->reached == G_MAXUINT || (!target->owned_by && target->reached < search_start))
        target->owned_by = member;
    if (target->reached == G_MAXUINT) {
        target->reached = graph->nodes->len;
        g_ptr_array_add(graph->nodes, target);
    }
}

/* Breadth first, so that an object belongs to what is nearest to a variable. */
static void reach_from(Graph *graph, Node *root)
{
    if (!root || root->reached != G_MAXUINT)
        return;
    guint start = root->reached = graph->nodes->len;
    g_ptr_array_add(graph->nodes, root);
    for (guint next = start; next < graph->nodes->len; next++)
        FOR_EACH_MEMBER(member, (Node *)graph->nodes->pdata[next]) {
            reach_through(graph, member->key, start);
            reach_through(graph, member, start);
        }
}

/* In a recursion, many frames hold one object under one name. */
void node_add_variable(Graph *graph, Node *node, const char *name, VariableKind kind)
{
    Variable **end = &node->variables;
    for (; *end; end = &(*end)->next)
        if (g_str_equal((*end)->name, name)) {
            (*end)->kind = MIN((*end)->kind, kind);
            return;
        }
    *end = graph_allocate(graph, 1, sizeof(Variable));
    **end = (Variable){name, kind, NULL};
}

static void read_variable(Graph *graph, const char *name, Value value, VariableKind kind)
{
    Node *node = graph_node(graph, value_reference(value));
    if (node)
        node_add_variable(graph, node, name, kind);
    reach_from(graph, node);
}

static void read_frame(Graph *graph, const FrameRecord *frame, bool is_running)
{
    FOR_EACH_ITEM(local, frame->locals)
        read_variable(graph, local->name, local->value,
                      is_running ? VARIABLE_RUNNING : VARIABLE_CALLER);
    FOR_EACH_ITEM(local, frame->temporaries) {
        Node *node = graph_node(graph, value_reference(local->value));
        if (!graph->level.writes_in_place)
            read_variable(graph, "", local->value, VARIABLE_UNNAMED);
        else if (node)
            node->is_temporary = node->kind == NODE_RECORD;
    }
    FOR_EACH_ITEM(operand, frame->operands)
        read_variable(graph, "", *operand, VARIABLE_UNNAMED);
}

static void add_markers(Graph *graph, const FrameRecord *frame, VariableKind kind)
{
    FOR_EACH_ITEM(index, frame->indexes) {
        Node *array = graph_node(graph, index->array);
        if (array && array->reached != G_MAXUINT) {
            array->is_indexed |= kind == VARIABLE_RUNNING;
            g_array_append_vals(graph->markers,
                                &(IndexMarker){array, index->name, index->index, kind}, 1);
        }
    }
}

/* Of the callers, only the nearest that is another method: a recursion would mark every cell. */
static void read_markers(Graph *graph, const FrameRecord *running, const ThreadRecord *thread)
{
    add_markers(graph, running, VARIABLE_RUNNING);
    for (const FrameRecord *caller = running; caller < thread->frames.items + thread->frames.count;
         caller++)
        if (caller->has_locals && !text_is(caller->signature, running->signature)) {
            add_markers(graph, caller, VARIABLE_CALLER);
            return;
        }
}

/* The longest-lived come first, so that the order of the nodes changes little from step to step. */
static void read_variables(Graph *graph)
{
    const Overview *overview = graph->view->overview;
    FOR_EACH_ITEM(class, overview->classes)
        FOR_EACH_ITEM(field, class->statics)
            if (field->name[0] != '$' || !graph->level.writes_in_place)
                read_variable(graph, field->name, field->value, VARIABLE_STATIC);
    const FrameRecord *running = view_frame(graph->view);
    FOR_EACH_ITEM(thread, overview->threads)
        for (gsize i = thread->system ? 0 : thread->frames.count; i-- > 0;)
            read_frame(graph, &thread->frames.items[i], &thread->frames.items[i] == running);
    if (running)
        read_markers(graph, running, view_thread(graph->view));
}

static bool is_drawn(const Graph *graph, const ObjectRecord *object)
{
    if (!is_dead(object) || graph->options.shows_garbage)
        return true;
    guint alive = history_find(graph->history, object->id).alive_moment;
    return alive > graph->history->jump_moment && graph->history->moment - alive <= FADING_MOMENTS;
}

static bool is_unlisted(const Graph *graph, Value value)
{
    return value_reference(value) &&
           !LIST_WITH_ID(graph->options.objects.objects, value_reference(value));
}

/* The engine lists only the newest garbage, and fragments of a structure that has died say nothing.
 */
static bool has_partial_garbage(const Graph *graph)
{
    FOR_EACH_ITEM(object, graph->options.objects.objects) {
        if (!is_dead(object) || !is_drawn(graph, object))
            continue;
        FOR_EACH_ITEM(field, object->fields)
            if (is_unlisted(graph, field->value))
                return true;
        FOR_EACH_ITEM(element, object->elements)
            if (is_unlisted(graph, *element))
                return true;
    }
    return false;
}

/* Something that no listed variable leads to: garbage, or what the user has followed a long way. */
static bool is_drawn_alone(const Graph *graph, const Node *node)
{
    bool is_own = node->kind == NODE_ARRAY ? node->is_garbage : !node->record->library;
    return node->id == graph->selected || node->id == graph->options.reveal ||
           (node->id > 0 && !node->is_temporary && (is_own || !graph->level.writes_in_place));
}

void graph_read(Graph *graph)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    bool folds_garbage = !graph->options.shows_garbage && has_partial_garbage(graph);
    FOR_EACH_ITEM(object, graph->options.objects.objects) {
        if (!is_drawn(graph, object) || (folds_garbage && is_dead(object))) {
            graph->folded_garbage++;
            continue;
        }
        Node *node = node_new(graph, object);
        g_ptr_array_add(all, node);
        g_hash_table_insert(graph->by_id, &node->id, node);
    }
    FOR_EACH_NODE(node, all)
        read_members(graph, node);
    read_variables(graph);
    for (int with_referrers = 0; with_referrers <= 1; with_referrers++)
        FOR_EACH_NODE(node, all)
            if ((with_referrers || node->referrers == 0) && is_drawn_alone(graph, node))
                reach_from(graph, node);
    FOR_EACH_NODE(node, all)
        if (node->reached == G_MAXUINT)
            g_hash_table_remove(graph->by_id, &node->id);
}
