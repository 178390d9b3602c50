#include "engine/memory_model/shadow.h"

#include "engine/heap/arrays.h"
#include "engine/memory_model/stale_reads.h"

enum {
    MAX_SHADOW_BYTES = 512 << 20,
    LARGE_SHADOW = 64 << 10, /* calloc() gives these pages that cost nothing until touched */
};

ShadowTable program_shadows;
static ShadowTable system_shadows;
static GPtrArray *all_shadows; /* but those of statics */
static ClassShadow *class_shadows[MAX_CLASSES];
static size_t bytes_used;
static bool is_incomplete;

/* Variables */

static uint32_t count_instance_fields(const Class *class, const Field *before)
{
    uint32_t count = class->super ? count_instance_fields(class->super, NULL) : 0;
    for (uint32_t i = 0; i < class->field_count && &class->fields[i] != before; i++)
        count += !(class->fields[i].access & ACC_STATIC);
    return count;
}

uint32_t field_cell_index(const Field *field)
{
    return field->access & ACC_STATIC ? (uint32_t)(field - field->owner->fields)
                                      : count_instance_fields(field->owner, field);
}

static bool field_holds(const Field *field, const void *start, const void *address)
{
    return (size_t)((const char *)address - (const char *)start) < (size_t)stored_size(field->kind);
}

bool variable_at(Object *holder, const void *address, Variable *variable)
{
    const Class *class = object_class(holder);
    *variable = (Variable){.holder = holder};
    if (class->element_kind) {
        size_t index =
            (size_t)((const char *)address - ELEMENTS(char, holder)) >> class->element_shift;
        variable->index = index;
        return index < (size_t)holder->length;
    }
    uint32_t index = class_shadow(class)->instance_cells;
    for (const Class *owner = class; owner; owner = owner->super) {
        for (uint32_t i = owner->field_count; i-- > 0;) {
            const Field *field = &owner->fields[i];
            index -= !(field->access & ACC_STATIC);
            if (!(field->access & ACC_STATIC) &&
                field_holds(field, object_at(holder, field->offset), address)) {
                *variable = (Variable){holder, field, index};
                return true;
            }
        }
    }
    const Class *owner = class->name == SYMBOL("java/lang/Class") ? mirror_class(holder) : NULL;
    for (uint32_t i = 0; owner && i < owner->field_count; i++) {
        const Field *field = &owner->fields[i];
        if ((field->access & ACC_STATIC) && field_holds(field, field->address, address)) {
            *variable = (Variable){holder, field, i};
            return true;
        }
    }
    return false;
}

void *variable_address(const Variable *variable)
{
    if (!variable->field)
        return array_element(variable->holder, (int32_t)variable->index);
    return variable_is_static(variable) ? variable->field->address
                                        : object_at(variable->holder, variable->field->offset);
}

/* Without the package, and without the classes around it unless it is anonymous. */
static const char *simple_name(const Class *class)
{
    const char *slash = strrchr(class->name, '/');
    const char *name = slash && !class->is_hidden ? slash + 1 : class->name;
    const char *dollar = strrchr(name, '$');
    return dollar && dollar[1] && !g_ascii_isdigit(dollar[1]) ? dollar + 1 : name;
}

char *variable_name(const Variable *variable)
{
    if (variable->field)
        return g_strconcat(simple_name(variable->field->owner), ".", variable->field->name, NULL);
    const Class *element = object_class(variable->holder)->component;
    int dimensions = 0;
    for (; element->component; element = element->component)
        dimensions++;
    GString *name = g_string_new(simple_name(element));
    g_string_append_printf(name, "[%u]", variable->index);
    while (dimensions-- > 0)
        g_string_append(name, "[]");
    return g_string_free(name, false);
}

/* Shadows */

static size_t shadow_size(uint32_t cell_count)
{
    return sizeof(Shadow) + cell_count * sizeof(ShadowCell);
}

