#include "app/program/safe_options.h"

#include "engine/protocol/launch.h"

/* Each pattern must match a whole option. A value in the next word is joined on with "=". */
static const char *const safe_options[] = {
    "--(gc|seed|history)=.*",

    /* The heap and the stacks */
    "-X(ms|mx|mn|ss)\\w+",
    "-XX:(Initial|Max)HeapSize=\\w+",
    "-XX:(Max)?(New|Metaspace|Perm)Size=\\w+",
    "-XX:(MaxDirectMemory|ThreadStack|G1HeapRegion)Size=\\w+",
    "-XX:(New|Survivor|TargetSurvivor)Ratio=\\w+",
    "-XX:(PretenureSize|MaxTenuring)Threshold=\\w+",
    "-XX:(InitiatingHeapOccupancyPercent|StressGCInterval)=\\w+",
    "-XX:[+-]Use(Serial|Parallel|ParallelOld|ParNew|ConcMarkSweep|G1|Z|Shenandoah|Epsilon)GC",
    "-XX:[+-](DisableExplicitGC|HandlePromotionFailure|UseAdaptiveSizePolicy)",
    "-XX:[+-](StressGC|VerifyHeap|HeapDumpOnOutOfMemoryError|UseCompressedOops)",
    "-XX:[+-](RestrictContended)",

    /* The JIT compiler */
    "-X(int|comp|mixed|batch)",
    "-XX:(CompileThreshold|CounterHalfLifeSteps|ReservedCodeCacheSize)=\\w+",
    "-XX:[+-](Inline|DoEscapeAnalysis|EliminateAllocations|EliminateLocks|UseCounterDecay)",
    "-XX:[+-](TieredCompilation|BackgroundCompilation|UseMachineCode|VerifyPasses)",

    /* Logs, on the standard streams only */
    "-verbose:(gc|class)",
    "-Xlog:[\\w+*=,]*(:(stdout|stderr)?(:[\\w,]*)?)?",
    "-XX:[+-]Print(GC|GCDetails|GCDateStamps|GCTimeStamps|HeapAtGC|TenuringDistribution)",
    "-XX:[+-](PrintCompilation|PrintInlining|TraceClassLoading|TraceClassUnloading)",

    /* Where classes and libraries are found. The program runs them; opening it does not. */
    "(-cp|-classpath|--class-path|--ext-dir|-p|--module-path)=.*",
    "(-Xbootclasspath/a:|-Djava\\.ext\\.dirs=|-Djava\\.library\\.path=).*",
    "--(add-opens|add-exports|add-reads|add-modules|limit-modules|enable-native-access)=.*",
    "--(illegal-native-access|sun-misc-unsafe-memory-access)=\\w+",

    /* Properties. Many of the JDK's name a class to run as it boots, so those are listed singly. */
    "-D(?!(javax?|jdk|sun|com\\.sun)\\.|user\\.dir(=|\\z)).*",
    "-D(java\\.awt\\.headless|java\\.lang\\.Integer\\.IntegerCache\\.high)=\\w+",
    "-Djava\\.util\\.concurrent\\.ForkJoinPool\\.common\\.parallelism=\\d+",
    "-Dsun\\.reflect\\.(noInflation|inflationThreshold)=\\w+",

    /* The rest */
    "-(ea|da|enableassertions|disableassertions)(:.*)?",
    "-(esa|dsa|enablesystemassertions|disablesystemassertions)",
    "--enable-preview|-server|-client|-Xverify:remote|-Xshare:(auto|off)",
    "-XX:(ActiveProcessorCount|CheckpointSteps)=\\w+",
    "-XX:[+-](UnlockDiagnosticVMOptions|UsePerfData|OmitStackTraceInFastThrow)",
    "-XX:[+-]ShowCodeDetailsInExceptionMessages",
};

static GRegex *compile_patterns(void)
{
    g_autoptr(GString) any = g_string_new("\\A(?:");
    for (gsize i = 0; i < G_N_ELEMENTS(safe_options); i++)
        g_string_append_printf(any, "%s%s", i > 0 ? "|" : "", safe_options[i]);
    g_string_append(any, ")\\z");
    return g_regex_new(any->str, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
}

bool option_is_safe(const char *const *words, int *used)
{
    static GRegex *safe;
    if (g_once_init_enter(&safe))
        g_once_init_leave(&safe, compile_patterns());

    g_autoptr(Launch) scratch = launch_new();
    int taken = launch_take_option(scratch, words, NULL);
    *used = MAX(taken, 1);
    g_autofree char *option = g_strjoin("=", words[0], taken == 2 ? words[1] : NULL, NULL);
    return taken > 0 && g_regex_match(safe, option, 0, NULL);
}
