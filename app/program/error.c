#include "app/program/error.h"

typedef struct {
    char *path;
} ProgramErrorPrivate;

static void program_error_private_init(ProgramErrorPrivate *details)
{
    details->path = NULL;
}

static void program_error_private_copy(const ProgramErrorPrivate *from, ProgramErrorPrivate *to)
{
    to->path = g_strdup(from->path);
}

static void program_error_private_clear(ProgramErrorPrivate *details)
{
    g_free(details->path);
}

G_DEFINE_EXTENDED_ERROR(ProgramError, program_error)

void program_error_set_path(GError *error, const char *path)
{
    ProgramErrorPrivate *details = program_error_get_private(error);
    g_free(details->path);
    details->path = g_strdup(path);
}

const char *program_error_get_path(const GError *error)
{
    return error && error->domain == PROGRAM_ERROR ? program_error_get_private(error)->path : NULL;
}
