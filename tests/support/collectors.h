/* The collectors that tests go through. */
#pragma once

static const char *const test_collectors[] = {
    "generational", "mark-sweep", "mark-compact", "copying", "regions", "parallel", "cms", "zgc",
};
