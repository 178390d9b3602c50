#include "engine/inspect/class_cursor.h"

#include "engine/loader/metaspace.h"

bool class_cursor_restarts(ClassCursor *cursor)
{
    uint64_t unloaded = metaspace_class_totals().unloaded;
    if (cursor->is_valid && cursor->unloaded == unloaded)
        return false;
    *cursor = (ClassCursor){.unloaded = unloaded, .is_valid = true};
    return true;
}

Class *class_cursor_next(ClassCursor *cursor)
{
    Class *class = class_after(cursor->id);
    while (class && ++cursor->id < class->id)
        cursor->is_valid &= !class_table[cursor->id];
    return class;
}
