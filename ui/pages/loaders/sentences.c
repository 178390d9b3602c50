/* The words for loading, linking and the string pool. */
#include "ui/pages/loaders/loaders.h"

#include "ui/words/events.h"
#include "ui/words/names.h"
#include "ui/words/template.h"

typedef enum {
    ALWAYS,
    IF_FOUND,
    IF_LAST,
    IF_ADDED,
} Flag;

/* The first sentence whose kind, cause and flag fit, and whose gaps can all be filled, wins. A flag
 * is a fact of the event that must not be zero. */
static const struct {
    EventKind kind;
    const char *cause;
    Flag flag;
    const char *sentence;
} sentences[] = {
    {EVENT_LOADER_ASK, "main", ALWAYS,
     N_("The launcher asks {loader} for the main class, {class}.")},
    {EVENT_LOADER_ASK, "resolve", ALWAYS,
     N_("A symbolic reference names {class}, so the machine asks the loader of the class that "
        "holds it: {loader}.")},
    {EVENT_LOADER_ASK, "superclass", ALWAYS,
     N_("{needed_by} cannot be defined before its superclass, so {loader} is asked for {class}.")},
    {EVENT_LOADER_ASK, "interface", ALWAYS,
     N_("{needed_by} cannot be defined before its interfaces, so {loader} is asked for {class}.")},
    {EVENT_LOADER_ASK, "verify", ALWAYS,
     N_("To verify {needed_by} the machine must know what {class} extends, so it asks {loader}.")},
    {EVENT_LOADER_ASK, "forName", ALWAYS, N_("Class.forName asks {loader} for {class}.")},
    {EVENT_LOADER_ASK, "loadClass", ALWAYS,
     N_("loadClass asks {loader} for {class}. That loads a class, but does not initialise it.")},
    {EVENT_LOADER_ASK, "context", ALWAYS,
     N_("ServiceLoader belongs to Bootstrap, which cannot see {class}. So it turns downwards, to "
        "the thread's context loader: {loader}.")},
    {EVENT_LOADER_ASK, "service", ALWAYS,
     N_("ServiceLoader asks the loader that it was given, {loader}, for the provider {class}.")},
    {EVENT_LOADER_ASK, "parent", ALWAYS,
     N_("{from} delegates the request for {class} to its parent, {loader}.")},
    {EVENT_LOADER_ASK, "module", ALWAYS,
     N_("The package of {class} is in the module {module}, so {from} goes straight to that "
        "module's loader, {loader}. The JDK has taken this shortcut since Java 9.")},
    {EVENT_LOADER_ASK, "other", ALWAYS,
     N_("{from} does not follow the usual order: it asks {loader}, which is not its parent, for "
        "{class}.")},
    {EVENT_LOADER_CHECK, NULL, IF_FOUND,
     N_("{loader} has loaded {class} already, and need not search.")},
    {EVENT_LOADER_CHECK, NULL, ALWAYS,
     N_("{loader} looks among the classes that it has loaded already: {class} is not one of "
        "them.")},
    {EVENT_LOADER_SEARCH, NULL, IF_FOUND, N_("{loader} finds the bytes of {class} in {place}.")},
    {EVENT_LOADER_SEARCH, "module", ALWAYS,
     N_("{class} is in one of the modules of {loader}, which reads it from there.")},
    {EVENT_LOADER_SEARCH, "own", ALWAYS,
     N_("No other loader has found {class}, so {loader} searches for it itself.")},
    {EVENT_LOADER_SEARCH, "child-first", ALWAYS,
     N_("{loader} searches for {class} itself, without asking its parent first. This breaks parent "
        "delegation, as web servers and plug-in systems do.")},
    {EVENT_LOADER_SEARCH, NULL, ALWAYS, N_("{loader} searches {place}: {class} is not there.")},
    {EVENT_LOADER_MISS, NULL, IF_LAST,
     N_("{loader} cannot give {class} either, and it was the first to be asked. The request "
        "fails.")},
    {EVENT_LOADER_MISS, NULL, ALWAYS, N_("{loader} has no {class}, and hands the request back.")},
    {EVENT_LOADER_ANSWER, NULL, IF_LAST,
     N_("The request is over: {loader} answers with {class}, as defined by {definer}.")},
    {EVENT_LOADER_ANSWER, NULL, ALWAYS,
     N_("{loader} hands {class} back to the loader that asked.")},
    {EVENT_CLASS_DEFINE, NULL, ALWAYS,
     N_("{loader} defines {class}: its {bytes} bytes become a class in the method area, and a "
        "Class object stands for it in the heap.")},
    {EVENT_CLASS_VERIFY, NULL, ALWAYS,
     N_("{class} is verified: on every path, each bytecode finds the types that it expects.")},
    {EVENT_CLASS_REJECT, NULL, ALWAYS,
     N_("The verifier rejects {class}: in {method}, the {opcode} at {pc} expects {expected} but "
        "finds {found}.")},
    {EVENT_CLASS_REJECT, NULL, ALWAYS,
     N_("The verifier rejects {class} for the {opcode} at {pc} in {method}: {problem}.")},
    {EVENT_CLASS_RESOLVE, NULL, ALWAYS,
     N_("Entry #{constant} of {class} is used for the first time: the symbolic reference {entry} "
        "becomes a direct one.")},
    {EVENT_CLASS_INIT, NULL, ALWAYS,
     N_("{class} is initialised now ({trigger}): {method} runs its static assignments and blocks "
        "in "
        "textual order.")},
    {EVENT_CLASS_INIT, NULL, ALWAYS,
     N_("{class} is initialised now ({trigger}). It has no static initialiser to run.")},
    {EVENT_STRING_INTERN, "ldc", IF_ADDED,
     N_("ldc does not find this literal in the string pool, so the string is made and joins it.")},
    {EVENT_STRING_INTERN, "ldc", ALWAYS,
     N_("ldc finds an equal string in the string pool, and uses that very object.")},
    {EVENT_STRING_INTERN, "intern", IF_ADDED,
     N_("The string pool has no other string like this one, so intern() returns this very "
        "object.")},
    {EVENT_STRING_INTERN, "intern", ALWAYS,
     N_("The string pool has an equal string already, so intern() returns that one instead.")},
};

