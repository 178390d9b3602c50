#include "tests/support/debuggee.h"

Debuggee *debuggee_start(const char *classes, const char *const *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Launch) launch = launch_parse(words, &error);
    g_assert_no_error(error);
    if (!launch->jdk)
        launch->jdk = g_strdup(test_jdk()->home);
    if (classes)
        launch->class_path = g_strdup(classes);
    g_autofree char *engine = test_build_path("engine/jvmscope-engine");

    Debuggee *debuggee = g_new0(Debuggee, 1);
    debuggee->session = session_new(engine, launch, SESSION_CONSOLE, &error);
    g_assert_no_error(error);
    return debuggee;
}

Debuggee *debuggee_start_program(const char *const *words)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/engine/session/programs", NULL);
    return debuggee_start(classes, words);
}

void debuggee_free(Debuggee *debuggee)
{
    session_close(debuggee->session);
    g_object_unref(debuggee->session);
    g_clear_pointer(&debuggee->state, g_variant_unref);
    message_unref(debuggee->reply);
    g_free(debuggee);
}

GVariant *debuggee_do(Debuggee *debuggee, Request *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Message) reply = session_call(debuggee->session, request, &error);
    g_assert_no_error(error);
    MESSAGE_REPLACE(&debuggee->reply, reply);
    g_clear_pointer(&debuggee->state, g_variant_unref);
    return debuggee->state = named_message(reply);
}

GVariant *debuggee_go(Debuggee *debuggee, const char *moment)
{
    return debuggee_do(debuggee, request_go(moment));
}

GVariant *debuggee_run(Debuggee *debuggee, MoveFlags flags)
{
    return debuggee_do(debuggee, request_move(GRANULARITY_LINE, MOVE_RUN, flags));
}

void debuggee_refuse(Debuggee *debuggee, Request *request, SessionError code)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(named_call(debuggee->session, request, &error));
    g_assert_error(error, SESSION_ERROR, (int)code);
}

void debuggee_set_breakpoints(Debuggee *debuggee, const char *list)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) parsed = g_variant_parse(G_VARIANT_TYPE("av"), list, NULL, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GVariant) reply = named_call(debuggee->session, named_breakpoints(parsed), &error);
    g_assert_no_error(error);
    g_assert_nonnull(reply);
}

GVariant *debuggee_find(GVariant *record, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    GVariant *found = g_variant_ref(record);
    for (char **key = keys; *key && found; key++) {
        g_autoptr(GVariant) outer = found;
        found = g_variant_is_of_type(outer, G_VARIANT_TYPE_VARDICT)
                    ? record_get(outer, *key)
                    : record_list_item(outer, g_ascii_strtoull(*key, NULL, 10));
    }
    return found;
}

char *debuggee_text(GVariant *reply, const char *path)
{
    g_autoptr(GVariant) value = debuggee_find(reply, path);
    if (!value)
        return NULL;
    return g_variant_is_of_type(value, G_VARIANT_TYPE_STRING) ? g_variant_dup_string(value, NULL)
                                                              : named_text(value, reply);
}

gint64 debuggee_int(GVariant *record, const char *path)
{
    g_autofree char *text = debuggee_text(record, path);
    g_assert_nonnull(text);
    return g_ascii_strtoll(text, NULL, 10);
}

char *debuggee_console(Debuggee *debuggee, const char *stream)
{
    g_autoptr(GVariant) console = named_take(session_get_console(debuggee->session, 0));
    g_autoptr(GVariant) chunks = record_get(console, "chunks");
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < record_list_length(chunks); i++) {
        g_autoptr(GVariant) chunk = record_list_item(chunks, i);
        if (g_str_equal(record_string(chunk, "stream", ""), stream))
            g_string_append(text, record_string(chunk, "text", ""));
    }
    return g_string_free(text, FALSE);
}

GVariant *debuggee_local(Debuggee *debuggee, const char *name)
{
    g_autoptr(GVariant) locals = debuggee_find(debuggee->state, "threads.0.frames.0.locals");
    for (gsize i = 0; i < record_list_length(locals); i++) {
        g_autoptr(GVariant) local = record_list_item(locals, i);
        if (g_str_equal(record_string(local, "name", ""), name))
            return record_get(local, "value");
    }
    g_error("there is no local named %s", name);
}

const char *debuggee_library_option(void)
{
    static char *option;
    if (!option)
        option = test_compile_library(test_jdk(), "tests/engine/session/programs/nested.c");
    return option;
}
