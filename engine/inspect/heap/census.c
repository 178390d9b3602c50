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

static void put_histogram(Record *reply, const Reachability *reachability)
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

    RecordList list = RECORD_LIST_INIT;
    for (const Share *share = shares; share < shares + MIN(count, MOST_CLASSES); share++) {
        Record row = RECORD_INIT;
        record_take_string(&row, "class", inspect_class_name(class_table[share->class_id]));
        record_put_int(&row, "count", share->count);
        record_put_int(&row, "bytes", share->bytes);
        record_put_int(&row, "garbage", share->garbage_bytes);
        record_list_add(&list, record_end(&row));
    }
    record_put_list(reply, "classes", &list);
    record_put_int(reply, "classes_omitted", MAX(count, MOST_CLASSES) - MOST_CLASSES);
}

/* Each object counts towards the root that the survey reached it from. Returns, for each object,
 * the bytes of the program heap that were reached through it. */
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

static GVariant *holder_record(const Reachability *reachability, const uint64_t *weights,
                               size_t index)
{
    Record record = RECORD_INIT;
    reachability_put_root(&record, reachability_root(reachability, index));
    record_put_int(&record, "bytes", weights[index]);
    RecordList chain = RECORD_LIST_INIT;
    int length = 0;
    do {
        record_list_add(&chain, inspect_reference(reachability->objects[index]));
        index = dominant_child(reachability, weights, index);
    } while (index && ++length < LONGEST_CHAIN);
    record_put_list(&record, "chain", &chain);
    return record_end(&record);
}

static int heaviest_first(const void *a, const void *b, void *data)
{
    const uint64_t *weights = data;
    uint64_t first = weights[*(const size_t *)a], second = weights[*(const size_t *)b];
    return (first < second) - (first > second);
}

static void put_holders(Record *reply, const Reachability *reachability)
{
    g_autofree uint64_t *weights = weigh(reachability);
    g_autoptr(GArray) held = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; i < reachability->strong_count; i++)
        if (reachability_root(reachability, i) && weights[i])
            g_array_append_val(held, i);
    g_array_sort_with_data(held, heaviest_first, weights);
    RecordList list = RECORD_LIST_INIT;
    for (guint i = 0; i < MIN(held->len, MOST_HOLDERS); i++)
        record_list_add(&list,
                        holder_record(reachability, weights, g_array_index(held, size_t, i)));
    record_put_list(reply, "holders", &list);
}

void put_census(Record *reply, const Reachability *reachability)
{
    put_histogram(reply, reachability);
    put_holders(reply, reachability);
}
