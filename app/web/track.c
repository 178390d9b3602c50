#include "app/web/track.h"

#include "app/program/json_text.h"
#include "ui/scene/motion.h"

#include <math.h>

struct Track {
    ElementTable *table;
    GString *scenes;
    Scene *earlier;
    GHashTable *places; /* of the earlier scene's elements: number to index */
};

Track *track_new(ElementTable *table)
{
    Track track = {table, g_string_new(NULL), NULL, g_hash_table_new(NULL, NULL)};
    return g_memdup2(&track, sizeof track);
}

void track_free(Track *track)
{
    g_string_free(track->scenes, TRUE);
    g_clear_pointer(&track->earlier, scene_free);
    g_hash_table_unref(track->places);
    g_free(track);
}

static void add_rect(GString *json, const char *key, Rect rect)
{
    const double numbers[] = {rect.x, rect.y, rect.width, rect.height};
    json_add_raw(json, key, "[");
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        json_add_int(json, NULL, llround(numbers[i]));
    g_string_append_c(json, ']');
}

/* Where the earlier scene has this element, or -1. */
static int earlier_place(const Track *track, const GArray *elements, guint index)
{
    gpointer place, number = GUINT_TO_POINTER(g_array_index(elements, guint, index));
    return g_hash_table_lookup_extended(track->places, number, NULL, &place)
               ? GPOINTER_TO_INT(place)
               : -1;
}

static void add_difference(Track *track, const GArray *elements)
{
    GString *json = track->scenes;
    json_add_raw(json, "changes", "[");
    for (guint i = 0; i < elements->len;) {
        int start = earlier_place(track, elements, i), length = 1;
        while (start >= 0 && i + length < elements->len &&
               earlier_place(track, elements, i + length) == start + length)
            length++;
        if (length > 1) {
            json_add_int(json, NULL, -length);
            json_add_int(json, NULL, start);
        } else {
            json_add_int(json, NULL, g_array_index(elements, guint, i));
        }
        i += length;
    }
    g_string_append_c(json, ']');
    g_hash_table_remove_all(track->places);
    for (guint i = 0; i < elements->len; i++)
        g_hash_table_insert(track->places, GUINT_TO_POINTER(g_array_index(elements, guint, i)),
                            GUINT_TO_POINTER(i));
}

typedef struct {
    ElementTable *table;
    GArray *elements;
} Flying;

/* The shapes of a flight are the only ones without an id. */
static void collect_flying(const Shape *shape, const Paint *paint, gpointer data)
{
    const Flying *flying = data;
    if (!shape->id)
        element_table_add_shape(flying->table, shape, flying->elements);
}

static void add_flights(const Track *track, const Scene *scene, const char *key, double progress)
{
    g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(guint));
    animation_frame_visit(
        &(AnimationFrame){.earlier = track->earlier, .scene = scene, .progress = progress},
        collect_flying, &(Flying){track->table, elements});
    json_add_raw(track->scenes, key, "[");
    for (guint i = 0; i < elements->len; i++)
        json_add_int(track->scenes, NULL, g_array_index(elements, guint, i));
    g_string_append_c(track->scenes, ']');
}

void track_add(Track *track, Scene *scene, Rect frame, const char *focus)
{
    g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(guint));
    element_table_add_scene(track->table, scene, elements);
    json_add_raw(track->scenes, NULL, "{");
    add_rect(track->scenes, "frame", frame);
    if (scene_find(scene, focus))
        add_rect(track->scenes, "focus", shape_scene_rect(scene_find(scene, focus)));
    add_difference(track, elements);
    if (track->earlier && scene->flights->len > 0) {
        add_flights(track, scene, "flyFrom", 0);
        add_flights(track, scene, "flyTo", nextafter(1, 0));
    }
    g_string_append_c(track->scenes, '}');
    g_clear_pointer(&track->earlier, scene_free);
    track->earlier = scene;
}

void track_write(const Track *track, GString *json, const char *key)
{
    json_add_list(json, key, track->scenes);
}
