/* What one window works on: a program, its files, its latest build and its lesson. It is freed when
 * the window is destroyed. A module keeps its private state as data of this object, and reaches the
 * modules above it through signals:
 *
 *   "changed"          ()                  there may be unsaved work that was not there before
 *   "restart"          ()                  the program should be compiled and run again
 *   "open"             (Program *program)  this one should be opened; the handler takes it
 *   "language-changed" ()                  the window should be made anew */
#pragma once

#include "app/builder/build.h"
#include "app/desktop/editing/open_files.h"
#include "app/lesson/lesson.h"
#include "ui/window/window.h"

#define CONTEXT_TYPE (context_get_type())
G_DECLARE_FINAL_TYPE(WindowContext, context, JVMSCOPE, CONTEXT, GObject)

struct _WindowContext {
    GObject parent;
    GSettings *settings;
    Window *window;
    Editor *editor;
    Player *player;
    GCancellable *lifetime;

    Program *program;
    Build *build; /* the latest, which may have failed or be only a scan; or NULL */
    OpenFiles *files;

    Lesson *lesson; /* the one opened, or the user's bookmarks; or NULL */
    guint stop;
    bool may_run; /* a lesson by itself: it is one of ours, or the user has started it */
    bool has_unsaved_stops;
    char *lesson_file;       /* where it was opened from or last saved; or NULL */
    FileVersion lesson_base; /* of that file then */
};

WindowContext *context_new(GtkApplication *application, GSettings *settings);
void context_add_actions(WindowContext *context, const GActionEntry *actions, int count);
void context_request_restart(WindowContext *context);
void context_request_open(WindowContext *context, Program *program);

bool context_load_file(WindowContext *context, const char *path); /* into the editor */
void context_update_subject(WindowContext *context);              /* the window's title */
bool context_plays_lesson(const WindowContext *context);          /* from a file, that is */
bool context_awaits_start(const WindowContext *context); /* of a lesson that has only been opened */

/* The program with the editor's unsaved texts, the lesson's script and the preferred JDK. */
Program *context_snapshot(WindowContext *context);

/* A dialog from a template is shown at once, and owns the returned builder. */
GtkBuilder *context_present(WindowContext *context, const char *template);
void context_tell(WindowContext *context, const char *heading, const char *body);
