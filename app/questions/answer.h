/* Which answers count as right. They are described by a regular expression that means the same in
 * PCRE and in JavaScript, so that the window and an exported page judge alike. */
#pragma once

#include "app/questions/vocabulary.h"

/* The pattern for one term, or for a list of them. Free it. */
char *answer_pattern(TermList terms, bool is_list, Vocabulary vocabulary);

/* The pattern for these words alone. Free it. */
char *answer_pattern_of_words(const char *words);

/* The answer is first put in Unicode's form NFKC, which makes full-width characters plain, and is
 * trimmed. */
bool answer_matches(const char *pattern, const char *answer);
