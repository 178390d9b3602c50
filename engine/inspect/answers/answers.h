/* Answers queries, and makes the overview, which draws on the rest of this folder. */
#pragma once

#include "engine/protocol/schema/requests.h"

/* Gives the encoded reply, which lies in the reply's arena. False if the query makes no sense. */
bool inspect_answer(const Query *query, Bytes *answer);

/* Forgets what queries have learnt about this moment. */
void inspect_move_on(void);

Overview inspect_overview(const OverviewParams *params);
