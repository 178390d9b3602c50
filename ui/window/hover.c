/* The value of what the pointer rests on in the source, as a tooltip. */
#include "ui/widgets/pointed_expression.h"
#include "ui/window/private.h"

typedef struct {
    Window *window;
    Request *asked; /* with the moment that it was for; or NULL */
    ExpressionValues *answer;
    int unanswered; /* only the last reply counts */
} Hover;

static void on_answered(const Message *reply, gpointer data)
{
    Hover *hover = data;
    hover->unanswered = MAX(hover->unanswered - 1, 0);
    if (hover->unanswered > 0)
        return;
    MESSAGE_REPLACE(&hover->answer, (const ExpressionValues *)reply);
    gtk_widget_trigger_tooltip_query(GTK_WIDGET(editor_get_text_view(hover->window->editor)));
}

/* NULL until the answer has come. */
static const ExpressionValue *value_of(Hover *hover, const char *expression, int line)
{
    const View *view = player_get_view(hover->window->player);
    FrameChoice frame = view_frame_choice(view);
    g_autofree char *file = g_filename_display_basename(editor_get_shown(hover->window->editor));
    frame.source_file = file;
    frame.line = line;
    g_autoptr(Request) request = request_evaluate(frame, (const char *[]){expression, NULL});
    request->at = view_moment(view);
    if (!RECORDS_EQUAL(Request, hover->asked, request)) {
        MESSAGE_REPLACE(&hover->asked, request);
        MESSAGE_REPLACE(&hover->answer, NULL);
        hover->unanswered++;
        player_ask(hover->window->player, g_steal_pointer(&request), on_answered, hover);
    }
    return hover->answer ? LIST_AT(hover->answer->values, 0) : NULL;
}

static gboolean on_query(GtkTextView *text, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                         Hover *hover)
{
    Window *window = hover->window;
    GtkTextIter place, start, end;
    gtk_text_view_window_to_buffer_coords(text, GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
    if (!window->player || player_get_activity(window->player) != ACTIVITY_PAUSED ||
        !editor_get_shown(window->editor) || editor_is_ahead_of_run(window->editor) || x < 0 ||
        !gtk_text_view_get_iter_at_position(text, &place, NULL, x, y) ||
        !pointed_expression_find(&place, &start, &end))
        return FALSE;
    g_autofree char *expression = gtk_text_iter_get_text(&start, &end);
    const ExpressionValue *value = value_of(hover, expression, gtk_text_iter_get_line(&place) + 1);
    /* A word that is no variable, such as a type, is passed over in silence. */
    if (!value || !(value->text || (value->error && pointed_expression_is_selected(&place))))
        return FALSE;
    g_autofree char *markup =
        value->text ? g_markup_printf_escaped("<tt>%s = <b>%s</b></tt>", expression, value->text)
                    : g_markup_escape_text(value->error, -1);
    gtk_tooltip_set_markup(tooltip, markup);
    return TRUE;
}

/* Another run may come to the same step. */
static void on_activity(Window *window)
{
    Hover *hover = g_object_get_data(G_OBJECT(window), "hover");
    if (player_get_activity(window->player) == ACTIVITY_PAUSED)
        return;
    MESSAGE_REPLACE(&hover->asked, NULL);
    hover->unanswered = 0;
}

static void hover_free(gpointer data)
{
    g_autofree Hover *hover = data;
    message_unref(hover->asked);
    message_unref(hover->answer);
}

void window_init_hover(Window *window)
{
    Hover *hover = g_memdup2(&(Hover){.window = window}, sizeof(Hover));
    GtkWidget *text = GTK_WIDGET(editor_get_text_view(window->editor));
    g_object_set_data_full(G_OBJECT(window), "hover", hover, hover_free);
    gtk_widget_set_has_tooltip(text, TRUE);
    g_signal_connect(text, "query-tooltip", G_CALLBACK(on_query), hover);
    g_signal_connect_swapped(window->player, "activity", G_CALLBACK(on_activity), window);
}
