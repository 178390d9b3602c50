/* A list in which nothing stands twice, so that a page can refer to things by their numbers. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef GHashTable Catalogue;

static inline Catalogue *catalogue_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* The entry's number, from 0. If it is new, the caller writes it out. */
static inline guint catalogue_add(Catalogue *catalogue, const char *entry, bool *is_new)
{
    gpointer number;
    *is_new = !g_hash_table_lookup_extended(catalogue, entry, NULL, &number);
    if (*is_new) {
        number = GUINT_TO_POINTER(g_hash_table_size(catalogue));
        g_hash_table_insert(catalogue, g_strdup(entry), number);
    }
    return GPOINTER_TO_UINT(number);
}
