/* What the window's own files share. */
#pragma once

#include "ui/widgets/canvas.h"
#include "ui/widgets/console.h"
#include "ui/window/window.h"

struct _Window {
    AdwApplicationWindow parent;
    GSettings *settings;
    Player *player;
    SourceFinder find_source;
    CodeFinder find_code;
    gpointer finder_data;
    GtkCssProvider *zoom_style;
    bool is_working;       /* a run is being prepared */
    bool is_running_again; /* the console is about to start afresh */
    bool was_reading;      /* the program was waiting for input when the console was last updated */
    bool had_ended;        /* the same */
    bool plays_backwards;  /* the direction of the latest Play */
    int side_width;        /* as it was before presenting */
    gint64 shown_at;       /* when the picture last moved on */
    guint focus_check;
    char *shown_place;    /* the frame and line that the editor was last sent to */
    AdwToast *offer;      /* or NULL */
    bool has_raised_pane; /* so the tabs show even though the bytecode is switched off */
    int former_side_divider, former_lower_divider; /* before the console grew; or 0 */

    AdwToastOverlay *toasts;
    GtkWidget *header, *content, *side, *lower_side, *listing_pane, *lesson_bar, *transport;
    GtkPaned *columns, *side_panes, *lower_panes;
    GtkNotebook *tabs;
    GtkBox *switcher;
    GtkStack *screens, *page_stack, *toolbars, *captions;
    GtkLabel *subject, *machine, *sentence, *step, *lesson_title, *stop_number, *page_title;
    GtkWidget *toolbar_row, *page_label;
    GtkButton *play, *problem_button;
    GtkSpinner *spinner;
    GtkDropDown *grain, *speed;
    GtkListBox *breakpoint_list;
    GtkEntry *exception_entry;
    GMenu *recent_menu, *event_menu, *break_menu;
    AdwStatusPage *problem;
    Editor *editor;
    ConsolePane *console;
    Canvas *canvas, *listing, *timeline, *values;
    Gallery *gallery;
};

/* Each of these files adds its actions and connects its widgets. */
void window_init_transport(Window *window);
void window_init_breakpoints(Window *window);
void window_init_layout(Window *window);
void window_init_finding(Window *window);
void window_init_panes(Window *window);
void window_init_presenting(Window *window);
void window_init_pictures(Window *window);
void window_init_line_history(Window *window);
void window_init_values_pane(Window *window);
void window_init_tools(Window *window);
void window_init_race_notice(Window *window);
void window_init_watches(Window *window);
void window_init_hover(Window *window);
void window_init_source_menu(Window *window);

bool window_is_on(Window *window, const char *action);
void window_update_transport(Window *window);
void window_update_breakpoints(Window *window);

/* Lets a lesson's question be answered at once, unless the user is typing somewhere else. */
void window_focus_answers(Window *window);

/* Brings the console to the front, and takes room from the panes above until it is restored. */
void window_enlarge_console(Window *window, int height);
void window_restore_console(Window *window);

/* How wide the side starts: enough for a lesson's source, unless that would crowd the page. */
int window_side_width(int width, double zoom);

/* The duration of the animation for one move, in milliseconds. */
int window_move_duration(Window *window);
