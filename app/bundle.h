/* The bundle (build-aux/make-bundle) brings its own GTK, which cannot know where it was unpacked.
 * These tell it, and do nothing where jvmscope uses the system's GTK. */
#pragma once

/* Comes before anything else, since the libraries read their variables once. */
void bundle_locate_data(void);

/* Comes after the libraries have started, since each then binds its own domain. */
void bundle_locate_translations(void);
