/* A libFuzzer target for the parser, the outline, the verifier and the flow analysis.
 * docs/developing.md says how to run it. */
#include "tests/engine/verifier/world.h"

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    const char *java_home = g_getenv("JAVA_HOME");
    if (!java_home)
        g_error("JAVA_HOME must name a JDK that has jmods/java.base.jmod");
    world_open(java_home, g_getenv("FUZZ_CLASSES"));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    world_judge(bytes, length, true, NULL);
    return 0;
}
