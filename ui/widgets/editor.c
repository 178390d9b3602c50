#include "ui/widgets/editor.h"

#include "ui/signals.h"
#include "ui/view/items.h"
#include "ui/widgets/document.h"
#include "ui/widgets/run_margin.h"
#include "ui/widgets/source_text.h"
#include "ui/widgets/wrapping.h"

#include <glib/gi18n.h>

struct _Editor {
    GtkBox parent;
    SourceText *text;
    SearchBar *search_bar;
    GtkStack *stack;
    GtkDropDown *chooser;
    GtkStringList *titles;
    GtkListBox *problems;
    GtkWidget *problem_pane, *stale_bar, *offer_bar, *run_margin;
    GtkLabel *offer;

    GPtrArray *names;      /* of the chooser's items */
    GHashTable *namesakes; /* a file's base name to the first name that has it */
    GHashTable *positions; /* a name to its place among those, from 1 */
    GHashTable *documents; /* a name to its Document */
    char *shown;
    double zoom;
    char *running, *pinned; /* the names of the documents with those positions; or NULL */
    GtkAdjustment *bar;
    bool is_quiet; /* the program, not the user, is changing things */
};

G_DEFINE_FINAL_TYPE(Editor, editor, GTK_TYPE_BOX)

enum {
    WANTED,
    CHANGED,
    BREAKPOINT,
    RUN,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

typedef struct {
    char *name;
    int line, column;
} Place;

static Document *find(Editor *editor, const char *name)
{
    return name ? g_hash_table_lookup(editor->documents, name) : NULL;
}

static void announce_change(Editor *editor)
{
    gtk_widget_set_visible(editor->stale_bar, editor_is_ahead_of_run(editor));
    g_signal_emit(editor, signals[CHANGED], 0);
}

static void on_edited(Editor *editor)
{
    if (!editor->is_quiet)
        announce_change(editor);
}

/* The font follows the window's style. */
void editor_set_zoom(Editor *editor, double zoom)
{
    editor->zoom = zoom;
    wrapping_set_zoom(GTK_TEXT_VIEW(editor->text), zoom);
}

void editor_clear(Editor *editor)
{
    editor_clear_problems(editor);
    editor->is_quiet = true;
    gtk_string_list_splice(editor->titles, 0, editor->names->len, NULL);
    editor->is_quiet = false;
    g_hash_table_remove_all(editor->namesakes);
    g_hash_table_remove_all(editor->positions);
    g_ptr_array_set_size(editor->names, 0);
    editor_set_offer(editor, NULL);
    g_clear_pointer(&editor->shown, g_free);
    g_clear_pointer(&editor->running, g_free);
    g_clear_pointer(&editor->pinned, g_free);
    gtk_text_view_set_buffer(GTK_TEXT_VIEW(editor->text), NULL);
    g_hash_table_remove_all(editor->documents);
    gtk_widget_hide(GTK_WIDGET(editor->chooser));
    gtk_stack_set_visible_child_name(editor->stack, "none");
    announce_change(editor);
}

static guint position_of(Editor *editor, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(editor->positions, name)) - 1;
}

/* "Main.java (hw2)": the file's name, and the folders in which its path differs from the other. */
static char *title_beside(const char *name, const char *namesake)
{
    g_auto(GStrv) own = g_strsplit(name, "/", -1), other = g_strsplit(namesake, "/", -1);
    guint first = 0, end = g_strv_length(own) - 1, other_end = g_strv_length(other) - 1;
    while (first < MIN(end, other_end) && g_str_equal(own[first], other[first]))
        first++;
    while (first < MIN(end, other_end) && g_str_equal(own[end - 1], other[other_end - 1]))
        end--, other_end--;
    g_autoptr(GString) title = g_string_new(own[g_strv_length(own) - 1]);
    for (guint i = first; i < end; i++)
        g_string_append_printf(title, "%s%s%s", i == first ? " (" : "/", own[i],
                               i + 1 == end ? ")" : "");
    return g_filename_display_name(title->str);
}

