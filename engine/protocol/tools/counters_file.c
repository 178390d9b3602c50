#include "engine/protocol/tools/counters_file.h"

#include "engine/protocol/tools/descriptor.h"

#include <sys/stat.h>

typedef struct {
    guint8 magic[4];
    guint8 is_little_endian, major_version, minor_version, is_ready;
    gint32 used, overflow;
    gint64 changed_at;
    gint32 first_entry, entry_count;
} Prologue;

/* The offsets count from the entry's start. */
typedef struct {
    gint32 length, name_offset;
    gint32 text_length; /* 0 for a number */
    char type;
    guint8 is_supported, unit, variability;
    gint32 value_offset;
} EntryHeader;

enum {
    VARIABLE = 3,
    LEAST_TEXT_LENGTH = 80, /* a text that changes is a collection's cause, or a method's name */
};

struct CountersFile {
    int fd;
    GByteArray *image;
    GHashTable *entries; /* name -> offset */
};

static guint round_up(gsize size, guint unit)
{
    return (size + unit - 1) / unit * unit;
}

static void grow(GByteArray *image, guint size)
{
    guint before = image->len;
    g_byte_array_set_size(image, size);
    memset(image->data + before, 0, size - before);
}

static void add_entry(CountersFile *file, const PerfCounter *counter)
{
    bool is_text = counter->unit == UNIT_TEXT;
    EntryHeader header = {
        .name_offset = sizeof header,
        .text_length =
            is_text ? MAX(strlen(counter->text ? counter->text : "") + 1, LEAST_TEXT_LENGTH) : 0,
        .type = is_text ? 'B' : 'J',
        .is_supported = !g_str_has_prefix(counter->name, "sun."),
        .unit = counter->unit + 1,
        .variability = VARIABLE,
        .value_offset = (gint32)round_up(sizeof header + strlen(counter->name) + 1, sizeof(gint64)),
    };
    header.length =
        header.value_offset + (gint32)round_up(MAX(header.text_length, 1), sizeof(gint64));
    guint start = file->image->len;
    grow(file->image, start + header.length);
    memcpy(file->image->data + start, &header, sizeof header);
    memcpy(file->image->data + start + header.name_offset, counter->name, strlen(counter->name));
    g_hash_table_insert(file->entries, g_strdup(counter->name), GUINT_TO_POINTER(start));
}

static void lay_out(CountersFile *file, PerfCounterList counters)
{
    grow(file->image, sizeof(Prologue));
    FOR_EACH_ITEM(counter, counters)
        add_entry(file, counter);
    Prologue prologue = {
        .magic = {0xca, 0xfe, 0xc0, 0xc0},
        .is_little_endian = G_BYTE_ORDER == G_LITTLE_ENDIAN,
        .major_version = 2,
        .is_ready = true,
        .used = (gint32)file->image->len,
        .first_entry = sizeof prologue,
        .entry_count = (gint32)counters.count,
    };
    memcpy(file->image->data, &prologue, sizeof prologue);
    grow(file->image, round_up(file->image->len + 1, getpagesize()));
}

static void set_value(CountersFile *file, const PerfCounter *counter)
{
    guint start = GPOINTER_TO_UINT(g_hash_table_lookup(file->entries, counter->name));
    if (!start)
        return;
    EntryHeader header;
    memcpy(&header, file->image->data + start, sizeof header);
    char *value = (char *)file->image->data + start + header.value_offset;
    if (header.text_length > 0)
        g_strlcpy(value, counter->text ? counter->text : "", header.text_length);
    else
        memcpy(value, &counter->number, sizeof counter->number);
}

/* A write shows in the readers' mappings at once. Unlike a mapping of our own, it cannot end the
 * process when the disk is full. */
bool counters_file_update(CountersFile *file, PerfCounterList counters)
{
    FOR_EACH_ITEM(counter, counters)
        set_value(file, counter);
    return pwrite(file->fd, file->image->data, file->image->len, 0) == (ssize_t)file->image->len;
}

CountersFile *counters_file_create(const char *path, PerfCounterList counters)
{
    unlink(path);
    int fd = descriptor_set_aside(
        open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (fd < 0)
        return NULL;
    CountersFile *file = g_new(CountersFile, 1);
    *file = (CountersFile){fd, g_byte_array_new(),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    lay_out(file, counters);
    counters_file_update(file, counters);
    return file;
}

void counters_file_close(CountersFile *file)
{
    close(file->fd);
    g_byte_array_unref(file->image);
    g_hash_table_unref(file->entries);
    g_free(file);
}
