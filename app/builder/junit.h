/* Running JUnit tests. The compiled class says whether it has any, and of which framework; the
 * test runner (test-runner/) then takes its place as the main class. */
#pragma once

#include "app/builder/class_path.h"

#include <stdbool.h>

/* If the launch's method is a test, or it has none and its class has tests but no main method,
 * changes it to run those, and returns true. Any other launch is left alone. */
bool junit_prepare(Launch *launch, ClassPath *class_path);