void editor_list(Editor *editor, const char *name)
{
    if (g_hash_table_contains(editor->positions, name))
        return;
    char *kept = g_strdup(name);
    g_ptr_array_add(editor->names, kept);
    g_hash_table_insert(editor->positions, kept, GUINT_TO_POINTER(editor->names->len));
    g_autofree char *base = g_path_get_basename(name);
    const char *namesake = g_hash_table_lookup(editor->namesakes, base);
    g_autofree char *title = title_beside(name, namesake ?: name);
    editor->is_quiet = true;
    gtk_string_list_append(editor->titles, title);
    if (!namesake) {
        g_hash_table_insert(editor->namesakes, g_steal_pointer(&base), kept);
    } else if (!strchr(gtk_string_list_get_string(editor->titles, position_of(editor, namesake)),
                       '(')) {
        g_autofree char *other = title_beside(namesake, name);
        gtk_string_list_splice(editor->titles, position_of(editor, namesake), 1,
                               (const char *[]){other, NULL});
        if (editor->shown)
            gtk_drop_down_set_selected(editor->chooser, position_of(editor, editor->shown));
    }
    editor->is_quiet = false;
    gtk_widget_set_visible(GTK_WIDGET(editor->chooser), editor->names->len > 1);
}

void editor_load(Editor *editor, const char *name, const char *text, bool editable)
{
    editor_list(editor, name);
    Document *document = find(editor, name);
    editor->is_quiet = true;
    if (document) {
        document_replace_text(document, text);
    } else {
        document = document_new(text, editable);
        g_hash_table_insert(editor->documents, g_strdup(name), document);
        g_signal_connect_object(document->buffer, "changed", G_CALLBACK(on_edited), editor,
                                G_CONNECT_SWAPPED);
        g_signal_connect_object(document->buffer, "modified-changed", G_CALLBACK(on_edited), editor,
                                G_CONNECT_SWAPPED);
    }
    gtk_text_buffer_set_modified(document->buffer, FALSE);
    editor->is_quiet = false;
    announce_change(editor);
}

void editor_edit(Editor *editor, const char *name, const char *text)
{
    document_replace_text(find(editor, name), text);
}

bool editor_has(Editor *editor, const char *name)
{
    return find(editor, name) != NULL;
}

void editor_show(Editor *editor, const char *name)
{
    if (name && !find(editor, name))
        g_signal_emit(editor, signals[WANTED], 0, name);
    Document *document = find(editor, name);
    if (!document || g_strcmp0(name, editor->shown) == 0)
        return;
    g_free(editor->shown);
    editor->shown = g_strdup(name);
    source_text_follow(editor->text, 0, 0);
    gtk_text_view_set_buffer(GTK_TEXT_VIEW(editor->text), document->buffer);
    wrapping_set_zoom(GTK_TEXT_VIEW(editor->text), editor->zoom ?: 1);
    gtk_text_view_set_editable(GTK_TEXT_VIEW(editor->text), document->editable);
    gtk_stack_set_visible_child_name(editor->stack, "text");
    gtk_drop_down_set_selected(editor->chooser, position_of(editor, name));
    announce_change(editor);
}

static void on_file_chosen(Editor *editor)
{
    guint index = gtk_drop_down_get_selected(editor->chooser);
    if (!editor->is_quiet && index < editor->names->len)
        editor_show(editor, editor->names->pdata[index]);
}

const char *editor_get_shown(Editor *editor)
{
    return editor->shown;
}

int editor_get_cursor_line(Editor *editor)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(editor->text));
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    return gtk_text_iter_get_line(&cursor) + 1;
}

GtkTextView *editor_get_text_view(Editor *editor)
{
    return GTK_TEXT_VIEW(editor->text);
}

SearchBar *editor_get_search_bar(Editor *editor)
{
    return editor->search_bar;
}

void editor_focus(Editor *editor, bool selects_all)
{
    gtk_widget_grab_focus(GTK_WIDGET(editor->text));
    if (selects_all)
        g_signal_emit_by_name(editor->text, "select-all", TRUE);
}

char *editor_get_text(Editor *editor, const char *name)
{
    Document *document = find(editor, name);
    return document ? document_get_text(document) : NULL;
}

bool editor_is_modified(Editor *editor, const char *name)
{
    Document *document = find(editor, name);
    return document && gtk_text_buffer_get_modified(document->buffer);
}

GStrv editor_list_modified(Editor *editor)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < editor->names->len; i++)
        if (editor_is_modified(editor, editor->names->pdata[i]))
            g_strv_builder_add(names, editor->names->pdata[i]);
    return g_strv_builder_end(names);
}

void editor_mark_saved(Editor *editor, const char *name)
{
    gtk_text_buffer_set_modified(find(editor, name)->buffer, FALSE);
}

Breakpoint line_breakpoint(const char *name, int line)
{
    const char *slash = strrchr(name, '/');
    return (Breakpoint){.source = slash ? slash + 1 : name, .line = line, .has_line = true};
}

