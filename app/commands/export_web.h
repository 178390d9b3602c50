/* `jvmscope export` for web pages. */
#pragma once

#include "app/program/program.h"

/* As on the command line; NULL where not given. */
typedef struct {
    const char *from, *to, *steps;
    const char *progress_file; /* gets a line with a percentage whenever that changes */
    const char *page, *select, *output;
    bool has_picture_options;
} WebExportWords;

/* Writes one page or, if the program and the output name folders, a site. Returns the exit status.
 */
int export_web(const Program *program, const WebExportWords *words);
