/* A workbench owns one window, and gives it what it does not know about: the program's files, the
 * compiler, the run's options and the lesson. It is freed when its window is destroyed. */
#pragma once

#include "app/lesson/lesson.h"
#include "app/program/program.h"
#include "ui/window/window.h"

typedef struct {
    GSettings *settings;
    Window *window;
    Editor *editor;
    Player *player;
    GCancellable *lifetime;
    guint language; /* the setting that the window was made with */

    Program *program;
    Build *build;           /* the latest, which may have failed or be a mere survey; or NULL */
    GCancellable *building; /* of the build under way */
    GHashTable *files;      /* the path of each file in the editor to its OpenFile */
    GHashTable *documents;  /* a class's name to the name of its document, or to NULL */
    guint recovery_timer;

    Lesson *lesson; /* the one opened, or the user's bookmarks; or NULL */
    guint stop;
    bool has_unsaved_stops;
} Workbench;

typedef void (*WorkbenchStep)(Workbench *bench, gpointer data);

/* workbench.c */
Workbench *workbench_new(GtkApplication *application, GSettings *settings);
void workbench_open(Workbench *bench, Program *program); /* takes it; asks no questions */
void workbench_restart(Workbench *bench);
void workbench_update_subject(Workbench *bench);
void workbench_add_actions(Workbench *bench, const GActionEntry *actions, int count);

/* The program with the editor's unsaved texts and the preferred JDK. */
Program *workbench_snapshot(Workbench *bench);

/* Builds a dialog from a template and shows it. The dialog owns the returned builder. */
GtkBuilder *workbench_present(Workbench *bench, const char *template);

/* opening.c: choosing what to open, and what was opened lately. */
void opening_init(Workbench *bench);
void opening_remember(Workbench *bench, const char *path);
void workbench_open_path(Workbench *bench, const char *path);

/* files.c: between the editor and the disk. */
void files_init(Workbench *bench);
bool files_load(Workbench *bench, const char *path);
void files_close_all(Workbench *bench);
void files_keep_for_recovery(Workbench *bench);

/* Calls `then` once unsaved work is saved or given up; never if the user cancels. */
void files_confirm_leaving(Workbench *bench, WorkbenchStep then, gpointer data,
                           GDestroyNotify free_data);

/* recovery.c: copies of unsaved texts, which outlive a crash. */
void recovery_keep(const char *program, const char *path, const char *text);
void recovery_forget(const char *path);
char *recovery_read(const char *path); /* or NULL */
char *recovery_find_program(void);     /* one with a text to recover, or NULL */

/* teaching.c: following a lesson. */
void teaching_init(Workbench *bench);
void teaching_show_lesson(Workbench *bench);
void teaching_go_to_stop(Workbench *bench);

/* authoring.c: bookmarks, and saving them as a lesson. */
void authoring_init(Workbench *bench);
void authoring_save_lesson(Workbench *bench);

/* packing.c: adds the class path's jars to the lesson. Gives a line for each thing that the run
 * uses and a lesson cannot hold, or NULL. */
char *packing_add_surroundings(Workbench *bench);

/* lines.c: the window's CodeFinder. */
int lines_find_code(const char *source, int line, gpointer bench);

/* The rest each add one dialog or screen. */
void slides_init(Workbench *bench);
void covers_init(Workbench *bench);
void run_options_init(Workbench *bench);
void preferences_init(Workbench *bench);
void preferences_apply_language(GSettings *settings);
void preferences_apply_style(GSettings *settings);
