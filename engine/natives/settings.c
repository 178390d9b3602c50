#include "engine/natives/settings.h"

#include "engine/model/flags.h"
#include "engine/model/machine.h"
#include "engine/model/options.h"
#include "engine/natives/assertions.h"
#include "engine/natives/values.h"
#include "engine/record_replay/inputs.h"
#include "engine/thread/scheduler.h"

#include <inttypes.h>
#include <sys/utsname.h>
#include <unistd.h>

#define COMPILER_PROPERTY "sun.management.compiler"

Settings settings;

/* The library lets the first value of a key win, so a later one replaces it here. */
G_GNUC_PRINTF(2, 3)
static void set_property(const char *key, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    g_autofree char *value = g_strdup_vprintf(format, list);
    va_end(list);

    GPtrArray *properties = settings.properties;
    for (guint i = 0; i < properties->len; i += 2)
        if (g_str_equal(properties->pdata[i], key))
            g_ptr_array_remove_range(properties, i, 2);
    g_ptr_array_add(properties, g_utf8_make_valid(key, -1));
    g_ptr_array_add(properties, g_utf8_make_valid(value, -1));
}

static bool is_debians_jdk(void)
{
    g_autofree char *path = g_build_filename(machine.java_home, "release", NULL);
    g_autofree char *release = NULL;
    return g_file_get_contents(path, &release, NULL, NULL) &&
           (strstr(release, "IMPLEMENTOR=\"Debian\"") || strstr(release, "IMPLEMENTOR=\"Ubuntu\""));
}

/* The JDKs of Debian and Ubuntu look where those systems install JNI libraries. */
static void set_library_path(void)
{
    g_autoptr(GString) folders =
        g_string_new(is_debians_jdk() ? "/usr/lib/ARCH/jni:/lib/ARCH:/usr/lib/ARCH:/usr/lib/jni"
                                      : "/usr/lib64:/lib64");
    struct utsname host;
    uname(&host);
    g_autofree char *architecture = g_strconcat(host.machine, "-linux-gnu", NULL);
    g_string_replace(folders, "ARCH", architecture, 0);
    const char *users = g_getenv("LD_LIBRARY_PATH");
    set_property("java.library.path", "%s%s/usr/java/packages/lib:%s:/lib:/usr/lib",
                 users ? users : "", users ? ":" : "", folders->str);
}

static const char *execution_mode(void)
{
    if (!flag_is_on(FLAG_UseCompiler))
        return "interpreted";
    return flag_is_on(FLAG_UseInterpreter) ? "mixed" : "compiled";
}

