/* The Values pane: it keeps the trace table filled as the run goes on, and exports it. */
#include "ui/pages/values.h"
#include "ui/scene/picture.h"
#include "ui/view/trace_table.h"
#include "ui/widgets/chooser.h"
#include "ui/window/private.h"

typedef struct {
    Window *window;
    GtkWidget *pane, *stop, *from_here, *from_start, *export;
    Canvas *canvas;
    GtkLabel *status;
    guint edition; /* of the table, when the latest query was made */
} ValuesPane;

static View *view_of(const ValuesPane *self)
{
    return player_get_view(self->window->player);
}

static gint64 newest_step(const ValuesPane *self)
{
    return OR_EMPTY(Overview, view_of(self)->overview)->newest;
}

static char *status_text(const TraceTable *table, gint64 newest)
{
    g_autofree char *rows = format_count(table->rows->len);
    g_autofree char *from = format_count(table->span.from);
    g_autofree char *reached = format_count(table->span.reached);
    if (table->span.is_partial && !table->is_stopped)
        return g_strdup_printf(_("Replaying… %d%%"),
                               (int)(100 * (table->span.reached - table->span.from) /
                                     MAX(newest - table->span.from, 1)));
    if (table->span.is_full || table->is_stopped || table->span.from > 0)
        return g_strdup_printf(_("Steps %s to %s"), from, reached);
    return g_strdup_printf(ngettext("%s row so far", "%s rows so far", table->rows->len), rows);
}

static void draw(ValuesPane *self)
{
    const TraceTable *table = view_trace_table(view_of(self));
    if (!gtk_widget_get_visible(self->pane))
        return;
    g_autofree char *status = status_text(table, newest_step(self));
    bool is_busy = table->span.is_partial && !table->is_stopped;
    gtk_label_set_text(self->status, table->subjects->len > 0 ? status : "");
    gtk_widget_set_visible(self->stop, is_busy);
    gtk_widget_set_visible(self->from_here, table->span.is_full || table->is_stopped);
    gtk_widget_set_visible(self->from_start, table->from > 0 && !is_busy);
    gtk_widget_set_sensitive(self->export, table->rows->len > 0);
    canvas_update(self->canvas, 0);
}

static void fetch(ValuesPane *self);

static void on_values(const Message *reply, gpointer data)
{
    ValuesPane *self = data;
    TraceTable *table = view_trace_table(view_of(self));
    const ValuesReply *values = reply;
    /* A machine that is running answers for itself, with nothing. */
    if (table->edition != self->edition || (values->reached == 0 && !values->is_partial))
        return;
    trace_table_take(table, values);
    draw(self);
    if (values->is_partial || table->edition != self->edition)
        fetch(self);
}

static void fetch(ValuesPane *self)
{
    Player *player = self->window->player;
    const TraceTable *table = view_trace_table(view_of(self));
    Request *query = player_get_activity(player) < ACTIVITY_RUNNING
                         ? trace_table_next_query(table, newest_step(self))
                         : NULL;
    if (!query)
        return;
    self->edition = table->edition;
    player_ask_latest(player, request_hurried(query), on_values, self);
}

static void update(Window *window)
{
    ValuesPane *self = g_object_get_data(G_OBJECT(window), "values-pane");
    TraceTable *table = view_trace_table(view_of(self));
    if (table->is_wanted)
        window_show_pane(window, values_page.name);
    table->is_wanted = false;
    draw(self);
    fetch(self);
}

static void on_stop(ValuesPane *self)
{
    view_trace_table(view_of(self))->is_stopped = true;
    draw(self);
}

static void on_start_chosen(ValuesPane *self, GtkWidget *button)
{
    View *view = view_of(self);
    trace_table_start_at(view_trace_table(view),
                         button == self->from_here ? view_moment(view).step : 0);
    update(self->window);
}

static void on_every_value_of(GSimpleAction *action, GVariant *expression, gpointer data)
{
    View *view = view_of(data);
    const char *text = g_variant_get_string(expression, NULL);
    if (!view_frame(view))
        return;
    trace_table_add(view_trace_table(view),
                    &(TraceSubject){SUBJECT_WATCH, .title = text, .name = text,
                                    .method_id = view_frame(view)->method_id});
    view_changed(view);
}

static void export_to(const char *path, gpointer data)
{
    ValuesPane *self = data;
    g_autofree char *csv = trace_table_csv(view_trace_table(view_of(self)));
    g_autoptr(GBytes) bytes = g_bytes_new_static(csv, strlen(csv));
    g_autoptr(GError) error = NULL;
    window_toast(self->window,
                 picture_save(bytes, path, &error) ? _("The table is saved") : error->message);
}

static void on_export(ValuesPane *self)
{
    choose_file(
        GTK_WINDOW(self->window),
        (FileChoice){GTK_FILE_CHOOSER_ACTION_SAVE, _("Export as CSV"), "trace.csv", "*.csv"},
        export_to, self);
}

void window_init_values_pane(Window *window)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/org/jvmscope/Jvmscope/values-pane.ui");
    ValuesPane *self = g_new(ValuesPane, 1);
#define PART(name) .name = (void *)gtk_builder_get_object(builder, #name)
    *self = (ValuesPane){window,           PART(pane),   PART(stop),   PART(from_here),
                         PART(from_start), PART(export), PART(canvas), PART(status)};
#undef PART
    g_object_set_data_full(G_OBJECT(window), "values-pane", self, g_free);
    g_action_map_add_action_entries(G_ACTION_MAP(window),
                                    &(GActionEntry){.name = "every-value-of",
                                                    .activate = on_every_value_of,
                                                    .parameter_type = "s"},
                                    1, self);
    canvas_set_page(self->canvas, &values_page, view_of(self));
    g_signal_connect_swapped(self->stop, "clicked", G_CALLBACK(on_stop), self);
    g_signal_connect_swapped(self->from_here, "clicked", G_CALLBACK(on_start_chosen), self);
    g_signal_connect_swapped(self->from_start, "clicked", G_CALLBACK(on_start_chosen), self);
    g_signal_connect_swapped(self->export, "clicked", G_CALLBACK(on_export), self);
    g_signal_connect_swapped(window->player, "shown", G_CALLBACK(update), window);
    window_add_pane(window, values_page.name, _(values_page.title), self->pane);
    window->values = self->canvas;
}