static Shadow *shadow_new(Object *object, uint32_t cell_count)
{
    size_t size = shadow_size(cell_count);
    Shadow *shadow = size < LARGE_SHADOW ? g_malloc(size) : g_malloc0(size);
    *shadow = (Shadow){.object = object, .id = object_id(object), .cell_count = cell_count};
    for (uint32_t i = 0; size < LARGE_SHADOW && i < cell_count; i++)
        shadow->cells[i] = (ShadowCell){0};
    bytes_used += size;
    return shadow;
}

static void shadow_free(Shadow *shadow)
{
    for (CellDetail *detail = shadow->details, *next; detail; detail = next) {
        next = detail->next;
        stale_reads_forget(detail);
        g_free(detail->released);
        g_free(detail->other_readers);
        g_free(detail);
    }
    bytes_used -= shadow_size(shadow->cell_count);
    g_free(shadow->monitor);
    g_free(shadow);
}

ClassShadow *class_shadow(const Class *class)
{
    ClassShadow **shadow = &class_shadows[class->id];
    if (G_UNLIKELY(!*shadow)) {
        *shadow = g_new0(ClassShadow, 1);
        (*shadow)->statics = shadow_new(class->mirror, class->field_count);
        (*shadow)->instance_cells = count_instance_fields(class, NULL);
    }
    return *shadow;
}

static ShadowTable *table_for(int64_t id)
{
    return id < 0 ? &system_shadows : &program_shadows;
}

/* With NULL, removes the shadow. */
static void table_set(int64_t id, Shadow *shadow)
{
    ShadowTable *table = table_for(id);
    size_t serial = ABS(id), number = serial >> SHADOW_PAGE_BITS;
    if (number >= table->page_count) {
        size_t count = 2 * number + 1;
        table->pages = g_renew(ShadowPage *, table->pages, count);
        memset(table->pages + table->page_count, 0, (count - table->page_count) * sizeof(void *));
        table->page_count = count;
    }
    ShadowPage **page = &table->pages[number];
    if (!*page)
        *page = g_new0(ShadowPage, 1);
    (*page)->shadows[serial % (1 << SHADOW_PAGE_BITS)] = shadow;
    if (shadow)
        (*page)->count++;
    else if (--(*page)->count == 0)
        g_clear_pointer(page, g_free);
}

Shadow *shadow_find(const Object *object)
{
    int64_t id = object_id(object);
    return shadow_table_get(table_for(id), ABS(id));
}

Shadow *shadow_make(Object *object, bool is_vital)
{
    Shadow *shadow = shadow_find(object);
    if (shadow)
        return shadow;
    const Class *class = object_class(object);
    uint32_t cell_count =
        class->element_kind ? (uint32_t)object->length : class_shadow(class)->instance_cells;
    if (!is_vital && bytes_used + shadow_size(cell_count) > MAX_SHADOW_BYTES) {
        is_incomplete = true;
        return NULL;
    }
    shadow = shadow_new(object, cell_count);
    table_set(shadow->id, shadow);
    if (!all_shadows)
        all_shadows = g_ptr_array_new();
    g_ptr_array_add(all_shadows, shadow);
    return shadow;
}

CellDetail *cell_detail(Shadow *shadow, ShadowCell *cell)
{
    if (!cell->detail) {
        cell->detail = g_new(CellDetail, 1);
        *cell->detail = (CellDetail){.next = shadow->details};
        shadow->details = cell->detail;
    }
    return cell->detail;
}

bool shadows_are_incomplete(void)
{
    return is_incomplete;
}

void shadows_sweep(Survivor survivor, void *data)
{
    if (!all_shadows)
        return;
    guint kept = 0;
    for (guint i = 0; i < all_shadows->len; i++) {
        Shadow *shadow = all_shadows->pdata[i];
        if ((shadow->object = survivor(shadow->object, data))) {
            all_shadows->pdata[kept++] = shadow;
        } else {
            table_set(shadow->id, NULL);
            shadow_free(shadow);
        }
    }
    g_ptr_array_set_size(all_shadows, (int)kept);
}
