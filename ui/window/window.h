/* The window: source, bytecode and console on the left, a page on the right, and below them the
 * sentence, the transport and the timeline.
 *
 * It shows a session, and knows nothing of files, compilers or lessons. Its owner provides those,
 * with the actions that the templates name: win.open, win.save, win.restart and so on. It hears
 * "expects-expression" when the user begins to type a watch or a condition. */
#pragma once

#include "ui/player/player.h"
#include "ui/widgets/editor.h"
#include "ui/widgets/gallery.h"

#include <adwaita.h>

#define WINDOW_TYPE (window_get_type())
G_DECLARE_FINAL_TYPE(Window, window, JVMSCOPE, WINDOW, AdwApplicationWindow)

/* Chooses the fonts and the editor's colours, and binds the keys. Call it once, at start-up. */
void window_set_up(GtkApplication *application, const char *styles_folder);

Window *window_new(GtkApplication *application, GSettings *settings);

Player *window_get_player(Window *window);
Editor *window_get_editor(Window *window);
Gallery *window_get_gallery(Window *window);
GMenu *window_get_recent_menu(Window *window);

/* Gives the name of the editor's document that has a class's source, or NULL. Free it. */
typedef char *(*SourceFinder)(const char *class, const char *source, gpointer data);

/* Gives the first line with code from `line` on: 0 if there is none, `line` if nobody knows. */
typedef int (*CodeFinder)(const char *source, int line, gpointer data);
void window_set_finders(Window *window, SourceFinder find_source, CodeFinder find_code,
                        gpointer data);

/* Moves each breakpoint on a line without code to the next line with some, and says so. */
void window_settle_breakpoints(Window *window);

void window_set_subject(Window *window, const char *name, bool modified);

/* Replaces the run. The picture stays until the player has made its first move. */
void window_set_session(Window *window, Session *session);

/* Says what is being waited for, in place of the sentence. */
void window_show_work(Window *window, const char *text);
/* The next moment that is shown does this too. */
void window_end_work(Window *window);

/* Ends the run, and shows why in place of the page. The button is optional. */
void window_show_problem(Window *window, const char *title, const char *text, const char *button,
                         const char *action);

/* Empties the pictures, for another program. */
void window_clear(Window *window);

/* Keeps the size and the dividers for the next window. */
void window_remember_layout(Window *window);

void window_enable_action(Window *window, const char *name, bool enabled);
void window_toast(Window *window, const char *text);
void window_warn(Window *window, const char *text); /* a toast that comes first, and stays long */

/* A toast with a button. There is one at a time. */
void window_offer(Window *window, const char *text, const char *button, const char *action);
void window_withdraw_offer(Window *window);

void window_open_page(Window *window, const char *name);

/* Adds a tab below the source. It shows while `pane` is visible. */
void window_add_pane(Window *window, const char *name, const char *title, GtkWidget *pane);
void window_offer_pane(Window *window, const char *name); /* only makes it visible */
void window_show_pane(Window *window, const char *name);  /* makes it visible, and raises it */

/* What the lesson bar shows at a stop. */
typedef struct {
    const char *text;
    const char *question;       /* may be empty */
    const char *hint;           /* NULL unless it takes an answer, which goes to win.answer */
    const char *const *choices; /* NULL if that is typed */
    bool has_verdict;           /* a line is kept for window_show_verdict() */
} Caption;

typedef enum {
    VERDICT_NEUTRAL,
    VERDICT_RIGHT,
    VERDICT_WRONG,
} Verdict;

/* The lesson bar: a NULL title hides it and forgets the stops. */
void window_set_lesson(Window *window, const char *title);
void window_make_room_for_stop(Window *window, const Caption *caption);
void window_show_stop(Window *window, int index, int count, const Caption *caption);
void window_show_verdict(Window *window, Verdict verdict, const char *text);
