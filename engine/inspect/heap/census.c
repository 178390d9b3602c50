#include "engine/inspect/heap/parts.h"
#include "engine/inspect/values.h"

enum {
    MOST_CLASSES = 40,
    MOST_HOLDERS = 5,
    LONGEST_CHAIN = 4,
};

typedef struct {
    uint32_t class_id;
    uint64_t count, bytes, garbage_bytes;
} Share;

static int largest_first(const void *a, const void *b)
{
    const Share *first = a, *second = b;
    if (first->bytes != second->bytes)
        return first->bytes < second->bytes ? 1 : -1;
    return (int)first->class_id - (int)second->class_id;
}

static void put_histogram(HeapReply *reply, const Reachability *reachability)
{
    g_autofree Share *shares = g_new0(Share, class_table_length);
    FOR_EACH_SPACE(space) {
        FOR_EACH_OBJECT(object, space) {
            Share *share = &shares[object->class_id];
            share->class_id = object->class_id;
            share->count++;
            share->bytes += object_size(object);
            share->garbage_bytes +=
                reachability_liveness(reachability, object) ? 0 : object_size(object);
        }
    }
    uint32_t count = 0;
    for (uint32_t id = 0; id < class_table_length; id++)
        if (shares[id].count > 0)
            shares[count++] = shares[id];
    qsort(shares, count, sizeof *shares, largest_first);

    for (const Share *share = shares; share < shares + MIN(count, MOST_CLASSES); share++) {
        ClassShare row = {0};
        row.class = reply_keep(inspect_class_name(class_table[share->class_id]));
        row.count = share->count;
        row.bytes = share->bytes;
        row.garbage = share->garbage_bytes;
        REPLY_ADD(reply->classes, row);
    }
    reply->classes_omitted = MAX(count, MOST_CLASSES) - MOST_CLASSES;
}

/* Each object counts towards the root that the reachability search reached it from. Returns, for
 * each object, the bytes of the program heap that were reached through it. */
static uint64_t *weigh(const Reachability *reachability)
{
    uint64_t *weights = g_new0(uint64_t, reachability->count);
    for (size_t i = reachability->strong_count; i-- > 0;) {
        if (in_program_heap(reachability->objects[i]))
            weights[i] += object_size(reachability->objects[i]);
        if (!reachability_root(reachability, i))
            weights[reachability->parents[i]] += weights[i];
    }
    return weights;
}

/* The child that accounts for most of an object's weight, or 0. */
static size_t dominant_child(const Reachability *reachability, const uint64_t *weights,
                             size_t index)
{
    for (size_t i = index + 1; i < reachability->strong_count; i++) {
        if (!reachability_root(reachability, i) && reachability->parents[i] > index)
            break;
        if (reachability->parents[i] == index && 2 * weights[i] > weights[index])
            return i;
    }
    return 0;
}

static HolderRecord holder_record(const Reachability *reachability, const uint64_t *weights,
                                  size_t index)
{
    HolderRecord record = {0};
    record.origin = reachability_root_record(reachability_root(reachability, index));
    record.bytes = weights[index];
    int length = 0;
    do {
        REPLY_ADD(record.chain, inspect_reference(reachability->objects[index]));
        index = dominant_child(reachability, weights, index);
    } while (index && ++length < LONGEST_CHAIN);
    return record;
}

static int heaviest_first(const void *a, const void *b, void *data)
{
    const uint64_t *weights = data;
    uint64_t first = weights[*(const size_t *)a], second = weights[*(const size_t *)b];
    return (first < second) - (first > second);
}

static void put_holders(HeapReply *reply, const Reachability *reachability)
{
    g_autofree uint64_t *weights = weigh(reachability);
    g_autoptr(GArray) held = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; i < reachability->strong_count; i++)
        if (reachability_root(reachability, i) && weights[i])
            g_array_append_val(held, i);
    g_array_sort_with_data(held, heaviest_first, weights);
    for (guint i = 0; i < MIN(held->len, MOST_HOLDERS); i++)
        REPLY_ADD(reply->holders,
                  holder_record(reachability, weights, g_array_index(held, size_t, i)));
}

void put_census(HeapReply *reply, const Reachability *reachability)
{
    put_histogram(reply, reachability);
    put_holders(reply, reachability);
}
