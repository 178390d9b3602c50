#include "engine/session/history/console.h"

#include "engine/session/history/lock.h"

enum {
    MAX_BYTES = 4 << 20,
    MAX_CHUNKS = 20000,
    CHUNK_OVERHEAD = 16, /* so that a budget in bytes also bounds the number of chunks */
};

typedef struct {
    gint64 step;
    ConsoleStream stream;
    char *text;
    LogPlace log; /* its entry is 0 for other text */
} Chunk;

struct Console {
    GMutex lock;
    GQueue chunks;
    gint64 first; /* the number of the oldest chunk kept */
    gsize bytes;
    GString *unfinished[CONSOLE_ERR + 1]; /* a character that a write cut in two */
};

Console *console_new(void)
{
    Console *console = g_new0(Console, 1);
    g_mutex_init(&console->lock);
    for (gsize i = 0; i < G_N_ELEMENTS(console->unfinished); i++)
        console->unfinished[i] = g_string_new(NULL);
    return console;
}

static void drop_oldest(Console *console)
{
    g_autofree Chunk *chunk = g_queue_pop_head(&console->chunks);
    console->bytes -= strlen(chunk->text);
    console->first++;
    g_free(chunk->text);
}

void console_reset(Console *console)
{
    LOCK(&console->lock);
    while (console->chunks.length > 0)
        drop_oldest(console);
    for (gsize i = 0; i < G_N_ELEMENTS(console->unfinished); i++)
        g_string_truncate(console->unfinished[i], 0);
}

void console_free(Console *console)
{
    console_reset(console);
    for (gsize i = 0; i < G_N_ELEMENTS(console->unfinished); i++)
        g_string_free(console->unfinished[i], TRUE);
    g_mutex_clear(&console->lock);
    g_free(console);
}

static gsize length_in_whole_characters(const GString *text)
{
    const char *end = text->str + text->len;
    const char *last = g_utf8_find_prev_char(text->str, end);
    gboolean cut = last && *last && g_utf8_get_char_validated(last, end - last) == (gunichar)-2;
    return cut ? (gsize)(last - text->str) : text->len;
}

void console_append(Console *console, gint64 step, ConsoleStream stream, const char *bytes,
                    gsize length, const LogPlace *log)
{
    LOCK(&console->lock);
    gsize skipped = length > MAX_BYTES ? length - MAX_BYTES : 0;
    GString *pending = console->unfinished[stream];
    g_string_append_len(pending, bytes + skipped, length - skipped);
    gsize whole = length_in_whole_characters(pending);
    if (whole == 0)
        return;

    Chunk *chunk = g_new(Chunk, 1);
    *chunk =
        (Chunk){step, stream, g_utf8_make_valid(pending->str, whole), log ? *log : (LogPlace){0}};
    g_string_erase(pending, 0, whole);
    while (console->chunks.length >= MAX_CHUNKS || console->bytes > MAX_BYTES)
        drop_oldest(console);
    g_queue_push_tail(&console->chunks, chunk);
    console->bytes += strlen(chunk->text);
}

ConsoleText *console_get(Console *console, gint64 from, gint64 last_step, gsize most_bytes)
{
    LOCK(&console->lock);
    gint64 next = console->first + console->chunks.length;
    GList *link = console->chunks.tail;
    for (; link && ((Chunk *)link->data)->step > last_step; link = link->prev)
        next--;
    gint64 first = next;
    for (gsize bytes = 0; link && first > from && bytes < most_bytes; link = link->prev, first--)
        bytes += strlen(((Chunk *)link->data)->text) + CHUNK_OVERHEAD;

    g_auto(Arena) scratch = {0};
    ConsoleText text = {.first = first, .next = next};
    link = link ? link->next : console->chunks.head;
    for (gint64 number = first; link && number < next; number++, link = link->next) {
        const Chunk *chunk = link->data;
        LIST_ADD(&scratch, text.chunks,
                 (ConsoleChunk){chunk->step, chunk->stream, chunk->text,
                                chunk->log.entry ? &chunk->log : NULL});
    }
    return MESSAGE_COPY(ConsoleText, &text);
}

char *console_errors(Console *console)
{
    LOCK(&console->lock);
    GString *text = g_string_new(NULL);
    for (GList *link = console->chunks.head; link; link = link->next) {
        const Chunk *chunk = link->data;
        if (chunk->stream == CONSOLE_ERR)
            g_string_append(text, chunk->text);
    }
    return g_strstrip(g_string_free(text, FALSE));
}
