#include "ui/widgets/pointed_expression.h"

#include <gtksourceview/gtksource.h>

static bool is_in_name(gunichar character)
{
    return g_unichar_isalnum(character) || character == '_' || character == '$';
}

static gunichar char_before(GtkTextIter place)
{
    return gtk_text_iter_backward_char(&place) ? gtk_text_iter_get_char(&place) : 0;
}

/* Moves from a square bracket to its partner on the same line. */
static bool move_to_partner(GtkTextIter *place)
{
    int line = gtk_text_iter_get_line(place), depth = 0;
    int direction = gtk_text_iter_get_char(place) == '[' ? 1 : -1;
    do {
        gunichar character = gtk_text_iter_get_char(place);
        depth += (character == '[') - (character == ']');
        if (depth == 0)
            return true;
    } while (gtk_text_iter_forward_chars(place, direction) &&
             gtk_text_iter_get_line(place) == line);
    return false;
}

/* From the end of `a.b[i].c` to its start. False if it does not start with a name. */
static bool move_to_start(GtkTextIter *place)
{
    for (;; gtk_text_iter_backward_char(place)) {
        while (char_before(*place) == ']')
            if (!gtk_text_iter_backward_char(place) || !move_to_partner(place))
                return false;
        if (!is_in_name(char_before(*place)))
            return false;
        while (is_in_name(char_before(*place)))
            gtk_text_iter_backward_char(place);
        if (char_before(*place) != '.')
            return !g_unichar_isdigit(gtk_text_iter_get_char(place));
    }
}

bool pointed_expression_is_selected(const GtkTextIter *place)
{
    GtkTextIter start, end;
    return gtk_text_buffer_get_selection_bounds(gtk_text_iter_get_buffer(place), &start, &end) &&
           gtk_text_iter_compare(&start, place) <= 0 && gtk_text_iter_compare(place, &end) <= 0;
}

bool pointed_expression_find(const GtkTextIter *place, GtkTextIter *start, GtkTextIter *end)
{
    GtkTextBuffer *buffer = gtk_text_iter_get_buffer(place);
    if (pointed_expression_is_selected(place))
        return gtk_text_buffer_get_selection_bounds(buffer, start, end);
    if (!GTK_SOURCE_IS_BUFFER(buffer) ||
        gtk_source_buffer_iter_has_context_class(GTK_SOURCE_BUFFER(buffer), place, "comment") ||
        gtk_source_buffer_iter_has_context_class(GTK_SOURCE_BUFFER(buffer), place, "string"))
        return false;

    *end = *place;
    if (gtk_text_iter_get_char(end) == '[' && !move_to_partner(end))
        return false;
    if (gtk_text_iter_get_char(end) == ']')
        gtk_text_iter_forward_char(end);
    else
        while (is_in_name(gtk_text_iter_get_char(end)))
            gtk_text_iter_forward_char(end);
    *start = *end;
    return !gtk_text_iter_equal(place, end) && gtk_text_iter_get_char(end) != '(' &&
           move_to_start(start);
}
