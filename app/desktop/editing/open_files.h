/* The sources that are loaded into an editor. Each remembers which version of the file its text
 * began from, and follows what other programs do to that file. saving.h writes them. */
#pragma once

#include "app/program/source.h"
#include "ui/widgets/editor.h"

typedef struct {
    const char *(*named_encoding)(gpointer data); /* as for source_read() */
    /* A file was read again. `message` says why, unless the user asked for it. */
    void (*reloaded)(const char *message, gpointer data);
} OpenFilesOwner;

typedef struct {
    GtkWindow *window;
    Editor *editor;
    GHashTable *by_path; /* of OpenFile */
    OpenFilesOwner owner;
    gpointer data;
} OpenFiles;

/* A GRcBox, so that a dialog can hold on to it. */
typedef struct {
    OpenFiles *files; /* NULL once it is closed */
    char *path;
    SourceForm form;
    FileVersion base;      /* saving asks before it replaces any other version */
    FileVersion announced; /* the latest that the user has been told of */
    bool is_in_question;
    GFileMonitor *monitors[2]; /* of the path, and of the file that it links to */
} OpenFile;

OpenFiles *open_files_new(GtkWindow *window, Editor *editor, OpenFilesOwner owner, gpointer data);
void open_files_free(OpenFiles *files);
void open_files_close_all(OpenFiles *files);

OpenFile *open_files_find(const OpenFiles *files, const char *path); /* both may be NULL */
bool open_files_load(OpenFiles *files, const char *path, GError **error);

/* Shows unsaved work that began from `base`, even if the file is gone or cannot be read. */
void open_files_load_edited(OpenFiles *files, const char *path, const char *text, FileVersion base);

/* Reads the files again, after a change of encoding. Edits are kept. */
void open_files_apply_encodings(OpenFiles *files);
