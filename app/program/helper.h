/* The process that runs CompileHelper.java, and the words exchanged with it. */
#pragma once

#include "app/program/cancellation.h"
#include "app/program/jdk.h"

#include <stdbool.h>

typedef struct Helper Helper;

Helper *helper_start(const Jdk *jdk, GError **error);
void helper_stop(Helper *helper);

/* Whether it is still alive and runs on that JDK. */
bool helper_serves(const Helper *helper, const Jdk *jdk);

void helper_send(Helper *helper, const char *word);
void helper_send_list(Helper *helper, const char *const *words);

/* The next word; empty from the moment that the helper dies or the wait is cancelled. */
char *helper_receive(Helper *helper, const Cancellation *cancellation);
