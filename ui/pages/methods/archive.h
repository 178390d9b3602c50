/* The page that looks into a .class, .jar or .war file: its classes, and the inspector. */
#pragma once

#include "ui/pages/page.h"

extern const Page archive_page;

/* Shows a jar that the user has picked inside the archive. */
typedef bool (*LibraryOpener)(const char *name, GBytes *bytes, gpointer data, GError **error);

/* Gives the view its file. True if that is a jar or war, which can be searched. */
bool archive_open(View *view, const char *path, LibraryOpener open_library, gpointer data);
void archive_search(View *view, const char *text);
