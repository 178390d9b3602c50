/* Signals that Java handles. The C handler only marks them; they enter the machine at the next
 * input_poll(). Sets of signals are words, with a bit for each. */
#pragma once

#include <stdint.h>

void signals_init(void);

/* Readable while a signal waits to be taken. */
int signals_fd(void);
uint64_t signals_take(void);
/* Passes them to the thread in input_await_signal(). */
void signals_deliver(uint64_t signals);

/* Has that thread call `work` soon. It is for a run that is not recorded. */
void signals_ask_dispatcher(void (*work)(void));
