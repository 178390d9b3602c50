#include "engine/natives/launcher.h"

#include "engine/heap/heap.h"
#include "engine/jit/jit.h"
#include "engine/loader/members.h"
#include "engine/model/flags.h"
#include "engine/model/options.h"
#include "engine/model/roots.h"
#include "engine/natives/boot.h"
#include "engine/natives/java_thread.h"
#include "engine/natives/members.h"
#include "engine/natives/releases.h"
#include "engine/natives/settings.h"
#include "engine/natives/throwing.h"
#include "engine/natives/values.h"
#include "engine/record_replay/inputs.h"
#include "engine/thread/scheduler.h"

#include <minizip/unzip.h>
#include <unistd.h>

#define LAUNCHER_HELPER "sun/launcher/LauncherHelper"

/* The JDK's LauncherHelper numbers the ways to name a program as we do. */
G_STATIC_ASSERT(LAUNCH_CLASS == 1 && LAUNCH_JAR == 2 && LAUNCH_MODULE == 3);

static int exit_status;

static Object *word_string(const char *word)
{
    g_autofree char *valid = g_utf8_make_valid(word, -1);
    return string_new(valid);
}

/* If the class or its main method is missing, the helper says so and exits. */
static Class *load_main_class(const Launch *launch)
{
    ALLOCATE_IN(heap.system);
    Object *name = TRY_NULL(word_string(launch->program));
    Slot mirror = call_static(LAUNCHER_HELPER, "checkAndLoadMain",
                              "(ZILjava/lang/String;)Ljava/lang/Class;", true, launch->kind, name);
    return mirror_class(TRY_NULL(mirror).ref);
}

static Object *argument_array(const GPtrArray *words)
{
    Object *array = TRY_NULL(LIBRARY_ARRAY("java/lang/String", words->len));
    KEEP(array);
    for (guint i = 0; i < words->len; i++)
        SET_ELEMENT(array, i, TRY_NULL(word_string(words->pdata[i])));
    return array;
}

static Object *main_instance(Class *class)
{
    Object *instance = TRY_NULL(instance_new(class));
    KEEP(instance);
    call_constructor(instance, "()V");
    return instance;
}

static bool run_main(const Launch *launch)
{
    Class *class = TRY_NULL(load_main_class(launch));
    MainKind kind = release_main_kind();
    Method *method = class_lookup_method(class, SYMBOL("main"),
                                         kind.takes_arguments ? SYMBOL("([Ljava/lang/String;)V")
                                                              : SYMBOL("()V"));

    ALLOCATE_IN(heap.program);
    TRY_NULL(class_initialize(class, "main"));
    Object *arguments = kind.takes_arguments ? TRY_NULL(argument_array(launch->arguments)) : NULL;
    Object *instance = NULL;
    if (!kind.is_static) {
        KEEP(arguments);
        instance = TRY_NULL(main_instance(class));
    }
    Slot args[] = {ref_slot(instance), ref_slot(arguments)};
    java_call(method, kind.is_static ? args + 1 : args);
    return !exception_pending();
}

/* The method of that name without arguments that the class declares or inherits, or NULL. */
static Method *find_method(const Class *class, Symbol name)
{
    for (uint32_t i = 0; i < class->method_count; i++) {
        const MethodInfo *info = class->methods[i].info;
        if (info->name == name && info->descriptor[1] == ')' && !(info->access & ACC_SYNTHETIC))
            return &class->methods[i];
    }
    Method *inherited = class->super ? find_method(class->super, name) : NULL;
    for (int i = 0; !inherited && i < class->interface_count; i++)
        inherited = find_method(class->interfaces[i], name);
    return inherited;
}

/* As println would, except that an array shows its elements. */
static bool print_result(Slot result, char kind)
{
    Object *value = TRY_NULL(value_to_object(result, kind == '[' ? 'L' : kind));
    Symbol class = value ? object_class(value)->name : "";
    if (class[0] == '[') {
        bool is_deep = class[1] == 'L' || class[1] == '[';
        g_autofree char *descriptor =
            g_strdup_printf("(%s)Ljava/lang/String;", is_deep ? "[Ljava/lang/Object;" : class);
        value = TRY_NULL(call_static("java/util/Arrays", is_deep ? "deepToString" : "toString",
                                     descriptor, value))
                    .ref;
    }
    Object *out = heap_load(static_address(class_library("java/lang/System"), "out"));
    if (out)
        call_virtual(out, "println", "(Ljava/lang/Object;)V", value);
    return !exception_pending();
}

