/* A class file as a list of rows that account for every byte of it, in order: what the inspector
 * shows and `jvmscope class` prints. Rows carry the specification's own names for the items, and
 * nest by depth; a row's bytes include those of the rows beneath it. */
#pragma once

#include "engine/classfile/classfile.h"

typedef struct {
    int depth;
    uint32_t offset, length;
    char *name;        /* "magic", "#7 Methodref", "12: invokevirtual" */
    char *value;       /* may be "" */
    uint16_t constant; /* the entry that the row refers to, or 0 */
    uint16_t defines;  /* the entry that the row is, or 0 */
} OutlineRow;

/* Parses a file of any version, module-info too, in order to look at it. */
ClassFile *classfile_parse_to_show(const uint8_t *bytes, size_t length, const char *name,
                                   GError **error);

/* An array of OutlineRow. */
GArray *outline_new(const ClassFile *file);
/* The innermost row that holds the byte. */
guint outline_row_at(const GArray *outline, uint32_t offset);

/* A line for each row, with its offset and first bytes. Free the result. */
char *outline_text(const ClassFile *file);
