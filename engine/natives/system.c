/* System, Runtime and their kin: the standard streams, clocks, memory figures and the end. */
#include "engine/model/options.h"
#include "engine/natives/java_thread.h"
#include "engine/natives/launcher.h"
#include "engine/natives/settings.h"
#include "engine/natives/values.h"
#include "engine/record_replay/inputs.h"

/* The three fields are final, so Java cannot write them. */
static Slot set_stream(const char *name, Object *stream)
{
    heap_store(static_address(LIBRARY_CLASS("java/lang/System"), name), stream);
    return NO_VALUE;
}

static Slot set_in(Slot *args)
{
    return set_stream("in", args[0].ref);
}

static Slot set_out(Slot *args)
{
    return set_stream("out", args[0].ref);
}

static Slot set_err(Slot *args)
{
    return set_stream("err", args[0].ref);
}

/* The library seeds its random numbers from the clocks. In a seeded run it gets readings that
 * depend on the seed alone, and not on the steps that collections and other threads have taken. */
static bool is_seeding_random_numbers(void)
{
    if (!machine.is_seeded)
        return false;
    const Frame *caller = frame_caller(machine.thread, machine.thread->frame);
    Symbol name = caller ? caller->method->owner->name : NULL;
    return name == SYMBOL("java/util/Random") ||
           name == SYMBOL("java/util/concurrent/ThreadLocalRandom") ||
           name == SYMBOL("jdk/internal/util/random/RandomSupport");
}

static Slot nano_time(Slot *args)
{
    return long_slot(is_seeding_random_numbers() ? clock_seeded_start() : input_clock());
}

static Slot nanos_per_second(Slot *args)
{
    return long_slot(NANOS_PER_SECOND);
}

static Slot current_time_millis(Slot *args)
{
    return long_slot(is_seeding_random_numbers() ? 0 : input_wall_clock() / NANOS_PER_MILLI);
}

/* Nanoseconds since the given second, or -1 if that is too far away. */
static Slot nano_time_adjustment(Slot *args)
{
    int64_t now = input_wall_clock(), seconds = now / NANOS_PER_SECOND - args[0].j;
    if (seconds >= INT64_C(1) << 32 || seconds <= -(INT64_C(1) << 32))
        return long_slot(-1);
    return long_slot(seconds * NANOS_PER_SECOND + now % NANOS_PER_SECOND);
}

static Slot available_processors(Slot *args)
{
    return int_slot(settings.processors);
}

static Slot free_memory(Slot *args)
{
    return long_slot((int64_t)(heap_capacity() - heap_used()));
}

static Slot total_memory(Slot *args)
{
    return long_slot((int64_t)heap_capacity());
}

static Slot max_memory(Slot *args)
{
    return long_slot((int64_t)heap_max_capacity());
}

static Slot collect(Slot *args)
{
    heap_collect("System.gc()");
    /* Tracing the system space is charged to nobody, and without this a loop of these calls would
     * all but stop a seeded clock. */
    if (machine.is_seeded)
        clock_skip_to(input_clock() + NANOS_PER_MILLI);
    return NO_VALUE;
}

static Slot halt(Slot *args)
{
    launcher_exit(args[0].i);
}

static Slot vm_properties(Slot *args)
{
    return ref_slot(string_array(settings.properties));
}

static Slot runtime_arguments(Slot *args)
{
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    for (const char *const *option = options_all(); *option; option++)
        g_ptr_array_add(options, (char *)*option);
    return ref_slot(string_array(options));
}

static Slot is_preview_enabled(Slot *args)
{
    return int_slot(options_has("--enable-preview"));
}

/* The library's own counters are not in the file that jstat reads, so they can live in the heap. */
static Slot create_counter(Slot *args)
{
    ALLOCATE_IN(heap.system);
    Object *bytes = TRY(primitive_array('B', &args[4].j, sizeof(int64_t)));
    return call_static("java/nio/ByteBuffer", "wrap", "([B)Ljava/nio/ByteBuffer;", bytes);
}

/* (perf, name, variability, units, bytes, most bytes) */
static Slot create_text_counter(Slot *args)
{
    return call_static("java/nio/ByteBuffer", "wrap", "([B)Ljava/nio/ByteBuffer;", args[4].ref);
}

static Slot refuse_counters(Slot *args)
{
    return native_refuse("sharing performance counters between processes");
}

const Native system_natives[] = {
    {"java/lang/System", NULL},
    {"currentTimeMillis()J", current_time_millis},
    {"nanoTime()J", nano_time},
    {"registerNatives()V", native_nothing},
    {"setErr0(L)V", set_err},
    {"setIn0(L)V", set_in},
    {"setOut0(L)V", set_out},

    {"java/lang/Runtime", NULL},
    {"availableProcessors()I", available_processors},
    {"freeMemory()J", free_memory},
    {"gc()V", collect},
    {"maxMemory()J", max_memory},
    {"totalMemory()J", total_memory},

    {"java/lang/Shutdown", NULL},
    {"beforeHalt()V", native_nothing},
    {"halt0(I)V", halt},

    {"jdk/internal/util/SystemProps$Raw", NULL},
    {"vmProperties()L", vm_properties},

    {"jdk/internal/misc/VM", NULL},
    {"getNanoTimeAdjustment(J)J", nano_time_adjustment},
    {"getRuntimeArguments()L", runtime_arguments},
    {"initialize()V", native_nothing},

    {"jdk/internal/misc/PreviewFeatures", NULL},
    {"isPreviewEnabled()Z", is_preview_enabled},

    {"jdk/internal/perf/Perf", NULL},
    {"createByteArray(LIILI)L", create_text_counter},
    {"createLong(LIIJ)L", create_counter},
    {"highResCounter()J", nano_time},
    {"highResFrequency()J", nanos_per_second},
    {"registerNatives()V", native_nothing},
    {"*", refuse_counters},

    {"sun/rmi/transport/GC", NULL},
    {"maxObjectInspectionAge()J", native_nothing}, /* so RMI asks for no collections of its own */

    {"sun/management/VMManagementImpl", NULL},
    {"getAvailableProcessors()I", available_processors},
    {"getVmArguments0()L", runtime_arguments},
    {0},
};
