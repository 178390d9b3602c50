#include "app/desktop/dialogs/encoding_dialog.h"

#include "app/desktop/dialogs/form.h"
#include "app/program/encoding_choices.h"
#include "app/program/error.h"
#include "app/program/source.h"

#include <glib/gi18n.h>

enum {
    PREVIEW_LEAD = 24, /* characters before the first one beyond ASCII */
    PREVIEW_LENGTH = 120,
};

/* Names that both iconv and Java know, so that they mean the same to javac. */
static const struct {
    const char *name, *script;
} encodings[] = {
    {"UTF-8", N_("Unicode")},
    {"GBK", N_("Simplified Chinese")},
    {"GB18030", N_("Simplified Chinese")},
    {"Big5", N_("Traditional Chinese")},
    {"windows-1252", N_("Western European")},
    {"windows-1250", N_("Central European")},
    {"windows-1251", N_("Cyrillic")},
    {"windows-31j", N_("Japanese")},
    {"EUC-JP", N_("Japanese")},
    {"MS949", N_("Korean")},
    {"windows-1253", N_("Greek")},
    {"windows-1254", N_("Turkish")},
    {"windows-1255", N_("Hebrew")},
    {"windows-1256", N_("Arabic")},
    {"windows-1257", N_("Baltic")},
    {"windows-1258", N_("Vietnamese")},
    {"windows-874", N_("Thai")},
    {"ISO-8859-1", N_("Western European")},
    {"ISO-8859-2", N_("Central European")},
    {"KOI8-R", N_("Cyrillic")},
    {"UTF-16LE", N_("Unicode")},
    {"UTF-16BE", N_("Unicode")},
};

typedef struct {
    char *path, *project;
    void (*chosen)(gpointer data);
    gpointer data;
} Request;

static void request_free(Request *request)
{
    g_free(request->path);
    g_free(request->project);
    g_free(request);
}

/* Line 1 if the text has no such line: UTF-16 reads other encodings as one long line. */
static char *preview_of(const char *text, int line)
{
    const char *start = text;
    for (int i = 1; i < line && start; i++)
        start = (start = strchr(start, '\n')) ? start + 1 : NULL;
    start = start ?: text;
    g_autofree char *whole = g_strstrip(g_strndup(start, strcspn(start, "\n")));
    long plain = 0;
    while (whole[plain] && (guchar)whole[plain] < 0x80)
        plain++;
    long from = whole[plain] ? MAX(plain - PREVIEW_LEAD, 0) : 0;
    g_autofree char *part =
        g_utf8_substring(whole, from, MIN(from + PREVIEW_LENGTH, g_utf8_strlen(whole, -1)));
    return g_strconcat(from > 0 ? "…" : "", g_strdelimit(part, "\t", ' '), NULL);
}

static GtkWidget *line_label(const char *text, const char *style)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "single-line-mode", TRUE,
                     "ellipsize", PANGO_ELLIPSIZE_END, "margin-start", 12, "margin-end", 12, NULL);
    gtk_widget_add_css_class(label, style);
    return label;
}

static GtkListBoxRow *row_of(gsize index, const char *preview)
{
    g_autofree char *title =
        g_strdup_printf("%s (%s)", _(encodings[index].script), encodings[index].name);
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                               "margin-top", 6, "margin-bottom", 6, NULL);
    gtk_box_append(box, line_label(title, "heading"));
    gtk_box_append(box, line_label(preview, "monospace"));
    GtkListBoxRow *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, preview, -1);
    g_object_set_data(G_OBJECT(row), "encoding", (gpointer)encodings[index].name);
    return row;
}

/* Lists those that the whole file fits, and selects the present one or else the first. */
static GtkListBoxRow *fill_list(GtkListBox *list, GBytes *contents, int line, const char *present)
{
    for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
        g_autofree char *text = source_decode(contents, "", encodings[i].name, NULL, NULL);
        if (!text)
            continue;
        g_autofree char *preview = preview_of(text, line);
        GtkListBoxRow *row = row_of(i, preview);
        gtk_list_box_append(list, GTK_WIDGET(row));
        if (!gtk_list_box_get_selected_row(list) ||
            g_ascii_strcasecmp(encodings[i].name, present) == 0)
            gtk_list_box_select_row(list, row);
    }
    return gtk_list_box_get_selected_row(list);
}

