/* jinfo, and jcmd's VM commands. */
#include "engine/heap/heap.h"
#include "engine/inspect/contents.h"
#include "engine/inspect/tools/texts.h"
#include "engine/loader/loading.h"
#include "engine/model/flags.h"
#include "engine/model/loader.h"
#include "engine/model/options.h"
#include "engine/model/text.h"
#include "engine/natives/settings.h"
#include "engine/record_replay/clock.h"

static bool is_string(const Object *object)
{
    return object && object_class(object)->name == SYMBOL("java/lang/String");
}

/* The keys and values, in turn, of the Properties in a static field of the library's. */
static GPtrArray *read_properties(const char *class_name, const char *field_name)
{
    const Class *class = class_find_loaded(bootstrap_loader(), symbol_of(class_name));
    const Field *field = class ? class_declared_field(class, symbol_of(field_name), NULL) : NULL;
    const Object *properties = field && field->address ? heap_peek(field->address) : NULL;
    Contents contents;
    bool is_read =
        properties &&
        contents_read(properties, (ContentsRequest){0, G_MAXINT32 / 2, .for_picture = true},
                      &contents);
    return is_read ? contents.items : g_ptr_array_new();
}

static bool string_is(const Object *string, const char *ascii)
{
    int32_t length = string_length(string), same = 0;
    while (same < length && ascii[same] && string_char_at(string, same) == ascii[same])
        same++;
    return same == length && !ascii[same];
}

const char *printed_property(const char *key)
{
    for (char **given = (char **)settings.properties->pdata; *given; given += 2)
        if (g_str_equal(given[0], key))
            return given[1];
    g_autoptr(GPtrArray) items = read_properties("java/lang/System", "props");
    for (guint i = 0; i + 1 < items->len; i += 2)
        if (is_string(items->pdata[i]) && is_string(items->pdata[i + 1]) &&
            string_is(items->pdata[i], key))
            return reply_keep(string_to_utf8(items->pdata[i + 1], G_MAXINT32));
    return "";
}

/* As Properties.store() writes it, which the tools read back with load(). */
static const char *escape(const Object *string, bool is_key)
{
    static const char controls[] = "\t\n\r\f", letters[] = "tnrf";
    GString *text = g_string_new(NULL);
    for (int32_t i = 0; i < string_length(string); i++) {
        uint16_t c = string_char_at(string, i);
        const char *control = c && c < ' ' ? strchr(controls, c) : NULL;
        if (control)
            g_string_append_printf(text, "\\%c", letters[control - controls]);
        else if (c < ' ' || c > '~')
            g_string_append_printf(text, "\\u%04X", c);
        else if (strchr("\\=:#!", c) || (c == ' ' && (is_key || i == 0)))
            g_string_append_printf(text, "\\%c", c);
        else
            g_string_append_c(text, (char)c);
    }
    return reply_keep(g_string_free(text, false));
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void print_sorted(Printer *out, const GPtrArray *items)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i + 1 < items->len; i += 2)
        if (is_string(items->pdata[i]) && is_string(items->pdata[i + 1]))
            g_ptr_array_add(lines, g_strconcat(escape(items->pdata[i], true), "=",
                                               escape(items->pdata[i + 1], false), NULL));
    g_ptr_array_sort(lines, compare_texts);
    for (guint i = 0; i < lines->len; i++)
        print_line(out, "%s", (char *)lines->pdata[i]);
}

void print_properties(Printer *out)
{
    g_autoptr(GPtrArray) items = read_properties("java/lang/System", "props");
    print_sorted(out, items);
}

/* What a management agent has announced, such as its address. */
void print_agent_properties(Printer *out)
{
    g_autoptr(GPtrArray) items = read_properties("jdk/internal/vm/VMSupport", "agentProps");
    print_sorted(out, items);
}

void print_version(Printer *out)
{
    print_line(out, "%s version %s", printed_property("java.vm.name"),
               printed_property("java.vm.version"));
    print_line(out, "JDK %s", printed_property("java.version"));
}

int64_t printed_uptime(void)
{
    return clock_peek() - settings.start_clock;
}

void print_uptime(Printer *out)
{
    int64_t millis = printed_uptime() / NANOS_PER_MILLI;
    print_line(out, "%" PRId64 ".%03d s", millis / 1000, (int)(millis % 1000));
}

const char *printed_options(void)
{
    return reply_keep(g_strjoinv(" ", (char **)options_all()));
}

void print_command_line(Printer *out)
{
    print_heading(out, "VM Arguments:");
    if (*options_all())
        print_line(out, "jvm_args: %s ", printed_options());
    print_line(out, "java_command: %s", printed_property("sun.java.command"));
    print_line(out, "java_class_path (initial): %s", printed_property("java.class.path"));
    print_line(out, "Launcher Type: %s", printed_property("sun.java.launcher"));
}

void print_flags(Printer *out, bool all)
{
    g_autoptr(GString) text = g_string_new(NULL);
    (all ? flags_describe_all : flags_describe_changed)(text);
    print_text(out, text->str);
}

void print_flag(Printer *out, const char *name)
{
    const char *flag = reply_keep(flag_describe(name));
    if (flag)
        print_line(out, "%s", flag);
    else
        print_line(out, "no such flag '%s'", name);
}
