#include "ui/widgets/wrapping.h"

enum {
    LONGEST_LINE = 1000,
    TAB_COLUMNS = 2,
    HANGING_COLUMNS = 2, /* beyond the line's own indentation */
    DEEPEST_HANGING = 14,
};

/* The width of a column of the code's font, before zooming. */
static const double COLUMN_WIDTH = 8;

/* `from` and `to` count the bytes of the line that `start` is in. */
static void forbid_breaks(GtkTextBuffer *buffer, GtkTextIter start, ptrdiff_t from, ptrdiff_t to)
{
    GtkTextIter end = start;
    gtk_text_iter_set_line_index(&start, (int)from);
    gtk_text_iter_set_line_index(&end, (int)to);
    gtk_text_buffer_apply_tag_by_name(buffer, "word", &start, &end);
}

/* Pango breaks a line at spaces, and failing that at any character. In a long stretch without
 * spaces, such as a chain of calls, this leaves it only the places between words. */
static void keep_words_whole(GtkTextBuffer *buffer, GtkTextIter start, const char *text)
{
    enum {
        SHORT_STRETCH = 16,
        LONGEST_WORD = 32, /* a longer one may not fit on a line by itself */
    };
    const char *first_word = text + strspn(text, " \t");
    for (const char *word = text, *stretch_end = text; *word;) {
        if (word >= stretch_end) {
            word += strspn(word, " \t");
            stretch_end = word + strcspn(word, " \t");
            int size = (int)(stretch_end - word);
            /* Pango would also break inside operators such as ++, ->, /=, || and !=. */
            if (size > 1 && size <= SHORT_STRETCH && (int)strcspn(word, "+-/|!") < size)
                forbid_breaks(buffer, start, word - text, stretch_end - text);
            word = size <= SHORT_STRETCH ? stretch_end : word;
            continue;
        }
        int length = (int)strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$");
        if (length > 1 && length <= LONGEST_WORD) {
            /* A break after the indentation would leave the line's number beside nothing. */
            bool follows_indentation = word > text && word == first_word;
            forbid_breaks(buffer, start, word - text - follows_indentation, word - text + length);
        }
        word += MAX(length, 1);
    }
}

static GtkTextTag *find_tag(GtkTextBuffer *buffer, const char *name)
{
    return gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), name);
}

static GtkTextTag *hanging_tag(GtkTextBuffer *buffer, int columns)
{
    char name[sizeof "hanging 99"];
    g_snprintf(name, sizeof name, "hanging %d", columns);
    return find_tag(buffer, name) ?: gtk_text_buffer_create_tag(buffer, name, NULL);
}

static void indent_line(GtkTextBuffer *buffer, GtkTextIter start, const char *text)
{
    int length = (int)strspn(text, " \t");
    if (length == 0 || !text[length])
        return;
    GtkTextTag *halved = find_tag(buffer, "halved");
    double columns = HANGING_COLUMNS;
    for (int i = 0; i < length; i++)
        columns += text[i] == '\t' ? TAB_COLUMNS : halved ? 0.5 : 1;
    GtkTextIter end = start;
    gtk_text_iter_set_line_index(&end, length);
    GtkTextIter second = start; /* the line's number is aligned with the first character */
    gtk_text_iter_forward_char(&second);
    if (halved)
        gtk_text_buffer_apply_tag(buffer, halved, &second, &end);
    gtk_text_buffer_apply_tag(buffer, hanging_tag(buffer, MIN((int)columns, DEEPEST_HANGING)),
                              &start, &end);
}

static void guide_lines(GtkTextBuffer *buffer, int first, int last)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_line(buffer, &start, first);
    gtk_text_buffer_get_iter_at_line_offset(buffer, &end, last, G_MAXINT);
    gtk_text_buffer_apply_tag_by_name(buffer, "code", &start, &end);
    gtk_text_buffer_remove_tag_by_name(buffer, "word", &start, &end);
    if (find_tag(buffer, "halved"))
        gtk_text_buffer_remove_tag_by_name(buffer, "halved", &start, &end);
    for (int columns = HANGING_COLUMNS; columns <= DEEPEST_HANGING; columns++)
        gtk_text_buffer_remove_tag(buffer, hanging_tag(buffer, columns), &start, &end);
    for (int line = first; line <= last; line++) {
        gtk_text_buffer_get_iter_at_line(buffer, &start, line);
        gtk_text_buffer_get_iter_at_line_offset(buffer, &end, line, LONGEST_LINE);
        g_autofree char *text = gtk_text_iter_get_slice(&start, &end);
        keep_words_whole(buffer, start, text);
        indent_line(buffer, start, text);
    }
}

static void on_inserted(GtkTextBuffer *buffer, const GtkTextIter *after, const char *text,
                        int length)
{
    GtkTextIter start = *after;
    gtk_text_iter_backward_chars(&start, (int)g_utf8_strlen(text, length));
    guide_lines(buffer, gtk_text_iter_get_line(&start), gtk_text_iter_get_line(after));
}

static void on_deleted(GtkTextBuffer *buffer, const GtkTextIter *place)
{
    guide_lines(buffer, gtk_text_iter_get_line(place), gtk_text_iter_get_line(place));
}

void wrapping_prepare(GtkTextBuffer *buffer, const char *text)
{
    /* A hyphen at the end of a wrapped line would read as part of the code. */
    gtk_text_buffer_create_tag(buffer, "code", "insert-hyphens", FALSE, NULL);
    gtk_text_buffer_create_tag(buffer, "word", "allow-breaks", FALSE, NULL);
    if (!g_regex_match_simple("^  [a-zA-Z]", text, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
        gtk_text_buffer_create_tag(buffer, "halved", "scale", 0.5, NULL);
    g_signal_connect_after(buffer, "insert-text", G_CALLBACK(on_inserted), NULL);
    g_signal_connect_after(buffer, "delete-range", G_CALLBACK(on_deleted), NULL);
}

void wrapping_set_zoom(GtkTextView *view, double zoom)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    double column = COLUMN_WIDTH * zoom;
    gtk_text_view_set_indent(view, (int)(-HANGING_COLUMNS * column));
    if (!find_tag(buffer, "code"))
        return;
    for (int columns = HANGING_COLUMNS; columns <= DEEPEST_HANGING; columns++)
        g_object_set(hanging_tag(buffer, columns), "indent", (int)(-columns * column), NULL);
    g_autoptr(PangoTabArray) tabs =
        pango_tab_array_new_with_positions(1, TRUE, PANGO_TAB_LEFT, (int)(TAB_COLUMNS * column));
    g_object_set(find_tag(buffer, "code"), "tabs", tabs, NULL);
}
