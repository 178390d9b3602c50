#include "app/lesson/scope.h"

const Message *scope_ask(Scope *scope, Request *request)
{
    if (scope->error) {
        message_unref(request);
        return NULL;
    }
    Message *reply = session_call(scope->session, request, &scope->error);
    if (reply)
        g_ptr_array_add(scope->replies, reply);
    return reply;
}

static const Overview *ask_overview(Scope *scope)
{
    return OR_EMPTY(Overview,
                    scope_ask(scope, QUERY_OVERVIEW(&(OverviewParams){.graph.max_objects = 1})));
}

void scope_init(Scope *scope, Session *session, Reading *reading)
{
    *scope = (Scope){.session = session,
                     .replies = g_ptr_array_new_with_free_func(message_unref),
                     .reading = reading};
    const Overview *overview = scope->overview = ask_overview(scope);
    scope->thread = OR_EMPTY(ThreadRecord, LIST_WITH_ID(overview->threads, overview->thread));
    FOR_EACH_ITEM(frame, scope->thread->frames)
        if (!scope->frame && !frame->library)
            scope->frame = frame;
}

void scope_clear(Scope *scope)
{
    g_ptr_array_unref(scope->replies);
    g_clear_error(&scope->error);
}

bool scope_is_current(Scope *scope)
{
    return scope->replies->len == 1 || moment_equal(ask_overview(scope)->at, scope->overview->at);
}

bool class_is_called(const char *class, const char *name)
{
    if (!g_str_has_suffix(class, name))
        return false;
    size_t rest = strlen(class) - strlen(name);
    return rest == 0 || class[rest - 1] == '.' || class[rest - 1] == '$';
}

const ClassRecord *scope_find_class(const Scope *scope, const char *name)
{
    const ClassRecord *found = NULL;
    FOR_EACH_ITEM(class, scope->overview->classes) {
        if (g_str_equal(class->name, name))
            return class;
        if (!found && class_is_called(class->name, name))
            found = class;
    }
    return found;
}

static const ObjectRecord *ask_object(Scope *scope, Value reference, gint64 first, gint64 count)
{
    ObjectParams params = {.id = value_reference(reference), .first = first, .max_elements = count};
    return params.id ? OR_EMPTY(ObjectReply, scope_ask(scope, QUERY_OBJECT(&params)))->object
                     : NULL;
}

const ObjectRecord *scope_find_object(Scope *scope, Value reference)
{
    return ask_object(scope, reference, 0, SCOPE_MOST_ELEMENTS);
}

/* Moves the path past this name, if it begins with it. */
static bool take_name(const char **path, const char *name)
{
    bool begins = g_str_has_prefix(*path, name) && strchr(".[", (*path)[strlen(name)]);
    *path += begins ? strlen(name) : 0;
    return begins;
}

static Value take_field(const char **path, NamedValueList fields)
{
    FOR_EACH_ITEM(field, fields)
        if (take_name(path, field->name))
            return field->value;
    return (Value){0};
}

static Value take_local(const char **path, const ThreadRecord *thread)
{
    FOR_EACH_ITEM(frame, thread->frames)
        FOR_EACH_ITEM(local, frame->locals)
            if (take_name(path, local->name))
                return local->value;
    return (Value){0};
}

static Value take_static(const Scope *scope, const char **path)
{
    for (const char *dot = strchr(*path, '.'); dot; dot = strchr(dot + 1, '.')) {
        g_autofree char *name = g_strndup(*path, dot - *path);
        const ClassRecord *class = scope_find_class(scope, name);
        if (class) {
            *path = dot + 1;
            return take_field(path, class->statics);
        }
    }
    return (Value){0};
}

/* The stop that answers may be inside a call, or in another thread. */
static Value take_variable(const Scope *scope, const char **path)
{
    Value value = take_local(path, scope->thread);
    FOR_EACH_ITEM(thread, scope->overview->threads)
        if (!value.kind)
            value = take_local(path, thread);
    return value.kind ? value : take_static(scope, path);
}

static Value take_element(Scope *scope, const char **path, Value owner)
{
    char *end;
    gint64 index = g_ascii_strtoll(*path, &end, 10);
    if (*end != ']' || index < 0 || index >= G_MAXINT32)
        return (Value){0};
    *path = end + 1;
    const ObjectRecord *object = OR_EMPTY(ObjectRecord, ask_object(scope, owner, index, 1));
    const Value *element = LIST_AT(object->elements, index - object->first);
    return element ? *element : (Value){0};
}

static Value take_member(Scope *scope, const char **path, Value owner)
{
    const ObjectRecord *object = OR_EMPTY(ObjectRecord, scope_find_object(scope, owner));
    Value field = take_field(path, object->fields);
    if (!field.kind && object->has_length && take_name(path, "length"))
        return (Value){VALUE_INT, .integer = object->length};
    return field;
}

Value scope_follow(Scope *scope, const char *path)
{
    Value value = take_variable(scope, &path);
    while (value.kind && *path) {
        bool is_index = *path++ == '[';
        value = (is_index ? take_element : take_member)(scope, &path, value);
    }
    return value;
}
