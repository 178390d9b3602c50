#include "ui/widgets/editor.h"

#include "ui/signals.h"
#include "ui/view/items.h"
#include "ui/widgets/document.h"
#include "ui/widgets/source_text.h"

#include <glib/gi18n.h>

enum {
    WRAP_INDENT = 48
};

struct _Editor {
    GtkBox parent;
    SourceText *text;
    GtkStack *stack;
    GtkDropDown *chooser;
    GtkStringList *titles;
    GtkListBox *problems;
    GtkWidget *problem_pane, *stale_bar;

    GPtrArray *names;      /* of the chooser's items */
    GHashTable *documents; /* a name to its Document */
    char *shown;
    GtkAdjustment *bar;
    bool is_quiet; /* the program, not the user, is changing things */
};

G_DEFINE_FINAL_TYPE(Editor, editor, GTK_TYPE_BOX)

enum {
    WANTED,
    CHANGED,
    BREAKPOINT,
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

/* The font follows the window's style; this is the hanging indent of a wrapped line. */
void editor_set_zoom(Editor *editor, double zoom)
{
    gtk_text_view_set_indent(GTK_TEXT_VIEW(editor->text), (int)(-WRAP_INDENT * zoom));
}

void editor_clear(Editor *editor)
{
    editor_clear_problems(editor);
    editor->is_quiet = true;
    gtk_string_list_splice(editor->titles, 0, editor->names->len, NULL);
    editor->is_quiet = false;
    g_ptr_array_set_size(editor->names, 0);
    g_clear_pointer(&editor->shown, g_free);
    gtk_text_view_set_buffer(GTK_TEXT_VIEW(editor->text), NULL);
    g_hash_table_remove_all(editor->documents);
    gtk_widget_hide(GTK_WIDGET(editor->chooser));
    gtk_stack_set_visible_child_name(editor->stack, "none");
    announce_change(editor);
}

void editor_list(Editor *editor, const char *name)
{
    if (g_ptr_array_find_with_equal_func(editor->names, name, g_str_equal, NULL))
        return;
    g_autofree char *title = g_filename_display_basename(name);
    g_ptr_array_add(editor->names, g_strdup(name));
    editor->is_quiet = true;
    gtk_string_list_append(editor->titles, title);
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
    guint index = 0;
    if (!document || g_strcmp0(name, editor->shown) == 0)
        return;
    g_free(editor->shown);
    editor->shown = g_strdup(name);
    source_text_follow(editor->text, 0, 0);
    gtk_text_view_set_buffer(GTK_TEXT_VIEW(editor->text), document->buffer);
    gtk_text_view_set_editable(GTK_TEXT_VIEW(editor->text), document->editable);
    gtk_stack_set_visible_child_name(editor->stack, "text");
    g_ptr_array_find_with_equal_func(editor->names, name, g_str_equal, &index);
    gtk_drop_down_set_selected(editor->chooser, index);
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

GVariant *line_breakpoint(const char *name, int line)
{
    Record breakpoint = RECORD_INIT;
    record_take_string(&breakpoint, "source", g_path_get_basename(name));
    record_put_int(&breakpoint, "line", line);
    return record_end(&breakpoint);
}

static bool is_breakpoint_in(GVariant *breakpoint, const char *name)
{
    g_autofree char *file = g_path_get_basename(name);
    return record_is(breakpoint, "source", file);
}

void line_breakpoint_move(GVariant **breakpoint, int line)
{
    GVariantDict moved;
    g_variant_dict_init(&moved, *breakpoint);
    g_variant_dict_insert(&moved, "line", "x", (gint64)line);
    record_replace(breakpoint, g_variant_dict_end(&moved));
}

static void follow_edits(GVariant **breakpoint, Document *document)
{
    int line = (int)record_int(*breakpoint, "line", 0);
    line_breakpoint_move(breakpoint, document_breakpoint_line(document, line));
}

void editor_begin_run(Editor *editor, GPtrArray *breakpoints)
{
    for (guint i = 0; i < editor->names->len; i++) {
        Document *document = find(editor, editor->names->pdata[i]);
        if (!document)
            continue;
        for (guint j = 0; j < breakpoints->len; j++)
            if (is_breakpoint_in(breakpoints->pdata[j], editor->names->pdata[i]))
                follow_edits((GVariant **)&breakpoints->pdata[j], document);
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
            int line = (int)record_int(breakpoints->pdata[j], "line", 0);
            if (is_breakpoint_in(breakpoints->pdata[j], editor->names->pdata[i]))
                g_array_append_val(lines, line);
        }
        if (document)
            document_set_breakpoints(document, lines);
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

static void editor_finalize(GObject *object)
{
    Editor *editor = JVMSCOPE_EDITOR(object);
    g_ptr_array_unref(editor->names);
    g_hash_table_unref(editor->documents);
    g_free(editor->shown);
    G_OBJECT_CLASS(editor_parent_class)->finalize(object);
}

static void editor_class_init(EditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = editor_finalize;
    signals[WANTED] = declare_signal(class, "wanted", G_TYPE_STRING);
    signals[CHANGED] = declare_signal(class, "changed", G_TYPE_NONE);
    signals[BREAKPOINT] = declare_signal(class, "breakpoint", G_TYPE_INT);
    g_type_ensure(SOURCE_TEXT_TYPE);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/jvmscope/Jvmscope/editor.ui");
    gtk_widget_class_bind_template_child(widget_class, Editor, text);
    gtk_widget_class_bind_template_child(widget_class, Editor, stack);
    gtk_widget_class_bind_template_child(widget_class, Editor, bar);
    gtk_widget_class_bind_template_child(widget_class, Editor, chooser);
    gtk_widget_class_bind_template_child(widget_class, Editor, titles);
    gtk_widget_class_bind_template_child(widget_class, Editor, problems);
    gtk_widget_class_bind_template_child(widget_class, Editor, problem_pane);
    gtk_widget_class_bind_template_child(widget_class, Editor, stale_bar);
    gtk_widget_class_bind_template_callback(widget_class, on_file_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_margin_clicked);
    gtk_widget_class_bind_template_callback(widget_class, go_to_problem);
}

static void editor_init(Editor *editor)
{
    editor->names = g_ptr_array_new_with_free_func(g_free);
    editor->documents =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)document_free);
    gtk_widget_init_template(GTK_WIDGET(editor));
    document_prepare_view(GTK_SOURCE_VIEW(editor->text));
    source_text_set_bar(editor->text, editor->bar);
}
