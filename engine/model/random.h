/* The choices that come from the seed. Each user keeps a state of its own, so that its draws do not
 * shift another's. */
#pragma once

#include <stdint.h>

/* SplitMix64. */
static inline uint64_t random_below(uint64_t *state, uint64_t bound)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (z ^ z >> 31) % bound;
}
