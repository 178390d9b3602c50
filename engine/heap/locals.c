#include "engine/heap/locals.h"

enum {
    DEPTH_BITS = 14,
    THREAD_BITS = 8,
};

static size_t used;

LocalSite *local_site_new(Class *class)
{
    static uint32_t count;
    LocalSite *site = g_new(LocalSite, 1);
    *site = (LocalSite){.class = class, .number = count++, .places = g_hash_table_new(NULL, NULL)};
    return site;
}

void local_site_free(LocalSite *site)
{
    g_hash_table_unref(site->places);
    g_free(site);
}

static Object *place_for(LocalSite *site, const Frame *frame)
{
    Object *place = g_hash_table_lookup(site->places, frame);
    if (place)
        return place;
    place = (Object *)(local_objects + used + sizeof *local_object_visit(place));
    used += sizeof *local_object_visit(place) + site->class->instance_size;
    if (used > LOCAL_OBJECTS_SIZE)
        machine_fail("too many objects are off the heap; use -XX:-DoEscapeAnalysis");
    g_hash_table_insert(site->places, (void *)frame, place);
    return place;
}

/* Its id names its allocation site and frame, since compiled code does not count such objects. */
Object *local_object_new(LocalSite *site, const Frame *frame)
{
    if (site->last_frame != frame) {
        site->last_frame = frame;
        site->last_place = place_for(site, frame);
    }
    uint64_t depth = (machine.thread->stack_end - frame) % (1 << DEPTH_BITS);
    uint64_t thread = machine.thread->id % (1 << THREAD_BITS);
    uint64_t serial = ((uint64_t)site->number << THREAD_BITS | thread) << DEPTH_BITS | depth;
    Object *object = memset(site->last_place, 0, site->class->instance_size);
    object->mark = mark_of_new_object(FIRST_LOCAL_SERIAL | serial);
    object->class_id = site->class->id;
    return object;
}
