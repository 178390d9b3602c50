#include "app/lesson/scope.h"
#include "app/lesson/subject_syntax.h"

#include "engine/protocol/schema/code.h"
#include "engine/protocol/schema/jit.h"
#include "ui/words/terminal.h"

#include <glib/gi18n.h>

enum {
    MOST_COUNTED = 10000,    /* objects */
    MOST_TYPED = 200,        /* characters */
    LAST_LINE_BYTES = 16384, /* with room for escape sequences */
};

static const char *keep(Scope *scope, char *text)
{
    return arena_adopt(&scope->reading->arena, text);
}

static void add_term(Scope *scope, TermKind kind, const char *text)
{
    Reading *reading = scope->reading;
    LIST_ADD(&reading->arena, reading->terms, (Term){kind, keep(scope, g_strdup(text))});
    if (g_utf8_strlen(text, -1) > MOST_TYPED)
        reading->outcome = READING_TOO_LARGE;
}

/* A reading that is given nothing is absent. */
static void give(Scope *scope, TermKind kind, const char *text)
{
    if (!text)
        return;
    add_term(scope, kind, text);
    scope->reading->text = keep(scope, g_strdup(text));
}

static void give_number(Scope *scope, gint64 number)
{
    give(scope, TERM_NUMBER, keep(scope, g_strdup_printf("%" G_GINT64_FORMAT, number)));
}

static void give_boolean(Scope *scope, bool truth)
{
    give(scope, TERM_BOOLEAN, truth ? "true" : "false");
}

/* Serial numbers differ between JDKs, so a reference shows without its own. */
static const char *portable_text(Scope *scope, Value value)
{
    char *text = value_text(value), *serial = g_strrstr(text, " #");
    if (serial && text[0] != '"')
        *serial = '\0';
    return keep(scope, text);
}

static bool is_enum_constant(const ObjectRecord *object)
{
    FOR_EACH_ITEM(field, object->fields)
        if (object->text && g_str_equal(field->name, "ordinal"))
            return true;
    return false;
}

static void add_value(Scope *scope, Value value)
{
    const ObjectRecord *object = OR_EMPTY(ObjectRecord, scope_find_object(scope, value));
    if (object->text && object->shape == OBJECT_SHAPE_STRING) {
        add_term(scope, TERM_STRING, object->text);
        if (object->length > MOST_TYPED)
            scope->reading->outcome = READING_TOO_LARGE;
        return;
    }
    value = object->boxed.kind ? object->boxed : value;
    if (is_enum_constant(object))
        add_term(scope, TERM_NAME, object->text);
    else if (value.kind == VALUE_CHAR)
        add_term(scope, TERM_CHAR, value.text);
    else if (value.kind == VALUE_NULL || value.kind == VALUE_REFERENCE)
        add_term(scope, TERM_NAME, portable_text(scope, value));
    else
        add_term(scope, value.kind == VALUE_BOOLEAN ? TERM_BOOLEAN : TERM_NUMBER,
                 portable_text(scope, value));
}

static void add_list(Scope *scope, ValueList values)
{
    scope->reading->is_list = true;
    FOR_EACH_ITEM(value, values)
        add_value(scope, *value);
}

static void give_value(Scope *scope, Value value)
{
    if (!value.kind)
        return;
    scope->reading->text = portable_text(scope, value);
    const ObjectRecord *object = OR_EMPTY(ObjectRecord, scope_find_object(scope, value));
    if (!object->has_elements)
        add_value(scope, value);
    else if (object->length <= SCOPE_MOST_ELEMENTS)
        add_list(scope, object->elements);
    else
        scope->reading->outcome = READING_TOO_LARGE;
}

static void give_key(Scope *scope, const Schema *type, const void *record, const char *key)
{
    const SchemaField *field = schema_follow_key(type, key, &record);
    if (!field || !record)
        return;
    switch (field->type->kind) {
    case SCHEMA_INT:
        give_number(scope, *(const gint64 *)record);
        break;
    case SCHEMA_BOOL:
        give_boolean(scope, *(const bool *)record);
        break;
    case SCHEMA_ENUM:
        give(scope, TERM_NAME, field->type->names[*(const guint *)record]);
        break;
    case SCHEMA_VALUE:
        give_value(scope, *(const Value *)record);
        break;
    default:
        give(scope, TERM_NAME, *(const char *const *)record);
    }
}

static void read_variable(Scope *scope, const char *path)
{
    give_value(scope, scope_follow(scope, path));
}

static void read_object(Scope *scope, const char *path_and_key)
{
    const char *dot = strrchr(path_and_key, '.');
    g_autofree char *path = g_strndup(path_and_key, dot - path_and_key);
    give_key(scope, SCHEMA_OF(ObjectRecord), scope_find_object(scope, scope_follow(scope, path)),
             dot + 1);
}

