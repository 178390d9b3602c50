#include "ui/pages/filling.h"

#include "ui/pages/tools_pane.h"

static Request *code_query(View *view)
{
    const FrameRecord *frame = view_frame(view);
    if (!frame || frame->native) {
        MESSAGE_REPLACE(&view->code, NULL);
        return NULL;
    }
    bool is_known = view->code && view->code->method_id == frame->method_id;
    return is_known ? NULL : QUERY_CODE(&(CodeParams){.method_id = frame->method_id});
}

static Request *statement_query(View *view)
{
    if (view->steps_by_line && view->overview && !view->overview->event && !view->overview->ended)
        return QUERY_STATEMENT(&(StatementParams){view->overview->step});
    MESSAGE_REPLACE(&view->statement, NULL);
    return NULL;
}

Request *filling_next_query(Filling *filling)
{
    Request *query = NULL;
    if (filling->part == FILLING_NOTHING_YET) {
        filling->part = FILLING_CODE;
        query = code_query(filling->view);
    }
    if (!query && filling->part == FILLING_CODE) {
        filling->part = FILLING_STATEMENT;
        query = statement_query(filling->view);
    }
    if (!query && filling->part == FILLING_STATEMENT) {
        filling->part = FILLING_TOOL;
        query = tools_pane_query(filling->view);
        if (!query)
            filling_take(filling, NULL);
    }
    if (!query && filling->part == FILLING_TOOL) {
        filling->part = FILLING_ANSWER;
        if (filling->page->query)
            query = filling->page->query(filling->view);
        if (!query)
            filling_take(filling, NULL);
    }
    return query;
}

void filling_take(const Filling *filling, const Message *reply)
{
    if (filling->part == FILLING_CODE)
        MESSAGE_REPLACE(&filling->view->code, MESSAGE_AS(CodeReply, reply));
    else if (filling->part == FILLING_STATEMENT)
        MESSAGE_REPLACE(&filling->view->statement, MESSAGE_AS(StatementReply, reply));
    else if (filling->part == FILLING_TOOL)
        MESSAGE_REPLACE(&filling->view->tool, MESSAGE_AS(ToolReply, reply));
    else
        MESSAGE_REPLACE(&filling->view->answer, reply);
}

bool fill_overview(View *view, const Page *page, Session *session, GError **error)
{
    g_auto(Arena) scratch = {0};
    OverviewParams parameters = view_overview_parameters(view, page->most_objects, &scratch);
    g_autoptr(Overview) overview = session_call(session, QUERY_OVERVIEW(&parameters), error);
    MESSAGE_REPLACE(&view->overview, overview);
    return overview != NULL;
}

bool fill_view(View *view, const Page *page, Session *session, GError **error)
{
    Filling filling = {.view = view, .page = page};
    for (Request *query; (query = filling_next_query(&filling));) {
        g_autoptr(Message) reply = session_call(session, query, error);
        if (!reply)
            return false;
        filling_take(&filling, reply);
    }
    view_read_timeline(view, session);
    return true;
}