static void describe_machine(void)
{
    set_property("java.home", "%s", machine.java_home);
    set_property("sun.boot.library.path", "%s/lib", machine.java_home);
    set_library_path();
    set_property("java.vm.specification.name", "Java Virtual Machine Specification");
    set_property("java.vm.specification.vendor", "Oracle Corporation");
    set_property("java.vm.specification.version", "%d", machine.release);
    set_property("java.vm.name", "jvmscope 64-Bit VM");
    set_property("java.vm.vendor", "jvmscope");
    set_property("java.vm.version", "%d", machine.release);
    set_property("java.vm.info", "%s mode", execution_mode());
    set_property(COMPILER_PROPERTY, "jvmscope JIT");
    set_property("jdk.debug", "release");
    set_property("sun.java.launcher", "SUN_STANDARD");
    if (flag_is_given(FLAG_AutoBoxCacheMax))
        set_property("java.lang.Integer.IntegerCache.high", "%" PRIu64,
                     flag_number(FLAG_AutoBoxCacheMax));
    if (flag_is_given(FLAG_MaxDirectMemorySize))
        set_property("sun.nio.MaxDirectMemorySize", "%" PRIu64,
                     flag_number(FLAG_MaxDirectMemorySize));
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Adds the jars in a directory, by name. */
static void add_jars(GPtrArray *entries, const char *prefix)
{
    g_autoptr(GDir) directory = g_dir_open(*prefix ? prefix : ".", 0, NULL);
    guint first = entries->len;
    for (const char *name; directory && (name = g_dir_read_name(directory));)
        if (g_str_has_suffix(name, ".jar") || g_str_has_suffix(name, ".JAR"))
            g_ptr_array_add(entries, g_strconcat(prefix, name, NULL));
    if (entries->len > first)
        qsort(entries->pdata + first, entries->len - first, sizeof(char *), compare_texts);
}

/* An entry that ends in * stands for a directory's jars; with `all`, every entry does. */
static char *expand_jars(const char *path, bool all)
{
    g_auto(GStrv) given = g_strsplit(path, ":", -1);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    for (char **entry = given; *entry; entry++) {
        if (all) {
            g_autofree char *prefix = g_strconcat(*entry, "/", NULL);
            add_jars(entries, prefix);
        } else if (g_str_equal(*entry, "*") || g_str_has_suffix(*entry, "/*")) {
            (*entry)[strlen(*entry) - 1] = '\0';
            add_jars(entries, *entry);
        } else {
            g_ptr_array_add(entries, g_strdup(*entry));
        }
    }
    g_ptr_array_add(entries, NULL);
    return g_strjoinv(":", (char **)entries->pdata);
}

static void set_class_path(const Launch *launch)
{
    const char *path =
        launch->class_path ? launch->class_path : options_value("-Djava.class.path=");
    if (!path)
        path = g_getenv("CLASSPATH");
    if (!path)
        path = launch->kind == LAUNCH_MODULE ? "" : ".";
    g_autofree char *expanded = expand_jars(path, false);
    set_property("java.class.path", "%s", launch->kind == LAUNCH_JAR ? launch->program : expanded);

    g_auto(GStrv) appended = options_values("-Xbootclasspath/a:");
    g_autofree char *boot_path = g_strjoinv(":", appended);
    if (*boot_path)
        set_property("jdk.boot.class.path.append", "%s", boot_path);

    const char *extensions = launch->ext_dir ? launch->ext_dir : options_value("-Djava.ext.dirs=");
    if (extensions)
        settings.extension_path = expand_jars(extensions, true);
}

/* The module system reads its options as properties. Those that may repeat are numbered. */
static void set_module_options(const Launch *launch)
{
    static const struct {
        const char *option, *property;
        bool repeats;
    } options[] = {
        {"--module-path=", "jdk.module.path", false},
        {"--upgrade-module-path=", "jdk.module.upgrade.path", false},
        {"--limit-modules=", "jdk.module.limitmods", false},
        {"--illegal-native-access=", "jdk.module.illegal.native.access", false},
        {"--sun-misc-unsafe-memory-access=", "sun.misc.unsafe.memory.access", false},
        {"--add-modules=", "jdk.module.addmods", true},
        {"--add-reads=", "jdk.module.addreads", true},
        {"--add-exports=", "jdk.module.addexports", true},
        {"--add-opens=", "jdk.module.addopens", true},
        {"--patch-module=", "jdk.module.patch", true},
        {"--enable-native-access=", "jdk.module.enable.native.access", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_auto(GStrv) values = options_values(options[i].option);
        for (int number = 0; values[number]; number++) {
            g_autofree char *numbered = g_strdup_printf("%s.%d", options[i].property, number);
            set_property(options[i].repeats ? numbered : options[i].property, "%s", values[number]);
        }
    }
    if (launch->kind == LAUNCH_MODULE)
        set_property("jdk.module.main", "%.*s", (int)strcspn(launch->program, "/"),
                     launch->program);
}

static void set_definitions(const Launch *launch)
{
    g_autoptr(GString) command = g_string_new(launch->program);
    for (guint i = 0; i < launch->arguments->len; i++)
        g_string_append_printf(command, " %s", (char *)launch->arguments->pdata[i]);
    set_property("sun.java.command", "%s", command->str);

    g_auto(GStrv) definitions = options_values("-D");
    for (char **definition = definitions; *definition; definition++) {
        char *equals = strchr(*definition, '=');
        if (equals)
            *equals = '\0';
        set_property(*definition, "%s", equals ? equals + 1 : "");
    }
}

/* Threads take turns on one processor whatever this says. The default is fixed so that a run does
 * not depend on the host, and above one so that parallel streams and pools behave as in the books.
 */
static int processor_count(void)
{
    int64_t count = (int64_t)flag_number(FLAG_ActiveProcessorCount);
    if (count < 0)
        count = (int64_t)flag_initial_value(&flag_table[FLAG_ActiveProcessorCount]).number;
    return (int)CLAMP(count, 1, 1024);
}

static unsigned trace_depth(void)
{
    enum {
        DEEPEST = 1 << 20
    };
    uint64_t depth = flag_number(FLAG_MaxJavaStackTraceDepth) ?: DEEPEST;
    return flag_is_on(FLAG_StackTraceInThrowable) ? MIN(depth, DEEPEST) : 0;
}

/* Those of java's other options that ask for nothing that jvmscope does differently. */
static void accept_other_options(void)
{
    static const char *const ignored[] = {
        "-Xcheck:jni",     "-Xdebug",         "-Xdiag",  "-Xfuture", "-Xincgc",
        "-Xnoagent",       "-Xprof",          "-Xrs",    "-d64",     "-verbose:jni",
        "-verbose:module", "-XshowSettings*", "-Xmaxf*", "-Xminf*",  "--illegal-access=*",
    };
    for (const char *const *option = options_all(); *option; option++)
        for (size_t i = 0; i < G_N_ELEMENTS(ignored); i++)
            if (g_pattern_match_simple(ignored[i], *option) && options_has(*option))
                options_note("%s has no effect here", *option);
    /* The first two choose among HotSpot's builds, and the others are read later. */
    static const char *const known[] = {"-server",   "-client",      "--enable-preview", "-version",
                                        "--version", "-showversion", "--show-version"};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        options_has(known[i]);
}

static void refuse_agents(void)
{
    static const char *const prefixes[] = {"-javaagent:", "-agentlib:", "-agentpath:", "-Xrun"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (options_value(prefixes[i]))
            machine_fail("agents are not supported: leave out %s%s", prefixes[i],
                         options_value(prefixes[i]));
}

static bool needs_unicode(const Launch *launch)
{
    g_autofree char *folder = g_get_current_dir();
    bool needed = launch->serve || !g_str_is_ascii(folder);
    for (guint i = 0; i < settings.properties->len; i++)
        needed = needed || !g_str_is_ascii(settings.properties->pdata[i]);
    return needed;
}

void settings_read(const Launch *launch)
{
    settings = (Settings){
        .properties = g_ptr_array_new_with_free_func(g_free),
        .start_time = input_wall_clock(),
        .start_clock = input_clock(),
        .explains_null_pointers = flag_is_on(FLAG_ShowCodeDetailsInExceptionMessages),
        .processors = processor_count(),
        .trace_depth = trace_depth(),
    };
    describe_machine();
    set_definitions(launch);
    set_class_path(launch);
    set_module_options(launch);
    settings.needs_unicode = needs_unicode(launch);
    g_ptr_array_set_size(settings.properties, (int)settings.properties->len + 2);

    assertions_read_options();
    accept_other_options();
    refuse_agents();
}

void settings_print_version(void)
{
    bool to_output = options_has("--version") || options_has("--show-version");
    bool to_errors = options_has("-version") || options_has("-showversion");
    if (to_output || to_errors)
        vm_print(to_output ? STDOUT_FILENO : STDERR_FILENO,
                 "jvmscope 64-Bit VM (class library of JDK %d, %s mode)\n", machine.release,
                 execution_mode());
}

/* -Xint has no compiler to name, but boots as if it had. A boot with one property fewer would give
 * objects other identity hashes, and a seed would then pick another run. */
void settings_finish_boot(void)
{
    ALLOCATE_IN(heap.system);
    scheduler_slice_end += INT32_MAX; /* the end of a turn would draw from the seed */
    Object *key = string_new(COMPILER_PROPERTY);
    const HeapSlot *properties = static_address(LIBRARY_CLASS("java/lang/System"), "props");
    if (key && !flag_is_on(FLAG_UseCompiler))
        call_virtual(heap_load(properties), "remove", "(Ljava/lang/Object;)Ljava/lang/Object;",
                     key);
}
