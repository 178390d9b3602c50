#include "tests/support/revisit.h"

GVariant *query_threads(Debuggee *debuggee, const char *params)
{
    g_autoptr(GVariant) parsed = g_variant_parse(G_VARIANT_TYPE_VARDICT, params, NULL, NULL, NULL);
    g_assert_nonnull(parsed);
    return debuggee_do(debuggee, named_query("threads", parsed));
}

static GVariant *everything(Debuggee *debuggee)
{
    return query_threads(debuggee, "{'library': <true>, 'system': <true>}");
}

static char *as_lines(GVariant *record)
{
    return g_strdelimit(g_variant_print(record, FALSE), ",", '\n');
}

void revisit_events(Debuggee *debuggee, const char *kind, int steps_per_stop)
{
    g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    for (gint64 step = 0;; step = moment_of(debuggee->state).step) {
        step += g_test_rand_int_range(1, 2 * steps_per_stop);
        g_autofree char *moment = g_strdup_printf("%" G_GINT64_FORMAT, step);
        g_autoptr(GError) error = NULL;
        g_autoptr(GVariant) reply = named_call(debuggee->session, request_go(moment), &error);
        if (!reply) {
            g_assert_error(error, SESSION_ERROR, SESSION_ERROR_NOT_REACHED);
            break;
        }
        for (int moves = g_test_rand_int_range(1, 4); moves > 0; moves--)
            debuggee_do(debuggee, request_move_to_event(kind, MOVE_IN_LIBRARY));
        g_ptr_array_add(seen, g_variant_ref(everything(debuggee)));
    }
    g_assert_cmpuint(seen->len, >, 0);

    while (seen->len > 0) {
        g_autoptr(GVariant) live =
            g_ptr_array_steal_index_fast(seen, g_test_rand_int_range(0, (int)seen->len));
        debuggee_do(debuggee,
                    request_go_to_step(moment_of(live).step, (int)moment_of(live).substep));
        g_autofree char *expected = as_lines(live), *actual = as_lines(everything(debuggee));
        test_assert_same_text(actual, expected);
    }
}
