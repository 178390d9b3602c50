/* A message that a damaged engine garbles is refused, or else is safe to read. */
#include "engine/protocol/topics.h"
#include "engine/protocol/variant.h"
#include "engine/protocol/wire.h"
#include "tests/support/random_records.h"
#include "tests/support/support.h"

#include <sys/socket.h>
#include <unistd.h>

static AgentReport *pass_on(const void *bytes, guint64 size, guint64 claimed_size)
{
    int ends[2];
    g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    g_assert_cmpint(write(ends[1], &claimed_size, sizeof claimed_size), ==, sizeof claimed_size);
    g_assert_cmpint(write(ends[1], bytes, size), ==, size);
    close(ends[1]);
    AgentReport *message = wire_receive_report(ends[0], NULL);
    close(ends[0]);
    return message;
}

static void test_garbled_messages(void)
{
    g_auto(Arena) arena = {0};
    AgentReport sent = {.error = "a", .marks = {&(TimelineMark){.count = 1, .label = "b"}, 1}};
    Bytes packed = codec_pack(SCHEMA_OF(AgentReport), &sent, &arena);
    gsize size = packed.count;
    g_autoptr(AgentReport) whole = pass_on(packed.items, size, size);
    g_assert_true(RECORDS_EQUAL(AgentReport, whole, &sent));

    int refused = 0;
    for (gsize i = 0; i < size; i++) {
        g_autofree guint8 *bytes = g_memdup2(packed.items, size);
        bytes[i] ^= 0xff;
        g_autoptr(AgentReport) message = pass_on(bytes, size, size);
        refused += !message;
        g_assert_true(g_utf8_validate(OR_EMPTY(AgentReport, message)->error ?: "", -1, NULL));
        g_assert_null(pass_on(packed.items, i, i));
    }
    g_assert_cmpint(refused, >, 0);
    g_assert_null(pass_on(packed.items, size, G_MAXUINT64));
}

/* A boolean other than 0 or 1 would make the whole message count as garbled. */
static void test_any_bit_is_true(void)
{
    for (int bit = 0; bit < 64; bit++) {
        g_autoptr(AgentReport) made =
            MESSAGE_NEW(AgentReport, .paused = G_GUINT64_CONSTANT(1) << bit);
        g_assert_cmpint(*(const guchar *)&made->paused, ==, 1);
    }
}

static gint64 random_number(void)
{
    guint64 bits = (guint64)g_test_rand_int() << 32 | (guint32)g_test_rand_int();
    return (gint64)bits >> g_test_rand_int_range(0, 64);
}

/* Making a variant reads every part, and fails on text that is NULL or not UTF-8. */
static void check_round_trip(const Schema *type)
{
    g_auto(Arena) arena = {0};
    void *record = random_record(type, random_number, &arena);
    Bytes packed = codec_pack(type, record, &arena);
    g_autoptr(Message) copy = message_decode(type, packed);
    g_autoptr(GVariant) sent = g_variant_ref_sink(variant_of_record(type, record));
    g_autoptr(GVariant) received = g_variant_ref_sink(variant_of_record(type, copy));
    g_assert_cmpvariant(received, sent);

    for (int round = 0; round < 10 && packed.count > 0; round++) {
        guint8 *bytes = arena_copy(&arena, packed.items, packed.count);
        bytes[g_test_rand_int_range(0, (int)packed.count)] = (guint8)g_test_rand_int();
        g_autoptr(Message) garbled = message_decode(type, (Bytes){bytes, packed.count});
        if (garbled)
            g_variant_unref(g_variant_ref_sink(variant_of_record(type, garbled)));
    }
}

static void test_every_type(void)
{
    for (int round = 0; round < 20; round++) {
#define X(name, Params, Reply)                    \
    check_round_trip(topic_named(#name)->params); \
    check_round_trip(topic_named(#name)->reply);
        TOPICS(X)
#undef X
        check_round_trip(SCHEMA_OF(Request));
        check_round_trip(SCHEMA_OF(AgentCommand));
        check_round_trip(SCHEMA_OF(AgentReport));
    }
}

static void test_absent_fields(void)
{
    g_autoptr(OverviewParams) params =
        MESSAGE_NEW(OverviewParams, .max_objects = 0, .has_max_objects = true);
    g_assert_cmpint(params->max_objects, ==, 0);
    g_assert_cmpint(params->max_frames, ==, 32);
    g_autoptr(MethodRecord) method = MESSAGE_NEW(MethodRecord, .method = "a\xff");
    g_assert_cmpstr(method->class, ==, "");
    g_assert_cmpstr(method->method, ==, "a\uFFFD");
    g_assert_null(method->source);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/wire/garbled", test_garbled_messages);
    g_test_add_func("/wire/any-bit-is-true", test_any_bit_is_true);
    g_test_add_func("/wire/every-type", test_every_type);
    g_test_add_func("/wire/absent-fields", test_absent_fields);
    return g_test_run();
}
