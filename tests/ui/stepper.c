#include "tests/ui/stepper.h"

#include "app/program/expression_compiler.h"
#include "app/program/paths.h"

Stepper stepper_start_in(const char *classes, const char *class_name)
{
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(GError) error = NULL;
    g_autoptr(Launch) launch = launch_parse(
        WORDS("--jdk", test_jdk()->home, "--seed", "1", "-cp", classes, class_name), &error);
    g_assert_no_error(error);
    launch->compiler = expression_compiler_new(test_jdk(), WORDS(classes), NULL, NULL, NULL);
    Stepper stepper = {session_new(engine, launch, SESSION_CONSOLE, &error), view_new(NULL, NULL)};
    g_assert_no_error(error);
    g_auto(Arena) scratch = {0};
    OverviewParams parameters =
        view_overview_parameters(stepper.view, overview_page.most_objects, &scratch);
    message_unref(session_call(stepper.session, request_set_overview(&parameters), NULL));
    g_assert_true(stepper_move(&stepper, request_begin()));
    return stepper;
}

Stepper stepper_start(const char *class_name)
{
    g_autofree char *source = g_strdup_printf("tests/ui/programs/%s.java", class_name);
    g_autofree char *classes = test_compile(test_jdk(), source, NULL);
    return stepper_start_in(classes, class_name);
}

bool stepper_move(Stepper *stepper, Request *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Overview) overview = session_call(stepper->session, request, &error);
    g_assert_no_error(error);
    MESSAGE_REPLACE(&stepper->view->previous, stepper->view->overview);
    MESSAGE_REPLACE(&stepper->view->overview, overview);
    return !overview->ended && overview->reason != REASON_START;
}

void stepper_clear(Stepper *stepper)
{
    view_free(stepper->view);
    session_close(stepper->session);
    g_object_unref(stepper->session);
}
