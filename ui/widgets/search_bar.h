/* The bar above a source view for finding and replacing text, and for going to a line. */
#pragma once

#include "ui/widgets/source_text.h"

#include <stdbool.h>

#define SEARCH_BAR_TYPE (search_bar_get_type())
G_DECLARE_FINAL_TYPE(SearchBar, search_bar, JVMSCOPE, SEARCH_BAR, GtkBox)

typedef enum {
    SEARCH_FIND,
    SEARCH_REPLACE,
    SEARCH_LINE,
} SearchMode;

void search_bar_set_view(SearchBar *bar, SourceText *view);
void search_bar_open(SearchBar *bar, SearchMode mode);

/* Selects the next or previous match, going round at the ends. */
void search_bar_find_again(SearchBar *bar, bool backwards);
