#include "app/desktop/dialogs/question.h"

#include "engine/session/process/excerpt.h"

static void on_response(AdwMessageDialog *dialog, const char *id, gpointer answered)
{
    /* The answer may close the parent, which the dialog outlives by a moment. */
    gtk_window_set_transient_for(GTK_WINDOW(dialog), NULL);
    if (answered)
        ((QuestionAnswered)answered)(id, g_object_get_data(G_OBJECT(dialog), "data"));
}

void question_ask(GtkWindow *parent, const Question *question, QuestionAnswered answered,
                  gpointer data, GDestroyNotify free_data)
{
    g_autofree char *heading = text_excerpt(question->heading);
    g_autofree char *body = text_excerpt(question->body);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, heading, body));
    for (gsize i = 0; i < G_N_ELEMENTS(question->buttons); i++) {
        const QuestionButton *button = &question->buttons[i];
        if (!button->label)
            continue;
        adw_message_dialog_add_response(dialog, button->id, button->label);
        adw_message_dialog_set_response_appearance(dialog, button->id, button->appearance);
        if (button->appearance == ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, button->id);
    }
    g_object_set_data_full(G_OBJECT(dialog), "data", data, free_data);
    g_signal_connect(dialog, "response", G_CALLBACK(on_response), (gpointer)answered);
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    gtk_window_present(GTK_WINDOW(dialog));
}
