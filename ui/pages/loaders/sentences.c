/* The words for loading, linking and the string pool. */
#include "ui/pages/loaders/loaders.h"

#include "ui/words/names.h"
#include "ui/words/template.h"

/* The first sentence whose kind, cause and flag fit, and whose gaps can all be filled, wins. A flag
 * is a fact of the event that must not be zero. */
static const struct {
    const char *kind, *cause, *flag, *sentence;
} sentences[] = {
    {"loader.ask", "main", NULL, N_("The launcher asks {loader} for the main class, {class}.")},
    {"loader.ask", "resolve", NULL,
     N_("A symbolic reference names {class}, so the machine asks the loader of the class that "
        "holds it: {loader}.")},
    {"loader.ask", "superclass", NULL,
     N_("{needed_by} cannot be defined before its superclass, so {loader} is asked for {class}.")},
    {"loader.ask", "interface", NULL,
     N_("{needed_by} cannot be defined before its interfaces, so {loader} is asked for {class}.")},
    {"loader.ask", "verify", NULL,
     N_("To verify {needed_by} the machine must know what {class} extends, so it asks {loader}.")},
    {"loader.ask", "forName", NULL, N_("Class.forName asks {loader} for {class}.")},
    {"loader.ask", "loadClass", NULL,
     N_("loadClass asks {loader} for {class}. That loads a class, but does not initialise it.")},
    {"loader.ask", "context", NULL,
     N_("ServiceLoader belongs to Bootstrap, which cannot see {class}. So it turns downwards, to "
        "the thread's context loader: {loader}.")},
    {"loader.ask", "service", NULL,
     N_("ServiceLoader asks the loader that it was given, {loader}, for the provider {class}.")},
    {"loader.ask", "parent", NULL,
     N_("{from} delegates the request for {class} to its parent, {loader}.")},
    {"loader.ask", "module", NULL,
     N_("The package of {class} is in the module {module}, so {from} goes straight to that "
        "module's loader, {loader}. The JDK has taken this shortcut since Java 9.")},
    {"loader.ask", "other", NULL,
     N_("{from} does not follow the usual order: it asks {loader}, which is not its parent, for "
        "{class}.")},
    {"loader.check", NULL, "found",
     N_("{loader} has loaded {class} already, and need not search.")},
    {"loader.check", NULL, NULL,
     N_("{loader} looks among the classes that it has loaded already: {class} is not one of "
        "them.")},
    {"loader.search", NULL, "found", N_("{loader} finds the bytes of {class} in {place}.")},
    {"loader.search", "module", NULL,
     N_("{class} is in one of the modules of {loader}, which reads it from there.")},
    {"loader.search", "own", NULL,
     N_("No other loader has found {class}, so {loader} searches for it itself.")},
    {"loader.search", "child-first", NULL,
     N_("{loader} searches for {class} itself, without asking its parent first. This breaks parent "
        "delegation, as web servers and plug-in systems do.")},
    {"loader.search", NULL, NULL, N_("{loader} searches {place}: {class} is not there.")},
    {"loader.miss", NULL, "last",
     N_("{loader} cannot give {class} either, and it was the first to be asked. The request "
        "fails.")},
    {"loader.miss", NULL, NULL, N_("{loader} has no {class}, and hands the request back.")},
    {"loader.answer", NULL, "last",
     N_("The request is over: {loader} answers with {class}, as defined by {definer}.")},
    {"loader.answer", NULL, NULL, N_("{loader} hands {class} back to the loader that asked.")},
    {"class.define", NULL, NULL,
     N_("{loader} defines {class}: its {bytes} bytes become a class in the method area, and a "
        "Class object stands for it in the heap.")},
    {"class.verify", NULL, NULL,
     N_("{class} is verified: on every path, each bytecode finds the types that it expects.")},
    {"class.reject", NULL, NULL,
     N_("The verifier rejects {class}: in {method}, the {opcode} at {pc} expects {expected} but "
        "finds {found}.")},
    {"class.reject", NULL, NULL,
     N_("The verifier rejects {class} for the {opcode} at {pc} in {method}: {problem}.")},
    {"class.resolve", NULL, NULL,
     N_("Entry #{constant} of {class} is used for the first time: the symbolic reference {entry} "
        "becomes a direct one.")},
    {"class.init", NULL, NULL,
     N_("{class} is initialised now ({trigger}): {method} runs its static assignments and blocks "
        "in "
        "textual order.")},
    {"class.init", NULL, NULL,
     N_("{class} is initialised now ({trigger}). It has no static initialiser to run.")},
    {"string.intern", "ldc", "added",
     N_("ldc does not find this literal in the string pool, so the string is made and joins it.")},
    {"string.intern", "ldc", NULL,
     N_("ldc finds an equal string in the string pool, and uses that very object.")},
    {"string.intern", "intern", "added",
     N_("The string pool has no other string like this one, so intern() returns this very "
        "object.")},
    {"string.intern", "intern", NULL,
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

char *request_reason(GVariant *request)
{
    g_autoptr(GVariant) origin = record_get(request, "origin");
    const char *other = simple_class_name(record_string(request, "needed_by", ""));
    if (record_is(request, "cause", "main"))
        return g_strdup(_("the main class"));
    if (record_is(request, "cause", "superclass"))
        return g_strdup_printf(_("the superclass of %s"), other);
    if (record_is(request, "cause", "interface"))
        return g_strdup_printf(_("an interface of %s"), other);
    if (record_is(request, "cause", "verify"))
        return g_strdup_printf(_("needed to verify %s"), other);

    const char *how = record_is(request, "cause", "forName")     ? "Class.forName"
                      : record_is(request, "cause", "loadClass") ? "loadClass"
                      : !record_is(request, "cause", "resolve")
                          ? "ServiceLoader"
                          : record_string(origin, "opcode", NULL);
    if (!origin)
        return how ? g_strdup_printf(_("asked by %s"), how) : g_strdup(_("asked by the machine"));
    g_autofree char *method = method_title(origin);
    /* Translators: a bytecode or a call, the method that it is in, and its pc. */
    return g_strdup_printf(_("asked by %s in %s, at %d"), how, method,
                           (int)record_int(origin, "pc", 0));
}

static char *fill_gap(const char *gap, gconstpointer data)
{
    GVariant *event = (GVariant *)data;
    if (g_str_equal(gap, "trigger"))
        return initialisation_reason(record_string(event, "cause", "vm"));
    const char *text = record_string(event, gap, NULL);
    if (!text)
        return record_has(event, gap) ? format_count(record_int(event, gap, 0)) : NULL;
    if (g_str_equal(gap, "place"))
        return place_title(text);
    if (g_str_equal(gap, "loader") || g_str_equal(gap, "from") || g_str_equal(gap, "definer"))
        return g_strdup(loader_title(text));
    return *text ? g_strdup(text) : NULL;
}

char *explain_loading(GVariant *event, const View *view)
{
    char *text = NULL;
    for (size_t i = 0; !text && i < G_N_ELEMENTS(sentences); i++)
        if (record_is(event, "kind", sentences[i].kind) &&
            (!sentences[i].cause || record_is(event, "cause", sentences[i].cause)) &&
            (!sentences[i].flag || record_int(event, sentences[i].flag, 0)))
            text = fill_template(_(sentences[i].sentence), fill_gap, event);
    return text;
}
