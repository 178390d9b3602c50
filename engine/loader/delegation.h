/* A request for a class, as it travels from loader to loader. Nothing here steers it: hooks on
 * loadClass and its kin report what the loaders' own code really does, whoever wrote them. Each hop
 * is an event, and the latest requests are kept for the Loaders page.
 *
 * The JDK's own requests to the bootstrap and platform loaders are not recorded. */
#pragma once

#include "engine/model/event.h"

typedef struct {
    EventKind kind; /* one of the loader events */
    uint32_t loader;
    uint32_t from; /* of an ask: the loader that asks; otherwise, and at first, the same one */
    /* Why a loader is asked: see ClassRequest for the first, and then "parent", "module" (the JDK's
     * shortcut from a package to its module's loader) or "other".
     * Where it searches: "path", "module", "image", "own" (its findClass) or "child-first". */
    const char *cause;
    Symbol place; /* a path entry or a module, or NULL */
    bool found;
    uint64_t step, substep;
} Hop;

typedef struct {
    uint32_t id;
    uint32_t depth; /* requests of its thread that were waiting for this one */
    Symbol name;
    /* "main", "resolve", "superclass", "interface", "verify", "forName", "loadClass", "service"
     * (ServiceLoader) or "context" (the same, through the thread's context loader). */
    const char *cause;
    Symbol needed_by;    /* the class that it is a supertype of, or is verified for; or NULL */
    uint32_t method, pc; /* the program's bytecode that led to it; method 0 if none did */
    bool is_open;
    bool has_defined; /* a loader found the bytes, rather than a class that it had already */
    uint32_t class;   /* the answer's id, or 0 */
    Symbol definer;   /* its loader's label, which outlasts the loader */
    GArray *hops;
} ClassRequest;

/* The latest ClassRequests, oldest first. */
const GPtrArray *delegation_requests(void);

/* These change nothing. The bootstrap loader's parent is NULL. */
Loader *loader_parent(const Loader *loader);
/* The file or the address that a java.net.URL names. Free the result. */
char *url_to_text(const Object *url);
