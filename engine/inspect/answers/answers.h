/* Answers queries, and makes the overview, which draws on the rest of this folder. */
#pragma once

#include "engine/inspect/reply.h"
#include "engine/protocol/schema/requests.h"

/* Gives the encoded reply, which lies in the reply's arena. False if the query makes no sense. */
bool inspect_answer(const Query *query, Bytes *answer);

/* For each topic, in a function with those parameters. */
#define ANSWER_TOPIC(name, Params, Reply)                                           \
    if (g_str_equal(query->topic, #name)) {                                         \
        Params params;                                                              \
        memset(&params, 0, sizeof params);                                          \
        if (!codec_decode(SCHEMA_OF(Params), query->params, &params, &reply_arena)) \
            return false;                                                           \
        Reply reply = inspect_##name(&params);                                      \
        *answer = codec_pack(SCHEMA_OF(Reply), &reply, &reply_arena);               \
        return true;                                                                \
    }

/* Forgets what queries have learnt about this moment. */
void inspect_move_on(void);

/* Updates the indexes that outlast a moment, so that each copy need not make its own. */
void inspect_prepare_for_fork(void);

Overview inspect_overview(const OverviewParams *params);
