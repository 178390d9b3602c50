/* A message that a damaged engine garbles is refused, or else is safe to read. */
#include "engine/protocol/record.h"
#include "engine/protocol/wire.h"

#include <sys/socket.h>
#include <unistd.h>

static GVariant *pass_on(const void *bytes, guint64 size)
{
    int ends[2];
    g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    g_assert_cmpint(write(ends[1], &size, sizeof size), ==, sizeof size);
    g_assert_cmpint(write(ends[1], bytes, size), ==, size);
    close(ends[1]);
    GVariant *message = wire_receive(ends[0], NULL);
    close(ends[0]);
    return message;
}

static void test_garbled_messages(void)
{
    g_autoptr(GVariant) sent =
        g_variant_ref_sink(g_variant_new_parsed("{'text': <'a'>, 'list': <[<1>, <'b'>]>}"));
    gsize size = g_variant_get_size(sent);
    g_autoptr(GVariant) whole = pass_on(g_variant_get_data(sent), size);
    g_assert_cmpvariant(whole, sent);

    int refused = 0;
    for (gsize i = 0; i < size; i++) {
        g_autofree guint8 *bytes = g_memdup2(g_variant_get_data(sent), size);
        bytes[i] ^= 0xff;
        g_autoptr(GVariant) message = pass_on(bytes, size);
        refused += !message;
        g_assert_false(record_has(message, "absent"));
        g_assert_true(g_utf8_validate(record_string(message, "text", ""), -1, NULL));
    }
    g_assert_cmpint(refused, >, 0);
}

/* A boolean other than 0 or 1 would make the whole message count as garbled. */
static void test_any_bit_is_true(void)
{
    for (int bit = 0; bit < 64; bit++) {
        Record record = RECORD_INIT;
        record_put_bool(&record, "flag", G_GUINT64_CONSTANT(1) << bit);
        g_autoptr(GVariant) made = g_variant_ref_sink(record_end(&record));
        g_autoptr(GVariant) flag = record_get(made, "flag");
        g_assert_cmpint(*(const guchar *)g_variant_get_data(flag), ==, 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/wire/garbled", test_garbled_messages);
    g_test_add_func("/wire/any-bit-is-true", test_any_bit_is_true);
    return g_test_run();
}
