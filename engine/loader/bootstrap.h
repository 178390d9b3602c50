/* The bootstrap loader is the one that is not written in Java. It searches the JDK's image, and
 * then the folders and jars of -Xbootclasspath/a. */
#pragma once

/* Those folders and jars, ending with NULL. */
const char *const *bootstrap_path(void);
