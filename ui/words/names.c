#include "ui/words/names.h"

#include "ui/scene/parts.h"
#include "ui/view/items.h"

#include <glib/gi18n.h>

enum {
    MOST_CLASS_NAMES = 10
};

typedef struct {
    const char *name, *title;
} Title;

static const char *look_up(const Title *titles, const char *name)
{
    for (; titles->name; titles++)
        if (g_strcmp0(titles->name, name) == 0)
            return _(titles->title);
    return name;
}

const char *loader_title(const char *name)
{
    static const Title titles[] = {{"app", N_("Application")},
                                   {"platform", N_("Platform (Extension)")},
                                   {"bootstrap", N_("Bootstrap")},
                                   {0}};
    return look_up(titles, name);
}

const char *space_title(const char *name)
{
    static const Title titles[] = {{"eden", N_("Eden")},
                                   {"off-heap", N_("Off the heap")},
                                   {"s0", N_("S0")},
                                   {"s1", N_("S1")},
                                   {"survivor", N_("Survivor")},
                                   {"old", N_("Old")},
                                   {"humongous", N_("Humongous")},
                                   {"small", N_("Small page")},
                                   {"large", N_("Large page")},
                                   {"heap", N_("Heap")},
                                   {"free", N_("Free")},
                                   {"from", N_("From")},
                                   {"to", N_("To")},
                                   {"system", N_("System space")},
                                   {0}};
    return look_up(titles, name);
}

const char *const collector_names[] = {"generational", "mark-sweep", "mark-compact",
                                       "copying",      "regions",    "parallel",
                                       "cms",          "zgc",        NULL};

const char *collector_title(const char *name)
{
    static const Title titles[] = {{"generational", N_("Generational")},
                                   {"mark-sweep", N_("Mark-sweep")},
                                   {"mark-compact", N_("Mark-compact")},
                                   {"copying", N_("Copying")},
                                   {"regions", N_("Regions (G1)")},
                                   {"parallel", N_("Parallel")},
                                   {"cms", N_("CMS with ParNew")},
                                   {"zgc", N_("ZGC")},
                                   {0}};
    return look_up(titles, name);
}

const char *class_state_title(ClassStage state)
{
    static const char *const titles[CLASS_STAGE_COUNT] = {
        [STAGE_LOADED] = N_("loaded"),           [STAGE_VERIFIED] = N_("verified"),
        [STAGE_PREPARED] = N_("prepared"),       [STAGE_INITIALISING] = N_("initialising"),
        [STAGE_INITIALISED] = N_("initialised"), [STAGE_FAILED] = N_("failed"),
    };
    return _(titles[state]);
}

const char *thread_state_title(JavaThreadState state)
{
    static const char *const titles[JAVA_THREAD_STATE_COUNT] = {
        [JAVA_THREAD_RUNNABLE] = N_("runnable"),
        [JAVA_THREAD_BLOCKED] = N_("blocked"),
        [JAVA_THREAD_WAITING] = N_("waiting"),
        [JAVA_THREAD_TIMED_WAITING] = N_("timed waiting"),
        [JAVA_THREAD_TERMINATED] = N_("terminated"),
    };
    return _(titles[state]);
}

const char *const notable_events[] = {
    "loader",       "class.define", "class.init", "gc.start",    "exception.throw",
    "thread.start", "thread.end",   "lock",       "atomic.fail", "pool",
    "jit.compile",  "jit.deopt",    NULL};

const char *lock_state_title(LockState state)
{
    return state == LOCK_STATE_LIGHTWEIGHT   ? _("lightweight")
           : state == LOCK_STATE_HEAVYWEIGHT ? _("heavyweight")
           : state == LOCK_STATE_MOVING      ? _("being moved")
                                             : _("unlocked");
}

const char *event_title(const char *kind)
{
    static const Title titles[] = {{"loader", N_("Delegation hop")},
                                   {"class", N_("Class loading")},
                                   {"class.define", N_("Class loaded")},
                                   {"class.init", N_("Class initialised")},
                                   {"class.unload", N_("Class unloaded")},
                                   {"gc", N_("Collector's action")},
                                   {"gc.start", N_("Garbage collection")},
                                   {"gc.end", N_("End of a collection")},
                                   {"exception", N_("Exception")},
                                   {"exception.throw", N_("Exception thrown")},
                                   {"thread", N_("Thread event")},
                                   {"thread.start", N_("Thread started")},
                                   {"thread.end", N_("Thread ended")},
                                   {"thread.deadlock", N_("Deadlock")},
                                   {"jit", N_("JIT compiler's action")},
                                   {"jit.compile", N_("Method compiled")},
                                   {"jit.deopt", N_("Deoptimisation")},
                                   {"lock", N_("Locking")},
                                   {"atomic", N_("Compare-and-set")},
                                   {"atomic.fail", N_("Compare-and-set failed")},
                                   {"pool", N_("Thread pool's action")},
                                   {"pool.reject", N_("Task rejected")},
                                   {"lock.inflate", N_("Lock inflated")},
                                   {"object.hash", N_("Identity hash made")},
                                   {0}};
    return look_up(titles, kind);
}

const char *simple_class_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

