/* A workbench owns one window, and gives it what it does not know about: the program's files, the
 * compiler, the run's options and the lesson. It is freed when its window is destroyed. */
#pragma once

#include "app/builder/build.h"
#include "app/desktop/editing/open_files.h"
#include "app/desktop/editing/recovery_store.h"
#include "app/lesson/lesson.h"
#include "ui/window/window.h"

typedef struct Starting Starting;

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
    GHashTable *documents;  /* a class's name to the name of its document, or to NULL */
    Starting *starting;
    OpenFiles *files;
    RecoveryStore *recovery;
    guint recovery_timer;
    bool recovery_has_failed; /* and the user has been told */

    Lesson *lesson; /* the one opened, or the user's bookmarks; or NULL */
    guint stop;
    bool may_run; /* a lesson by itself: it is one of ours, or the user has started it */
    bool has_unsaved_stops;
    char *lesson_file;       /* where it was opened from or last saved; or NULL */
    FileVersion lesson_base; /* of that file then */
    UserScript *script;      /* of the run, as last asked for; or NULL */
} Workbench;

typedef void (*WorkbenchStep)(Workbench *bench, gpointer data);

/* What is to happen once the user has answered every question. A GRcBox. */
typedef struct {
    Workbench *bench;
    WorkbenchStep then; /* or NULL */
    gpointer data;
    GDestroyNotify free_data;
} Sequel;

/* workbench.c */
Workbench *workbench_new(GtkApplication *application, GSettings *settings);
void workbench_open(Workbench *bench, Program *program); /* takes it; asks no questions */
void workbench_restart(Workbench *bench);
void workbench_rescan(Workbench *bench); /* reads the sources again, then restarts */
void workbench_show_sources(Workbench *bench);
void workbench_update_subject(Workbench *bench);
bool workbench_plays_lesson(const Workbench *bench); /* from a file, that is */
bool workbench_awaits_start(const Workbench *bench); /* of a lesson that has only been opened */
void workbench_add_actions(Workbench *bench, const GActionEntry *actions, int count);

/* The program with the editor's unsaved texts, the lesson's script and the preferred JDK. */
Program *workbench_snapshot(Workbench *bench);

/* dialogs.c. A dialog from a template is shown at once, and owns the returned builder. */
GtkBuilder *workbench_present(Workbench *bench, const char *template);
void workbench_tell(Workbench *bench, const char *heading, const char *body);

/* handover.c: goes on with another window's program, edits, stops and run, at the same moment. */
void workbench_take_over(Workbench *bench, Workbench *old);

/* failures.c: why a program cannot run. */
void failures_show(Workbench *bench, const GError *error);
void failures_show_unchosen_tests(Workbench *bench);
void failures_show_diagnostics(Workbench *bench, const GPtrArray *diagnostics);
bool path_holds_classes(const char *path);

/* starting.c: what to run, and with what. */
void starting_init(Workbench *bench);
void starting_reset(Workbench *bench); /* for another program */
void starting_free(Workbench *bench);
bool starting_has_choices(Workbench *bench);
void starting_offer_options(Workbench *bench); /* those in a comment of what was built */
void starting_recall_trust(Workbench *bench);
void starting_remember_trust(Workbench *bench, bool trusts);
void starting_take_shell_input(Workbench *bench);

/* opening.c: choosing what to open, and what was opened lately. */
void opening_init(Workbench *bench);
void opening_remember(Workbench *bench, const char *path);
void workbench_open_path(Workbench *bench, const char *path);

/* files.c: between the editor and the disk. */
void files_init(Workbench *bench);
bool files_load(Workbench *bench, const char *path);
void files_close_all(Workbench *bench);
void files_save(Sequel *sequel); /* which follows if nothing is left to save */

/* leaving.c: calls `then` once unsaved work is saved or given up; never if the user cancels. */
void workbench_confirm_leaving(Workbench *bench, WorkbenchStep then, gpointer data,
                               GDestroyNotify free_data);
Sequel *sequel_new(Sequel sequel);
void sequel_release(gpointer sequel);

/* recovery.c: copies of unsaved texts and stops, which outlive a crash. Each reader may give NULL.
 */
void recovery_update(Workbench *bench);
void recovery_update_soon(Workbench *bench);
void recovery_forget(Workbench *bench);
void recovery_restore_edits(Workbench *bench);
Lesson *recovery_adopt_stops(Workbench *bench, FileVersion *base);
char *recovery_find_program(void);

/* A program that was named without options gets those that its unsaved stops were made with. */
void recovery_restore_options(Program **program);

/* teaching.c: following a lesson. */
void teaching_init(Workbench *bench);
void teaching_show_lesson(Workbench *bench);
void teaching_go_to_stop(Workbench *bench);
void teaching_restart(Workbench *bench); /* at the user's wish, so a lesson may now run */

/* authoring.c: bookmarks, and saving them as a lesson. */
void authoring_init(Workbench *bench);
void authoring_save_lesson(Workbench *bench);
void authoring_recover(Workbench *bench);

/* lines.c: the window's CodeFinder. */
int lines_find_code(const char *source, int line, gpointer bench);

/* The rest each add one dialog or screen. */
void slides_init(Workbench *bench);
void covers_init(Workbench *bench);
void run_options_init(Workbench *bench);
void preferences_init(Workbench *bench);
void preferences_apply_language(GSettings *settings);
void preferences_apply_style(GSettings *settings);
