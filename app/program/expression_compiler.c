#include "app/program/expression_compiler.h"

#include "app/program/compiler.h"
#include "app/program/error.h"
#include "app/program/helper.h"

#include <glib/gi18n.h>

typedef struct {
    ExpressionCompiler interface;
    char *id; /* the helper keeps what it has learnt about a run for as long as this stays */
    Jdk *jdk;
    GStrv class_path;
    ClassSourceReader read_source;
    gpointer data;
    GDestroyNotify free_data;
} Javac;

static void send_count(Helper *helper, gsize count)
{
    g_autofree char *digits = g_strdup_printf("%" G_GSIZE_FORMAT, count);
    helper_send(helper, digits);
}

static void send_scope(Helper *helper, const FrameScope *scope)
{
    helper_send(helper, scope->class);
    helper_send(helper, scope->method);
    helper_send(helper, scope->descriptor);
    send_count(helper, 2 * scope->locals.count);
    FOR_EACH_ITEM(local, scope->locals) {
        helper_send(helper, local->name);
        helper_send(helper, local->signature);
    }
    send_count(helper, 2 * scope->classes.count);
    FOR_EACH_ITEM(class, scope->classes) {
        g_autofree char *base64 = g_base64_encode(class->bytes.items, class->bytes.count);
        helper_send(helper, class->name);
        helper_send(helper, base64);
    }
}

static const char *translate_refusal(const char *message)
{
    if (g_str_equal(message, "no-expression"))
        return _("That is not one Java expression");
    if (g_str_equal(message, "super-reference"))
        return _("In an expression, write a lambda in place of super::method");
    if (g_str_equal(message, "no-class-file"))
        return _("The class of this frame has no class file");
    return message;
}

static const char *receive(Helper *helper, Arena *arena)
{
    return arena_adopt(arena, helper_receive(helper, NULL));
}

static ClassBytes receive_class(Helper *helper, Arena *arena)
{
    ClassBytes class = {.name = receive(helper, arena)};
    guchar *bytes = g_base64_decode(receive(helper, arena), &class.bytes.count);
    class.bytes.items = arena_copy(arena, bytes, class.bytes.count);
    g_free(bytes);
    return class;
}

static void send_source(const Javac *self, Helper *helper, const FrameScope *scope)
{
    g_autofree char *class = g_strdelimit(g_strdup(scope->class), "/", '.');
    g_autofree char *text =
        self->read_source ? self->read_source(class, scope->source_file, self->data) : NULL;
    helper_send(helper, text ?: "");
}

static CompiledExpression *receive_code(const Javac *self, Helper *helper, const FrameScope *scope,
                                        GError **error)
{
    g_auto(Arena) arena = {0};
    CompiledExpression code = {0};
    for (;;) {
        const char *verb = receive(helper, &arena);
        if (g_str_equal(verb, "source")) {
            send_source(self, helper, scope);
        } else if (g_str_equal(verb, "local")) {
            LIST_ADD(&arena, code.locals, receive(helper, &arena));
        } else if (g_str_equal(verb, "entry")) {
            LIST_ADD(&arena, code.class_path, receive(helper, &arena));
        } else if (g_str_equal(verb, "class")) {
            LIST_ADD(&arena, code.classes, receive_class(helper, &arena));
        } else if (g_str_equal(verb, "refused")) {
            code.error = translate_refusal(receive(helper, &arena));
        } else if (g_str_equal(verb, "done")) {
            return MESSAGE_COPY(CompiledExpression, &code);
        } else {
            g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_COMPILER, _("the compiler failed: %s"),
                        *verb ? receive(helper, &arena) : _("its process ended"));
            return NULL;
        }
    }
}

static CompiledExpression *compile(ExpressionCompiler *compiler, const FrameScope *scope,
                                   const char *expression, bool is_condition, GError **error)
{
    const Javac *self = (Javac *)compiler;
    Helper *helper = compiler_lock_helper(self->jdk, "expression", error);
    CompiledExpression *code = NULL;
    if (helper) {
        helper_send(helper, self->id);
        helper_send_list(helper, (const char *const *)self->class_path);
        send_scope(helper, scope);
        helper_send(helper, is_condition ? "condition" : "value");
        helper_send(helper, expression);
        code = receive_code(self, helper, scope, error);
    }
    compiler_unlock_helper();
    return code;
}

static void clear(gpointer data)
{
    Javac *self = data;
    g_free(self->id);
    jdk_free(self->jdk);
    g_strfreev(self->class_path);
    if (self->free_data)
        self->free_data(self->data);
}

ExpressionCompiler *expression_compiler_new(const Jdk *jdk, const char *const *class_path,
                                            ClassSourceReader read_source, gpointer data,
                                            GDestroyNotify free_data)
{
    Javac *self = g_atomic_rc_box_new(Javac);
    *self = (Javac){{compile, clear}, g_uuid_string_random(),
                    jdk_copy(jdk),    g_strdupv((char **)class_path),
                    read_source,      data,
                    free_data};
    return &self->interface;
}

static gpointer exercise(gpointer data)
{
    static const char *const samples[] = {"size > 0 && get(size - 1) != null", "\"\" + modCount",
                                          "stream().filter(x -> x != null).count()", "unknown"};
    ExpressionCompiler *compiler = data;
    ScopeLocal this = {"this", "Ljava/util/ArrayList;"};
    FrameScope scope = {.class = "java/util/ArrayList",
                        .method = "size",
                        .descriptor = "()I",
                        .locals = {&this, 1}};
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++)
        message_unref(compile(compiler, &scope, samples[i], false, NULL));
    g_atomic_rc_box_release_full(compiler, clear);
    return NULL;
}

void expression_compiler_warm_up(const Jdk *jdk)
{
    g_thread_unref(g_thread_new(
        "javac", exercise, expression_compiler_new(jdk, (const char *[]){NULL}, NULL, NULL, NULL)));
}
