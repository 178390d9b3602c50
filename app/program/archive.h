/* The little that opening a program needs of zip files. */
#pragma once

#include <glib.h>

/* One entry as UTF-8 text with \n line ends, or NULL. It may lie under a module's folder. */
char *archive_read_text(const char *archive, const char *entry);

/* A zip of these files (see cache_files_new). The same files give the same bytes. */
GBytes *archive_pack(GTree *files, GError **error);
