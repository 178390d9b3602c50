/* A folder of lessons as a static site: a page for each, and an index. */
#pragma once

#include "app/lesson/lesson.h"

typedef struct {
    Lesson *lesson;
    char *file_name; /* of its page */
} SitePage;

/* The lessons at any depth of the folder, in the order of their paths, as an array of SitePage. */
GArray *site_list_pages(const char *folder, GError **error);

GBytes *site_index(const GArray *pages);
