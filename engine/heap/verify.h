/* The heap verifier (-XX:+VerifyHeap) checks around each collection that every reference leads to
 * an object, and that the cards and remembered sets record every reference that a partial
 * collection needs; and that concurrent marking cannot miss, and has not missed, a live object. */
#pragma once

#include <stdbool.h>

/* Where collections are very frequent, the system space is checked only now and then. */
void verify_init(bool is_on, bool is_frequent);
/* Ends the run with a message if it is on and finds a fault. `when` is "before" or "after". */
void verify_heap(const char *when);