static void read_header(Scope *scope, const char *path_and_key)
{
    const char *dot = strrchr(path_and_key, '.');
    g_autofree char *path = g_strndup(path_and_key, dot - path_and_key);
    gint64 id = value_reference(scope_follow(scope, path));
    const ObjectReply *reply =
        id ? scope_ask(scope, QUERY_OBJECT(&(ObjectParams){.id = id})) : NULL;
    give_key(scope, SCHEMA_OF(HeaderRecord), OR_EMPTY(ObjectReply, reply)->header, dot + 1);
}

static void read_same(Scope *scope, const char *two_locals)
{
    g_auto(GStrv) names = g_strsplit(two_locals, ".", 2);
    Value a = scope_follow(scope, names[0]), b = scope_follow(scope, names[1]);
    if (a.kind && b.kind)
        give_boolean(scope, value_equal(a, b));
}

static void read_operands(Scope *scope, const char *unused)
{
    if (!scope->frame)
        return;
    GString *text = g_string_new(NULL);
    FOR_EACH_ITEM(operand, scope->frame->operands)
        g_string_append_printf(text, operand_index ? ",%s" : "%s", portable_text(scope, *operand));
    scope->reading->text = keep(scope, g_string_free(text, FALSE));
    add_list(scope, scope->frame->operands);
}

static char *copy_console(const Scope *scope, gsize most_bytes)
{
    gint64 step = scope->overview->ended ? G_MAXINT64 : scope->overview->step;
    g_autoptr(ConsoleText) console = session_get_console_tail(scope->session, 0, step, most_bytes);
    g_autoptr(Terminal) terminal = terminal_new();
    FOR_EACH_ITEM(chunk, console->chunks)
        terminal_write(terminal, chunk);
    return g_strstrip(g_strdup(terminal->text->str));
}

static void read_output(Scope *scope, const char *unused)
{
    g_autofree char *text = copy_console(scope, G_MAXINT32);
    give(scope, TERM_STRING, g_strdelimit(text, "\n", ' '));
}

static void read_printed(Scope *scope, const char *unused)
{
    g_autofree char *text = copy_console(scope, LAST_LINE_BYTES);
    give(scope, TERM_STRING, strrchr(text, '\n') ? strrchr(text, '\n') + 1 : text);
}

static void read_method(Scope *scope, const char *unused)
{
    const FrameRecord *frame = scope->frame;
    if (frame)
        give(scope, TERM_NAME, keep(scope, g_strconcat(frame->class, ".", frame->method, NULL)));
}

static void read_next(Scope *scope, const char *unused)
{
    const FrameRecord *frame = scope->frame;
    const CodeReply *code =
        frame ? scope_ask(scope, QUERY_CODE(&(CodeParams){.method_id = frame->method_id})) : NULL;
    if (!code)
        return;
    FOR_EACH_ITEM(instruction, code->instructions)
        if (instruction->pc == frame->pc)
            give(scope, TERM_NAME, instruction->opcode);
}

static void read_ran(Scope *scope, const char *key)
{
    give_key(scope, SCHEMA_OF(Executed), scope->overview->ran, *key ? key : "opcode");
}

static void read_thread(Scope *scope, const char *unused)
{
    give(scope, TERM_NAME, scope->thread->name);
}

static void read_depth(Scope *scope, const char *unused)
{
    give_number(scope, scope->thread->depth);
}

static void read_ended(Scope *scope, const char *unused)
{
    give_boolean(scope, scope->overview->ended);
}

static void read_state(Scope *scope, const char *name)
{
    FOR_EACH_ITEM(thread, scope->overview->threads)
        if (!scope->reading->text && g_str_equal(thread->name, name))
            give_key(scope, SCHEMA_OF(ThreadRecord), thread, "state");
}

/* That a class is not loaded is an answer too, if it would have been listed. */
static void give_of_class(Scope *scope, const char *name, const char *key)
{
    const ClassRecord *class = scope_find_class(scope, name);
    if (class)
        give_key(scope, SCHEMA_OF(ClassRecord), class, key);
    else if (scope->overview->classes_omitted > 0)
        scope->reading->outcome = READING_TOO_LARGE;
    else if (!g_regex_match_simple("^(javax?|jdk|sun)\\.", name, 0, 0))
        give(scope, TERM_NAME, "absent");
}

static void read_class(Scope *scope, const char *name)
{
    give_of_class(scope, name, "state");
}

static void read_loader(Scope *scope, const char *name)
{
    give_of_class(scope, name, "loader");
}

static void read_used(Scope *scope, const char *name)
{
    if (!*name)
        give_number(scope, scope->overview->heap.used);
    FOR_EACH_ITEM(space, scope->overview->heap.spaces)
        if (g_str_equal(space->name, name))
            give_number(scope, space->used);
}