char *place_title(const char *place)
{
    const char *module = link_argument(place, "jrt:/");
    if (module)
        return g_strdup(*module ? module : _("JDK core modules"));
    g_autofree char *name = g_path_get_basename(place);
    /* Sources are compiled into a folder of the cache, whose name is a digest. */
    if (g_str_has_prefix(place, g_get_user_cache_dir()) && strspn(name, "0123456789abcdef") >= 16)
        return g_strdup("classes/");
    return g_strconcat(name, g_str_has_suffix(place, "/") ? "/" : "", NULL);
}

char *initialisation_reason(const char *cause)
{
    static const struct {
        const char *cause, *words;
    } reasons[] = {
        {"subclass", N_("triggered by a subclass")},
        {"main", N_("triggered as the main class")},
        {"reflection", N_("triggered by reflection")},
        {"vm", N_("triggered by the machine itself")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++)
        if (g_str_equal(cause, reasons[i].cause))
            return g_strdup(_(reasons[i].words));
    /* Translators: the name of a bytecode, such as getstatic. */
    return g_strdup_printf(_("triggered by %s"), cause);
}

char *request_reason(const RequestDetails *request)
{
    const RequestOrigin *origin = request->origin;
    const char *other = simple_class_name(request->needed_by ?: "");
    if (text_is(request->cause, "main"))
        return g_strdup(_("the main class"));
    if (text_is(request->cause, "superclass"))
        return g_strdup_printf(_("the superclass of %s"), other);
    if (text_is(request->cause, "interface"))
        return g_strdup_printf(_("an interface of %s"), other);
    if (text_is(request->cause, "verify"))
        return g_strdup_printf(_("needed to verify %s"), other);

    const char *how = text_is(request->cause, "forName")     ? "Class.forName"
                      : text_is(request->cause, "loadClass") ? "loadClass"
                      : !text_is(request->cause, "resolve")  ? "ServiceLoader"
                                                             : (origin ? origin->opcode : NULL);
    if (!origin)
        return how ? g_strdup_printf(_("asked by %s"), how) : g_strdup(_("asked by the machine"));
    g_autofree char *method = method_title(&origin->running);
    /* Translators: a bytecode or a call, the method that it is in, and its pc. */
    return g_strdup_printf(_("asked by %s in %s, at %d"), how, method, (int)origin->pc);
}

static char *fill_gap(const char *gap, gconstpointer data)
{
    const EventRecord *event = data;
    if (g_str_equal(gap, "trigger"))
        return initialisation_reason(event->cause ?: "vm");
    const char *text = event_gap_text(event, gap);
    const gint64 *number = event_gap_number(event, gap);
    if (!text)
        return number ? format_count(*number) : NULL;
    if (g_str_equal(gap, "place"))
        return place_title(text);
    if (g_str_equal(gap, "loader") || g_str_equal(gap, "from") || g_str_equal(gap, "definer"))
        return g_strdup(loader_title(text));
    return *text ? g_strdup(text) : NULL;
}

static bool has_flag(const EventRecord *event, Flag flag)
{
    const gint64 facts[] = {[ALWAYS] = 1,
                            [IF_FOUND] = event->found,
                            [IF_LAST] = event->last,
                            [IF_ADDED] = event->added};
    return facts[flag] != 0;
}

char *explain_loading(const EventRecord *event, const View *view)
{
    char *text = NULL;
    for (size_t i = 0; !text && i < G_N_ELEMENTS(sentences); i++)
        if (event->kind == sentences[i].kind &&
            (!sentences[i].cause || text_is(event->cause, sentences[i].cause)) &&
            has_flag(event, sentences[i].flag))
            text = fill_template(_(sentences[i].sentence), fill_gap, event);
    return text;
}
