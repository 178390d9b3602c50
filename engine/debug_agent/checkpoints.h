/* When the leader leaves a checkpoint. Close ones make jumps quick, but each costs a fork, and a
 * page fault for every page that the leader then writes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

void checkpoints_init(void);

/* -XX:CheckpointSteps, with which tests make the leader fork in odd places. */
uint64_t checkpoints_most_steps(void);

/* Just after a collection the heap is at its emptiest, so one is due a little early then. */
bool checkpoints_are_due(bool just_collected);

/* True in the copy. */
bool checkpoints_take(void);