static void remember_choice(GtkBuilder *form)
{
    const Request *request = form_data(form);
    GObject *row = G_OBJECT(gtk_list_box_get_selected_row(form_field(form, "encodings")));
    bool is_for_project = gtk_check_button_get_active(form_field(form, "for_project"));
    g_autoptr(GError) error = NULL;
    if (!encoding_choice_remember(request->path, is_for_project ? request->project : request->path,
                                  g_object_get_data(row, "encoding"), &error)) {
        form_complain(form, error->message);
        return;
    }
    request->chosen(request->data);
    form_close(form);
}

static void explain(GtkBuilder *form, EncodingSubject subject, int line)
{
    g_autofree char *name = g_filename_display_basename(subject.path);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, _("Choose the encoding in which line %d of %s reads correctly."), line,
                    name);
    g_autofree char *named = subject.named ? g_utf8_make_valid(subject.named, -1) : NULL;
    if (named)
        g_string_append_printf(g_string_append_c(text, '\n'),
                               _("It takes the place of --encoding %s."), named);
    gtk_label_set_text(form_field(form, "explanation"), text->str);

    g_autofree char *base = g_filename_display_basename(subject.project ?: "");
    g_autoptr(GString) folder = g_string_new(base);
    g_string_replace(folder, "_", "__", 0);
    g_autofree char *label = g_strdup_printf(_("Use it for every _source in “%s”"), folder->str);
    GtkLabel *scope = form_field(form, "project_label");
    gtk_label_set_text_with_mnemonic(scope, label);
    gtk_accessible_update_property(form_field(form, "for_project"), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   gtk_label_get_text(scope), -1);
    gtk_widget_set_visible(form_field(form, "for_project"), subject.project != NULL);
}

static bool check_choosable(GBytes *contents, const char *path, GError **error)
{
    /* Latin-1 reads any bytes but zero, so only a mark can give another form. */
    SourceForm form = {0};
    g_free(source_decode(contents, path, "ISO-8859-1", &form, NULL));
    if (form.has_mark)
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE,
                    _("The file’s byte-order mark says that it is %s"), form.encoding);
    return !form.has_mark;
}

bool encoding_dialog_present(GtkWindow *parent, EncodingSubject subject,
                             void (*chosen)(gpointer data), gpointer data, GError **error)
{
    g_autoptr(GBytes) contents = source_read_bytes(subject.path, SOURCE_MAX_BYTES, error);
    if (!contents || !check_choosable(contents, subject.path, error))
        return false;
    const char *present = source_encoding(subject.path, subject.named);
    int line = encoding_find_misfit(contents, present) ?: encoding_find_misfit(contents, "ASCII") ?: 1;

    GtkBuilder *form = form_present(parent, "encoding.ui");
    Request request = {g_strdup(subject.path), g_strdup(subject.project), chosen, data};
    Request *kept = g_memdup2(&request, sizeof request);
    g_object_set_data_full(G_OBJECT(form), "request", kept, (GDestroyNotify)request_free);
    form_on_accept(form, remember_choice, kept);
    explain(form, subject, line);
    GtkListBox *list = form_field(form, "encodings");
    GtkListBoxRow *selected = fill_list(list, contents, line, present);
    g_signal_connect_object(list, "row-activated", G_CALLBACK(remember_choice), form,
                            G_CONNECT_SWAPPED);
    gtk_widget_set_sensitive(form_field(form, "accept"), selected != NULL);
    if (selected)
        gtk_widget_grab_focus(GTK_WIDGET(selected));
    else
        form_complain(form, _("The file is not text in any of the encodings that can be chosen."));
    return true;
}