static bool is_breakpoint_in(const Breakpoint *breakpoint, const char *name)
{
    return text_is(breakpoint->source, line_breakpoint(name, 0).source);
}

static void follow_edits(Breakpoint *breakpoint, Document *document)
{
    breakpoint->line = document_breakpoint_line(document, (int)breakpoint->line);
}

void editor_begin_run(Editor *editor, GPtrArray *breakpoints)
{
    for (guint i = 0; i < editor->names->len; i++) {
        Document *document = find(editor, editor->names->pdata[i]);
        if (!document)
            continue;
        for (guint j = 0; j < breakpoints->len; j++)
            if (is_breakpoint_in(breakpoints->pdata[j], editor->names->pdata[i]))
                follow_edits(breakpoints->pdata[j], document);
        document_begin_run(document);
    }
    editor_set_breakpoints(editor, breakpoints);
    announce_change(editor);
}

bool editor_is_ahead_of_run(Editor *editor)
{
    for (guint i = 0; i < editor->names->len; i++) {
        Document *document = find(editor, editor->names->pdata[i]);
        if (document && document->is_ahead_of_run)
            return true;
    }
    return false;
}

void editor_set_breakpoints(Editor *editor, const GPtrArray *breakpoints)
{
    for (guint i = 0; i < editor->names->len; i++) {
        Document *document = find(editor, editor->names->pdata[i]);
        g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(int));
        for (guint j = 0; document && j < breakpoints->len; j++) {
            const Breakpoint *breakpoint = breakpoints->pdata[j];
            int line = (int)breakpoint->line;
            if (is_breakpoint_in(breakpoint, editor->names->pdata[i]))
                g_array_append_val(lines, line);
        }
        if (document)
            document_set_breakpoints(document, lines);
        for (guint j = 0; document && j < breakpoints->len; j++) {
            const Breakpoint *breakpoint = breakpoints->pdata[j];
            if (breakpoint->condition && is_breakpoint_in(breakpoint, editor->names->pdata[i]))
                document_add_condition(document, (int)breakpoint->line, breakpoint->condition);
        }
    }
}

void editor_set_position(Editor *editor, const char *name, int next_line, int ran_line)
{
    GHashTableIter documents;
    gpointer each;
    g_hash_table_iter_init(&documents, editor->documents);
    while (g_hash_table_iter_next(&documents, NULL, &each))
        document_set_position(each, 0, 0);

    editor_show(editor, name);
    source_text_follow(editor->text, 0, 0);
    Document *document = find(editor, name);
    if (!document || document->is_ahead_of_run)
        return;
    document_set_position(document, next_line, ran_line);
    source_text_follow(editor->text, next_line, ran_line);
    g_free(editor->running);
    editor->running = next_line > 0 ? g_strdup(name) : NULL;
}

void editor_pin_position(Editor *editor)
{
    g_free(editor->pinned);
    editor->pinned = g_strdup(editor->running);
    if (editor->pinned)
        document_pin_position(find(editor, editor->pinned));
}

const char *editor_get_pinned_position(Editor *editor, int *line)
{
    *line = editor->pinned ? document_pinned_line(find(editor, editor->pinned)) : 0;
    return editor->pinned;
}

static void place_free(gpointer place)
{
    g_free(((Place *)place)->name);
    g_free(place);
}

static void go_to_problem(Editor *editor, GtkListBoxRow *row)
{
    const Place *place = g_object_get_data(G_OBJECT(row), "place");
    editor_show(editor, place->name);
    Document *document = find(editor, place->name);
    if (!document || place->line < 1)
        return;
    document_place_cursor(document, place->line, place->column);
    source_text_follow(editor->text, place->line, 0);
    gtk_widget_grab_focus(GTK_WIDGET(editor->text));
}

void editor_add_problem(Editor *editor, const char *name, int line, int column, const char *message)
{
    g_autofree char *file = name ? g_filename_display_basename(name) : NULL;
    g_autofree char *text =
        name ? g_strdup_printf("%s:%d  %s", file, line, message) : g_strdup(message);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
    GtkListBoxRow *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", label, NULL);
    Place place = {g_strdup(name), line, column};
    g_object_set_data_full(G_OBJECT(row), "place", g_memdup2(&place, sizeof place), place_free);
    gtk_list_box_append(editor->problems, GTK_WIDGET(row));
    gtk_widget_show(editor->problem_pane);

    if (name && !find(editor, name))
        g_signal_emit(editor, signals[WANTED], 0, name);
    if (find(editor, name) && line > 0)
        document_add_problem(find(editor, name), line, column, message);
    if (gtk_list_box_row_get_index(row) == 0)
        go_to_problem(editor, row);
}