static void read_pass(Scope *scope, const char *name)
{
    const JitReply *jit = scope_ask(scope, QUERY_JIT(&(JitParams){.explain = true}));
    if (!jit || !jit->explanation)
        return;
    FOR_EACH_ITEM(pass, jit->explanation->passes)
        if (!scope->reading->text && g_str_equal(pass->name, name))
            give_number(scope, pass->changes);
}

typedef struct {
    gint64 count, garbage, gaps;
} Census;

static bool take_census(Scope *scope, const char *class, Census *census)
{
    OverviewParams params = {.graph = {.max_objects = MOST_COUNTED,
                                       .max_elements = MOST_COUNTED,
                                       .max_garbage = MOST_COUNTED}};
    const GraphRecord *graph =
        &OR_EMPTY(Overview, scope_ask(scope, QUERY_OVERVIEW(&params)))->heap.graph;
    if (!graph->counted_all || graph->objects_omitted > 0) {
        scope->reading->outcome = READING_TOO_LARGE;
        return false;
    }
    g_autoptr(GHashTable) starts = g_hash_table_new(g_int64_hash, g_int64_equal);
    FOR_EACH_ITEM(object, graph->objects)
        if (class_is_called(object->class, class))
            g_hash_table_add(starts, (gpointer)&object->address);
    gint64 runs = 0; /* of objects that touch */
    FOR_EACH_ITEM(object, graph->objects) {
        if (!class_is_called(object->class, class))
            continue;
        census->count++;
        census->garbage += !object->reachable;
        runs += !g_hash_table_contains(starts, &(gint64){object->address + object->size});
    }
    census->gaps = MAX(runs - 1, 0);
    return true;
}

static void read_count(Scope *scope, const char *class)
{
    Census census = {0};
    if (take_census(scope, class, &census))
        give_number(scope, census.count);
}

static void read_garbage(Scope *scope, const char *class)
{
    Census census = {0};
    if (take_census(scope, class, &census))
        give_number(scope, census.garbage);
}

static void read_gaps(Scope *scope, const char *class)
{
    Census census = {0};
    if (take_census(scope, class, &census))
        give_number(scope, census.gaps);
}

static bool holds(const Reading *reading, const char *comparison)
{
    const char *found = reading->text,
               *wanted = comparison + (*comparison != '\0') + (*comparison == '!');
    wanted += strspn(wanted, " ");
    char *end;
    long double number = strtoll(found, &end, 10);
    if (*end)
        number = g_ascii_strtod(found, &end);
    bool is_number = *found && !*end;
    switch (*comparison) {
    case '=':
        return g_str_equal(found, wanted);
    case '~':
        return reading->outcome != READING_ABSENT && strstr(found, wanted);
    case '!':
        return !strstr(found, wanted);
    case '<':
        return is_number && number < atoll(wanted);
    case '>':
        return is_number && number > atoll(wanted);
    default:
        return false;
    }
}

static void read_subject(Scope *scope, const char *subject)
{
    static void (*const readers[])(Scope *, const char *argument) = {
#define X(name, argument, read) read,
        SUBJECT_KINDS(X)
#undef X
    };
    int kind = subject_kind(subject);
    if (kind >= 0)
        readers[kind](scope, subject_argument(subject));
    else if (schema_has_key(SCHEMA_OF(FrameRecord), subject))
        give_key(scope, SCHEMA_OF(FrameRecord), scope->frame, subject);
    else
        give_key(scope, SCHEMA_OF(Overview), scope->overview, subject);
}

Reading *subject_read(Session *session, const char *subject_or_claim, GError **error)
{
    if (!subject_is_valid(subject_or_claim)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("“%s” names nothing that can be read from the machine"), subject_or_claim);
        return NULL;
    }
    g_autoptr(Reading) reading = g_new0(Reading, 1);
    g_autofree char *subject = subject_of(subject_or_claim);
    g_auto(Scope) scope;
    scope_init(&scope, session, reading);
    read_subject(&scope, subject);
    if (!scope_is_current(&scope) && !scope.error)
        g_set_error(&scope.error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _("The machine has moved on"));
    if (scope.error) {
        g_propagate_error(error, g_steal_pointer(&scope.error));
        return NULL;
    }
    reading->at = scope.overview->at;
    if (!reading->text && reading->outcome == READING_FOUND)
        reading->outcome = READING_ABSENT;
    if (reading->outcome == READING_ABSENT)
        reading->text = "absent";
    reading->holds = reading->text && holds(reading, subject_comparison(subject_or_claim));
    return g_steal_pointer(&reading);
}

void reading_free(Reading *reading)
{
    arena_clear(&reading->arena);
    g_free(reading);
}
