/* The question before unsaved work is lost. */
#include "app/desktop/workbench.h"

#include "app/desktop/editing/question.h"

Sequel *sequel_new(Sequel sequel)
{
    return g_rc_box_dup(sizeof sequel, &sequel);
}

static void sequel_clear(Sequel *sequel)
{
    if (sequel->free_data)
        sequel->free_data(sequel->data);
}

void sequel_release(gpointer sequel)
{
    g_rc_box_release_full(sequel, (GDestroyNotify)sequel_clear);
}

static void on_answered(const char *answer, gpointer data)
{
    Sequel *sequel = data;
    if (g_str_equal(answer, "discard"))
        sequel->then(sequel->bench, sequel->data);
    else if (g_str_equal(answer, "save"))
        files_save(sequel);
}

void workbench_confirm_leaving(Workbench *bench, WorkbenchStep then, gpointer data,
                               GDestroyNotify free_data)
{
    Sequel *sequel = sequel_new((Sequel){bench, then, data, free_data});
    g_auto(GStrv) modified = editor_list_modified(bench->editor);
    if (!modified[0] && !bench->has_unsaved_stops) {
        then(bench, data);
        sequel_release(sequel);
        return;
    }
    Question question = {_("Save Your Changes?"),
                         _("Changes that are not saved will be lost."),
                         {{"close", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                          {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                          {"save", _("_Save"), ADW_RESPONSE_SUGGESTED}}};
    question_ask(GTK_WINDOW(bench->window), &question, on_answered, sequel, sequel_release);
}
