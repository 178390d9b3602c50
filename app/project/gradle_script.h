/* A Gradle script, in Groovy or Kotlin, is a program, and is never run. What most scripts say can
 * be read off their statements once each is prefixed with the blocks around it:
 *
 *     sourceSets { main { java.srcDir 'src' } }   gives   sourceSets.main.java.srcDir 'src'
 */
#pragma once

#include <glib.h>

/* The statements of NAME.gradle or NAME.gradle.kts in a folder; NULL if there is neither. */
GPtrArray *gradle_script_read(const char *folder, const char *name);

/* The groups of the first match, from index 0, with "" for one that took no part; or NULL. */
GStrv gradle_match(const char *pattern, const char *text);

/* The texts in quotes, with $name and ${name} replaced from `variables`. */
GPtrArray *gradle_strings(const char *text, GHashTable *variables);

/* Adds "group:artifact:version" for each library that an accessor such as "libs.junit.jupiter" or
 * "libs.bundles.web" names in the build's version catalog. */
void gradle_catalog_look_up(const char *root, const char *accessor, GPtrArray *coordinates);