void editor_clear_problems(Editor *editor)
{
    while (gtk_list_box_get_row_at_index(editor->problems, 0))
        gtk_list_box_remove(editor->problems,
                            GTK_WIDGET(gtk_list_box_get_row_at_index(editor->problems, 0)));
    gtk_widget_hide(editor->problem_pane);
    for (guint i = 0; i < editor->names->len; i++)
        if (find(editor, editor->names->pdata[i]))
            document_clear_problems(find(editor, editor->names->pdata[i]));
}

static void on_margin_clicked(Editor *editor, const GtkTextIter *place)
{
    Document *document = find(editor, editor->shown);
    if (document)
        g_signal_emit(editor, signals[BREAKPOINT], 0,
                      document_breakpoint_origin(document, gtk_text_iter_get_line(place) + 1));
}

static void on_run_clicked(gpointer editor, int line)
{
    g_signal_emit(editor, signals[RUN], 0, line);
}

void editor_set_runnable_lines(Editor *editor, const GArray *lines)
{
    Document *document = find(editor, editor->shown);
    if (document)
        document_set_runnable_lines(document, lines);
    gtk_widget_queue_draw(editor->run_margin);
}

void editor_set_offer(Editor *editor, const char *text)
{
    /* A word joiner keeps an option's hyphen on its line. */
    g_autoptr(GString) joined = g_string_new(text);
    g_string_replace(joined, "-", "-\u2060", 0);
    gtk_label_set_text(editor->offer, joined->str);
    gtk_widget_set_visible(editor->offer_bar, text != NULL);
}

static void editor_finalize(GObject *object)
{
    Editor *editor = JVMSCOPE_EDITOR(object);
    g_hash_table_unref(editor->namesakes);
    g_hash_table_unref(editor->positions);
    g_ptr_array_unref(editor->names);
    g_hash_table_unref(editor->documents);
    g_free(editor->shown);
    g_free(editor->running);
    g_free(editor->pinned);
    G_OBJECT_CLASS(editor_parent_class)->finalize(object);
}

static void editor_class_init(EditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = editor_finalize;
    signals[WANTED] = declare_signal(class, "wanted", G_TYPE_STRING);
    signals[CHANGED] = declare_signal(class, "changed", G_TYPE_NONE);
    signals[BREAKPOINT] = declare_signal(class, "breakpoint", G_TYPE_INT);
    signals[RUN] = declare_signal(class, "run", G_TYPE_INT);
    g_type_ensure(SOURCE_TEXT_TYPE);
    g_type_ensure(SEARCH_BAR_TYPE);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/jvmscope/Jvmscope/editor.ui");
    gtk_widget_class_bind_template_child(widget_class, Editor, text);
    gtk_widget_class_bind_template_child(widget_class, Editor, stack);
    gtk_widget_class_bind_template_child(widget_class, Editor, search_bar);
    gtk_widget_class_bind_template_child(widget_class, Editor, bar);
    gtk_widget_class_bind_template_child(widget_class, Editor, chooser);
    gtk_widget_class_bind_template_child(widget_class, Editor, titles);
    gtk_widget_class_bind_template_child(widget_class, Editor, problems);
    gtk_widget_class_bind_template_child(widget_class, Editor, problem_pane);
    gtk_widget_class_bind_template_child(widget_class, Editor, stale_bar);
    gtk_widget_class_bind_template_child(widget_class, Editor, offer_bar);
    gtk_widget_class_bind_template_child(widget_class, Editor, offer);
    gtk_widget_class_bind_template_callback(widget_class, gtk_widget_hide);
    gtk_widget_class_bind_template_callback(widget_class, on_file_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_margin_clicked);
    gtk_widget_class_bind_template_callback(widget_class, go_to_problem);
}

static void editor_init(Editor *editor)
{
    editor->names = g_ptr_array_new_with_free_func(g_free);
    editor->namesakes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    editor->positions = g_hash_table_new(g_str_hash, g_str_equal);
    editor->documents =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)document_free);
    gtk_widget_init_template(GTK_WIDGET(editor));
    document_prepare_view(GTK_SOURCE_VIEW(editor->text));
    editor->run_margin = run_margin_add(GTK_SOURCE_VIEW(editor->text), on_run_clicked, editor);
    search_bar_set_view(editor->search_bar, editor->text);
    source_text_set_bar(editor->text, editor->bar);
}
