/* Methods that the JDK writes in Java and that machines usually replace (@IntrinsicCandidate).
 * These become natives as their class loads. All but Reference.get are here for speed, and only
 * those with a loop or a long calculation are worth the call. */
#include "engine/model/observer.h"
#include "engine/natives/unsafe.h"
#include "engine/natives/values.h"

#include <math.h>

static Slot get_referent(Slot *args)
{
    return ref_slot(heap_keep_alive(REF(args[0].ref, "referent")));
}

#define MATH_FUNCTION(name)                  \
    static Slot math_##name(Slot *args)      \
    {                                        \
        return double_slot(name(args[0].d)); \
    }

MATH_FUNCTION(sqrt)
MATH_FUNCTION(exp)
MATH_FUNCTION(log)
MATH_FUNCTION(floor)
MATH_FUNCTION(ceil)
MATH_FUNCTION(rint)

/* Past this angle, glibc's double functions divide by pi with too few digits: near a multiple of
 * it they are off by hundreds of ulps, where Java allows one. The long double ones are not. */
#define LARGE_ANGLE 1e8
#define TRIGONOMETRIC_FUNCTION(name)                                                          \
    static Slot math_##name(Slot *args)                                                       \
    {                                                                                         \
        double angle = args[0].d;                                                             \
        return double_slot(fabs(angle) < LARGE_ANGLE ? name(angle) : (double)name##l(angle)); \
    }

TRIGONOMETRIC_FUNCTION(sin)
TRIGONOMETRIC_FUNCTION(cos)
TRIGONOMETRIC_FUNCTION(tan)

/* With the extra bits the result is the nearest double, which log10() often misses. */
static Slot math_log10(Slot *args)
{
    return double_slot((double)log10l(args[0].d));
}

/* In C, 1 to any power is 1, and a signalling NaN to the power 0 is not. Java has it otherwise. */
static Slot math_pow(Slot *args)
{
    double base = args[0].d, exponent = args[2].d;
    if (exponent == 0)
        return double_slot(1);
    return double_slot(fabs(base) == 1 && !isfinite(exponent) ? NAN : pow(base, exponent));
}

static Slot math_fma(Slot *args)
{
    return double_slot(fma(args[0].d, args[2].d, args[4].d));
}

/* Callers check their ranges, but a race on a StringBuilder can undo that. */
static inline void *checked_range(const Object *array, int32_t start, int32_t count)
{
    if (!array)
        throw_new(NULL_POINTER, NULL);
    else if (count > 0 && !array_holds(array, start, count))
        throw_new(INDEX_OUT_OF_BOUNDS, "Index %d out of bounds for length %d",
                  start < 0 ? start : MAX(start, array->length), array->length);
    return exception_pending() ? NULL : array_element(array, count > 0 ? start : 0);
}

enum {
    SHORT_STRING = 32 /* for which calling the C library costs more than it saves */
};

/* The first place where two strings differ, or else the shorter one's length. It reads a word at a
 * time: arrays start and end on a word's boundary. */
static inline int32_t first_difference(const Object *a, const Object *b)
{
    int32_t common = MIN(a->length, b->length);
    for (int32_t word = 0; word < (common + 7L) / 8; word++) {
        uint64_t differences = ELEMENTS(uint64_t, a)[word] ^ ELEMENTS(uint64_t, b)[word];
        if (differences)
            return MIN(word * 8 + __builtin_ctzll(GUINT64_FROM_LE(differences)) / 8, common);
    }
    return common;
}

static Slot latin1_equals(Slot *args)
{
    const Object *a = args[0].ref, *b = args[1].ref;
    if (a->length != b->length)
        return int_slot(false);
    /* Reading a word that was just written in smaller pieces makes the processor wait. */
    if (a->length > 0 && ELEMENTS(char, a)[0] != ELEMENTS(char, b)[0])
        return int_slot(false);
    if (a->length <= 1)
        return int_slot(true);
    return int_slot(a->length <= SHORT_STRING
                        ? first_difference(a, b) == a->length
                        : !memcmp(ELEMENTS(char, a), ELEMENTS(char, b), a->length));
}

static Slot latin1_compare(Slot *args)
{
    const Object *a = args[0].ref, *b = args[1].ref;
    int32_t i = first_difference(a, b);
    return int_slot(i < MIN(a->length, b->length)
                        ? ELEMENTS(uint8_t, a)[i] - ELEMENTS(uint8_t, b)[i]
                        : a->length - b->length);
}

static Slot latin1_hash(Slot *args)
{
    uint32_t hash = 0;
    for (int32_t i = 0; i < args[0].ref->length; i++)
        hash = 31 * hash + ELEMENTS(uint8_t, args[0].ref)[i];
    return int_slot((int32_t)hash);
}

static Slot position_in(const Object *array, const uint8_t *found)
{
    return int_slot(found ? (int32_t)(found - ELEMENTS(uint8_t, array)) : -1);
}

/* (text, character, start, end) */
static Slot latin1_find_char(Slot *args)
{
    int32_t count = MAX(args[3].i - args[2].i, 0);
    const uint8_t *text = TRY(checked_range(args[0].ref, args[2].i, count));
    return position_in(args[0].ref,
                       (uint32_t)args[1].i > 0xff ? NULL : memchr(text, args[1].i, count));
}

/* (text, its length, pattern, its length, start) */
static Slot latin1_find(Slot *args)
{
    int32_t count = MAX(args[1].i - args[4].i, 0);
    const uint8_t *text = TRY(checked_range(args[0].ref, args[4].i, count));
    const uint8_t *pattern = TRY(checked_range(args[2].ref, 0, args[3].i));
    return position_in(args[0].ref, memmem(text, count, pattern, args[3].i));
}

/* (from, start, to, start, count), where `to` holds chars, or bytes that pair into chars. */
static Slot latin1_inflate(Slot *args)
{
    int32_t count = args[4].i, scale = object_class(args[2].ref)->element_kind == 'B' ? 2 : 1;
    const uint8_t *from = TRY(checked_range(args[0].ref, args[1].i, count));
    uint16_t *to = TRY(checked_range(args[2].ref, args[3].i * scale, count * scale));
    for (int32_t i = 0; i < count; i++)
        to[i] = from[i];
    observer_note_write(args[2].ref, to, count * sizeof *to);
    return NO_VALUE;
}

static int32_t count_ascii(const uint8_t *bytes, int32_t count)
{
    int32_t i = 0;
    while (i < count && bytes[i] < 0x80)
        i++;
    return i;
}

/* (from, start, to, start, count): copies chars while they are ASCII, and says how many were. */
static Slot encode_ascii(Slot *args)
{
    int32_t count = args[4].i, i = 0;
    const uint16_t *from = TRY(checked_range(args[0].ref, args[1].i, count));
    uint8_t *to = TRY(checked_range(args[2].ref, args[3].i, count));
    for (; i < count && from[i] < 0x80; i++)
        to[i] = (uint8_t)from[i];
    observer_note_write(args[2].ref, to, i);
    return int_slot(i);
}

static Slot count_positives(Slot *args)
{
    return int_slot(count_ascii(TRY(checked_range(args[0].ref, args[1].i, args[2].i)), args[2].i));
}

static Slot has_negatives(Slot *args)
{
    return int_slot(count_positives(args).i < args[2].i);
}

/* (place, place, count, log2 of an element's size): the first element that differs, or -1. */
static Slot find_mismatch(Slot *args)
{
    uint8_t a[256], b[sizeof a];
    int64_t size = (int64_t)args[6].i << args[7].i;
    for (int64_t done = 0; done < size; done += sizeof a) {
        size_t count = MIN(size - done, (int64_t)sizeof a);
        unsafe_read(a, args[0].ref, args[1].j + done, count);
        if (!exception_pending())
            unsafe_read(b, args[3].ref, args[4].j + done, count);
        if (exception_pending())
            return NO_VALUE;
        if (memcmp(a, b, count) == 0)
            continue;
        size_t i = 0;
        while (a[i] == b[i])
            i++;
        return int_slot((int32_t)((done + i) >> args[7].i));
    }
    return int_slot(-1);
}

const Native intrinsics[] = {
    {"java/lang/ref/Reference", NULL},
    {"get()L", get_referent},
    {"get0()L", get_referent},
    {"getFromInactiveFinalReference()L", get_referent},

    {"java/lang/Math", NULL},
    {"ceil(D)D", math_ceil},
    {"cos(D)D", math_cos},
    {"exp(D)D", math_exp},
    {"floor(D)D", math_floor},
    {"fma(DDD)D", math_fma},
    {"log(D)D", math_log},
    {"log10(D)D", math_log10},
    {"pow(DD)D", math_pow},
    {"rint(D)D", math_rint},
    {"sin(D)D", math_sin},
    {"sqrt(D)D", math_sqrt},
    {"tan(D)D", math_tan},

    {"java/lang/StrictMath", NULL},
    {"sqrt(D)D", math_sqrt},

    {"java/lang/StringLatin1", NULL},
    {"compareTo(LL)I", latin1_compare},
    {"equals(LL)Z", latin1_equals},
    {"hashCode(L)I", latin1_hash},
    {"indexOf(LILII)I", latin1_find},
    {"indexOfChar(LIII)I", latin1_find_char},
    {"inflate(LILII)V", latin1_inflate},

    {"jdk/internal/util/ArraysSupport", NULL},
    {"vectorizedMismatch(LJLJII)I", find_mismatch},

    {"java/lang/StringCoding", NULL},
    {"countPositives(LII)I", count_positives},
    {"hasNegatives(LII)Z", has_negatives},
    {"implEncodeAsciiArray(LILII)I", encode_ascii},
    {0},
};
