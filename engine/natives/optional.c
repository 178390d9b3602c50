/* What the JDK offers to use if the machine has it, and this machine does not. Where the library
 * has a way to do without, it is told to; otherwise the program is told what is missing. */
#include "engine/natives/natives.h"

/* Unless this is nonzero, Set.of and Map.of take their order from the clock. */
static Slot random_seed(Slot *args)
{
    return long_slot((int64_t)(machine.seed * 2 + 1));
}

static Slot refuse_foreign_functions(Slot *args)
{
    return native_refuse("the foreign-function API");
}

static Slot refuse_continuations(Slot *args)
{
    return native_refuse("continuations");
}

static Slot refuse_agents(Slot *args)
{
    return native_refuse("agents and attaching tools");
}

static Slot refuse_thread_snapshots(Slot *args)
{
    return native_refuse("thread dumps to a file");
}

static Slot refuse_windows(Slot *args)
{
    return native_refuse("programs with windows (AWT and Swing)");
}

static Slot no_vector_lanes(Slot *args)
{
    return int_slot(-1);
}

static Slot no_processor_features(Slot *args)
{
    return ref_slot(string_literal(""));
}

static Slot first_argument(Slot *args)
{
    return args[0];
}

const Native optional_natives[] = {
    /* There is no archive of shared classes. */
    {"jdk/internal/misc/CDS", NULL},
    {"getRandomSeedForDumping()J", random_seed},
    {"*", native_nothing},
    {"java/lang/invoke/LambdaProxyClassArchive", NULL},
    {"*", native_nothing},

    /* Without continuations, the JDK gives each virtual thread a thread of the machine. */
    {"jdk/internal/vm/ContinuationSupport", NULL},
    {"isSupported0()Z", native_nothing},
    {"jdk/internal/vm/Continuation", NULL},
    {"registerNatives()V", native_nothing},
    {"pin()V", native_nothing},
    {"unpin()V", native_nothing},
    {"*", refuse_continuations},
    {"java/lang/VirtualThread", NULL},
    {"*", native_nothing},

    {"jdk/internal/vm/ForeignLinkerSupport", NULL},
    {"isSupported0()Z", native_true}, /* so that a program gets as far as our message */
    {"jdk/internal/invoke/NativeEntryPoint", NULL},
    {"*", refuse_foreign_functions},
    {"jdk/internal/foreign/abi/NativeEntryPoint", NULL},
    {"*", refuse_foreign_functions},
    {"jdk/internal/foreign/abi/UpcallLinker", NULL},
    {"*", refuse_foreign_functions},
    {"jdk/internal/foreign/abi/UpcallStubs", NULL},
    {"*", refuse_foreign_functions},
    {"jdk/internal/foreign/abi/fallback/LibFallback", NULL},
    {"*", refuse_foreign_functions},

    {"sun/awt/X11GraphicsEnvironment", NULL},
    {"*", refuse_windows},

    {"jdk/internal/vm/VMSupport", NULL},
    {"initAgentProperties(L)L", first_argument},
    {"*", refuse_agents},
    {"jdk/internal/vm/ThreadSnapshot", NULL},
    {"*", refuse_thread_snapshots},

    {"jdk/internal/vm/vector/VectorSupport", NULL},
    {"getCPUFeatures()L", no_processor_features},
    {"getMaxLaneCount(L)I", no_vector_lanes},
    {"registerNatives()I", native_nothing},

    /* The machine's processors and memory are its own, whatever container it runs in. */
    {"jdk/internal/platform/CgroupMetrics", NULL},
    {"*", native_nothing},
    {0},
};