const char *class_title(const char *name)
{
    const char *simple = simple_class_name(name), *sign = strrchr(simple, '$');
    /* A name that starts with the sign, such as $Proxy0, is not nested. */
    if (!sign || sign == simple)
        return simple;
    /* A local class has a number before its name, and an anonymous one only the number. */
    const char *own = sign + 1 + strspn(sign + 1, "0123456789");
    return g_unichar_isalpha(g_utf8_get_char(own)) ? own : simple;
}

char *member_title(const char *name)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *class = g_strndup(name, dot ? (size_t)(dot - name) : 0);
    return g_strconcat(class_title(class), dot ?: name, NULL);
}

char *object_class_title(const ObjectRecord *object)
{
    const char *class =
        object->hints.name && *object->hints.name ? object->hints.name : class_title(object->class);
    const char *bracket = strchr(class, '[');
    return bracket && object->has_length
               ? g_strdup_printf("%.*s[%" G_GINT64_FORMAT "%s", (int)(bracket - class), class,
                                 object->length, bracket + 1)
               : g_strdup(class);
}

char *object_title(const ObjectRecord *object)
{
    g_autofree char *class = object_class_title(object);
    GString *title = g_string_new(class);
    /* The system space's objects have negative ids, which would only puzzle; so would the long
     * ones of objects that the JIT keeps off the heap. */
    if (object->id > 0 && g_strcmp0(object->space, "off-heap") != 0)
        g_string_append_printf(title, " #%" G_GINT64_FORMAT, object->id);
    return g_string_free(title, FALSE);
}

char *value_title(Value value)
{
    g_autofree char *text = value_text(value);
    if (!value_reference(value) || *text == '"' || strchr(text, '('))
        return g_steal_pointer(&text);
    return g_str_has_suffix(text, ".class") ? member_title(text) : g_strdup(class_title(text));
}

/* A lambda's class belongs to the program's loader, but is folded with the library's. */
char *loader_classes_text(const LoaderRecord *loader)
{
    gint64 own = loader->class_count, library = loader->library_count;
    g_autofree char *names = items_joined(loader->classes, MOST_CLASS_NAMES);
    g_autofree char *own_count = format_count(own), *library_count = format_count(library);
    if (own > MOST_CLASS_NAMES)
        return g_strdup_printf(_("%s classes: %s"), own_count, names);
    if (own > 0 && library > 0)
        return g_strdup_printf(_("%s + %s folded"), names, library_count);
    if (library > 0)
        return g_strdup_printf(ngettext("%s library class", "%s library classes", library),
                               library_count);
    return g_strdup(own > 0 ? names : _("no classes"));
}

char *method_name_title(const MethodRecord *frame)
{
    if (g_str_equal(frame->method, "<init>"))
        return g_strconcat("new ", class_title(frame->class), NULL);
    if (g_str_equal(frame->method, "<clinit>"))
        return g_strconcat(class_title(frame->class), " static {}", NULL);
    return g_strdup(g_str_has_prefix(frame->method, "lambda$") ? "λ" : frame->method);
}

char *method_title(const MethodRecord *frame)
{
    g_auto(GStrv) parts = g_strsplit_set(frame->signature, "( ", -1);
    GString *title = g_string_new(NULL);
    g_string_printf(title, "%s.%s", class_title(frame->class), parts[0] ?: "");
    for (int i = 1; parts[0] && parts[i]; i++)
        g_string_append_printf(title, i == 1 ? "(%s" : " %s", class_title(parts[i]));
    return g_string_free(title, FALSE);
}

char *breakpoint_title(const Breakpoint *breakpoint)
{
    const char *class = class_title(breakpoint->class ?: "");
    const char *exception = breakpoint->exception;
    if (breakpoint->has_line)
        return g_strdup_printf("%s:%d", breakpoint->source ?: "", (int)breakpoint->line);
    if (breakpoint->has_pc)
        return g_strdup_printf("%s.%s @ %d", class, breakpoint->method ?: "", (int)breakpoint->pc);
    if (breakpoint->object && g_str_has_suffix(class, "[]"))
        return g_strdup_printf(_("Write to element %s of %s #%d"), breakpoint->field ?: "", class,
                               (int)breakpoint->object);
    if (breakpoint->object)
        return g_strdup_printf(_("Write to %s of %s #%d"), breakpoint->field ?: "", class,
                               (int)breakpoint->object);
    if (breakpoint->field)
        return g_strdup_printf(_("Write to %s.%s"), class, breakpoint->field);
    if (exception)
        return *exception ? g_strdup_printf(_("Throw of %s"), exception)
                          : g_strdup(_("Any exception"));
    return g_strdup(event_title(breakpoint->event ?: ""));
}

char *quoted_text(const char *text)
{
    static const char controls[] = "\n\t\r\"\\", letters[] = "ntr\"\\";
    GString *quoted = g_string_new("\"");
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (text = valid; *text; text = g_utf8_next_char(text)) {
        if (g_ascii_isprint(*text) && *text != '"' && *text != '\\') {
            g_string_append_c(quoted, *text);
            continue;
        }
        gunichar character = g_utf8_get_char(text);
        const char *control = strchr(controls, *text);
        if (control)
            g_string_append_printf(quoted, "\\%c", letters[control - controls]);
        else if (character <= 0xffff && !g_unichar_isprint(character))
            g_string_append_printf(quoted, "\\u%04x", character);
        else
            g_string_append_unichar(quoted, character);
    }
    return g_string_free(g_string_append_c(quoted, '"'), FALSE);
}
