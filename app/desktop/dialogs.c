/* The dialogs that belong to a workbench's window. */
#include "app/desktop/workbench.h"

#include "app/desktop/editing/question.h"
#include "app/desktop/form.h"

GtkBuilder *workbench_present(Workbench *bench, const char *template)
{
    return form_present(GTK_WINDOW(bench->window), template);
}

void workbench_tell(Workbench *bench, const char *heading, const char *body)
{
    Question notice = {heading, body, {{"close", _("_Close"), ADW_RESPONSE_DEFAULT}}};
    question_ask(GTK_WINDOW(bench->window), &notice, NULL, NULL, NULL);
}