static Class *load_class_by_name(const char *name)
{
    ALLOCATE_IN(heap.system);
    Object *text = TRY_NULL(word_string(name));
    KEEP(text);
    Slot loader = TRY_NULL(
        call_static("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;"));
    Slot mirror = call_static("java/lang/Class", "forName",
                              "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;", text,
                              false, loader.ref);
    return mirror_class(TRY_NULL(mirror).ref);
}

/* Runs `Class.method()`, or `new Class().method()` if the method is not static. */
static bool run_method(const Launch *launch)
{
    Class *class = TRY_NULL(load_class_by_name(launch->program));
    Method *method =
        launch->method[0] == '<' ? NULL : find_method(class, symbol_of(launch->method));
    if (!method)
        machine_fail("%s has no method %s without arguments", launch->program, launch->method);
    bool is_static = method->info->access & ACC_STATIC;
    const Method *constructor = class_lookup_method(class, SYMBOL("<init>"), SYMBOL("()V"));
    if (!is_static &&
        (!constructor || constructor->owner != class || (class->access & ACC_ABSTRACT)))
        machine_fail("%s is not static, so %s must be a concrete class with a constructor without "
                     "arguments",
                     launch->method, launch->program);

    ALLOCATE_IN(heap.program);
    TRY_NULL(class_initialize(is_static ? method->owner : class, "main"));
    if (!is_static)
        method = TRY_NULL(class_select_method(class, method));
    Slot receiver = ref_slot(is_static ? NULL : TRY_NULL(main_instance(class)));
    Slot result = TRY_NULL(java_call(method, &receiver));
    char kind = method->info->descriptor[2];
    return kind == 'V' || print_result(result, kind);
}

/* The error itself gives only the class file's version, which means little to a student. */
static void advise_on_release(int wanted)
{
    int jdk = release_supporting(wanted);
    g_autofree char *advice =
        jdk ? g_strdup_printf("choose JDK %d with --jdk or in Preferences", jdk)
            : g_strdup("no supported JDK is that new");
    vm_print(STDERR_FILENO,
             "jvmscope: a class was compiled for Java %d: %s, or compile it with --release %d\n",
             wanted, advice, machine.release);
}

void launcher_exit(int status)
{
    if (status != 0 && throwing_wanted_release() > machine.release)
        advise_on_release(throwing_wanted_release());
    heap_report_at_exit();
    machine_exit(status);
}

/* In the words of `java`, which also looks before the library does. */
static void check_jar(const char *path)
{
    unzFile jar = unzOpen64(path);
    if (jar) {
        unzClose(jar);
        return;
    }
    vm_print(STDERR_FILENO, "Error: %s jarfile %s\n",
             access(path, R_OK) == 0 ? "Invalid or corrupt" : "Unable to access", path);
    machine_exit(1);
}

static void shut_down(void)
{
    java_thread_outlive_others();
    call_static("java/lang/Shutdown", "shutdown", "()V");
    launcher_exit(exit_status);
}

/* It starts before main has quite ended, and waits for it like for any other. */
static void start_last_thread(void)
{
    Object *uncaught = exception_take();
    KEEP(uncaught);
    if (!java_thread_start_service("DestroyJavaVM", false, shut_down))
        machine_fail("there is no memory for the thread that ends the run");
    machine.thread->exception = uncaught;
}

void launcher_run(const Launch *launch)
{
    release_check();
    settings_read(launch);
    options_refuse_unknown();
    flags_report(heap_collector_name());
    settings_print_version();
    if (options_has("-version") || options_has("--version"))
        machine_exit(0);
    if (launch->kind == LAUNCH_NOTHING)
        machine_fail("no program was named");
    if (launch->kind == LAUNCH_JAR)
        check_jar(launch->program);
    boot_library();

    jit_begin_program();
    scheduler_begin_program();
    exit_status = (launch->method ? run_method : run_main)(launch) ? 0 : 1;
    start_last_thread();
    java_thread_end();
}
