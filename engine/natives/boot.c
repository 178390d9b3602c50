#include "engine/natives/boot.h"

#include "engine/model/roots.h"
#include "engine/natives/java_thread.h"
#include "engine/natives/releases.h"
#include "engine/natives/settings.h"
#include "engine/natives/throwing.h"
#include "engine/natives/values.h"
#include "engine/record_replay/inputs.h"

#include <langinfo.h>
#include <locale.h>
#include <unistd.h>

#define SYSTEM "java/lang/System"

static bool initialize(const char *class_name)
{
    return class_initialize(class_library(class_name), "vm");
}

/* The class's initialiser writes zeros, for the machine to overwrite before Unsafe reads them. */
static bool describe_processor(void)
{
    TRY_NULL(initialize("jdk/internal/misc/UnsafeConstants"));
    const Class *constants = class_library("jdk/internal/misc/UnsafeConstants");
    *(int32_t *)static_address(constants, "ADDRESS_SIZE0") = sizeof(void *);
    *(int32_t *)static_address(constants, "PAGE_SIZE") = getpagesize();
    *(bool *)static_address(constants, "BIG_ENDIAN") = G_BYTE_ORDER == G_BIG_ENDIAN;
    *(bool *)static_address(constants, "UNALIGNED_ACCESS") = true;
    return true;
}

static void dispatch_signals(void)
{
    for (;;) {
        call_static("jdk/internal/misc/Signal", "dispatch", "(I)V", input_await_signal());
        exception_take();
    }
}

static bool locale_is_ascii(void)
{
    return !setlocale(LC_ALL, "") || g_str_equal(nl_langinfo(CODESET), "ANSI_X3.4-1968");
}

/* The library takes its encodings from the locale, now and only now. In the C locale it could not
 * open a folder with a Chinese name, so for this moment the environment says UTF-8. */
static bool start_system(void)
{
    bool lends_locale = settings.needs_unicode && locale_is_ascii();
    g_autofree char *own_locale = g_strdup(g_getenv("LC_ALL"));
    if (lends_locale)
        g_setenv("LC_ALL", "C.UTF-8", true);
    call_static(SYSTEM, "initPhase1", "()V");
    if (own_locale)
        g_setenv("LC_ALL", own_locale, true);
    else
        g_unsetenv("LC_ALL");
    return !exception_pending();
}

/* Properties, the standard streams and the main thread. */
static bool start_core(void)
{
    TRY_NULL(describe_processor() && initialize("java/lang/String") && initialize(SYSTEM) &&
             initialize("java/lang/Class") && throwing_init() && java_thread_adopt_main() &&
             initialize("java/lang/Module") && initialize("java/lang/reflect/Method") &&
             initialize("java/lang/ref/Finalizer"));
    return start_system() && release_start_reflection() &&
           java_thread_start_service("Signal Dispatcher", true, dispatch_signals);
}

static bool start_modules(void)
{
    /* If it fails, the library has said why. */
    if (TRY_NULL(call_static(SYSTEM, "initPhase2", "(ZZ)I", false, false)).i != 0)
        machine_exit(1);
    return true;
}

/* The platform loader gets a class path, which makes it the textbooks' extension loader. */
static bool install_extensions(const char *path)
{
    Object *text = TRY_NULL(string_new(path));
    Object *class_path = TRY_NULL(
        call_new("jdk/internal/loader/URLClassPath", "(Ljava/lang/String;Z)V", text, true));
    KEEP(class_path);
    Object *loader = TRY_NULL(call_static("jdk/internal/loader/ClassLoaders", "platformClassLoader",
                                          "()Ljava/lang/ClassLoader;"))
                         .ref;
    call_virtual(loader, "setClassPath", "(Ljdk/internal/loader/URLClassPath;)V", class_path);
    return !exception_pending();
}

static bool start_system_loader(void)
{
    if (settings.extension_path && *settings.extension_path)
        TRY_NULL(install_extensions(settings.extension_path));
    call_static(SYSTEM, "initPhase3", "()V");
    return !exception_pending();
}

/* The library may be in no state to print, so this reads the fields. */
G_NORETURN static void fail(const Object *throwable)
{
    GString *text = g_string_new(NULL);
    for (const Object *last = NULL; throwable && throwable != last;) {
        const Object *message = REF(throwable, "detailMessage");
        g_string_append_printf(text, ": %s", class_dotted_name(object_class(throwable)));
        if (message)
            g_string_append_printf(text, " (%s)", string_to_utf8(message, 1000));
        last = throwable;
        throwable = REF(throwable, "cause");
    }
    machine_fail("the JDK could not start%s", text->str);
}

void boot_library(void)
{
    ALLOCATE_IN(heap.system);
    if (!start_core() || !start_modules() || !start_system_loader())
        fail(exception_take());
    settings_finish_boot();
}
