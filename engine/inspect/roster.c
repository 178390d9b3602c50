#include "engine/inspect/roster.h"

static GHashTable *rosters; /* by loader */

static Roster *find_or_add(const Loader *loader)
{
    Roster *roster = g_hash_table_lookup(rosters, loader);
    if (!roster) {
        roster = g_new0(Roster, 1);
        g_hash_table_insert(rosters, (void *)loader, roster);
    }
    return roster;
}

static void enrol(Roster *roster, Class *class)
{
    if (!class->is_user)
        roster->library_count++;
    else if (roster->own_count++ < ROSTER_NAMED)
        roster->own[roster->own_count - 1] = class;
}

static void enrol_all(void)
{
    rosters = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Roster *all = find_or_add(NULL), *its_loaders = NULL;
    const Loader *loader = NULL;
    FOR_EACH_CLASS(class) {
        if (!class->file)
            continue;
        if (!its_loaders || class->loader != loader)
            its_loaders = find_or_add(loader = class->loader);
        enrol(its_loaders, class);
        enrol(all, class);
    }
}

const Roster *roster_of(const Loader *loader)
{
    if (!rosters)
        enrol_all();
    return find_or_add(loader);
}

void roster_forget(void)
{
    g_clear_pointer(&rosters, g_hash_table_unref);
}
