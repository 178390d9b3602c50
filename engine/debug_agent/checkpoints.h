/* When the leader leaves a checkpoint. Close ones make jumps quick, but each costs a fork, and a
 * page fault for every page that the leader then writes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

void checkpoints_init(void);

/* Tests make the leader fork in odd places with -XX:CheckpointSteps. The first limits a number of
 * steps to that interval; the second tells whether it has passed. */
uint64_t checkpoints_limit_steps(uint64_t steps);
bool checkpoints_are_overdue(void);

/* Just after a collection the heap is at its emptiest, so one is due a little early then. */
bool checkpoints_are_due(bool just_collected);

/* True in the copy. */
bool checkpoints_take(void);
