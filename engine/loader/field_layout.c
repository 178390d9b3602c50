/* Where the fields of an instance lie, by HotSpot 17's rules. Inherited fields stay where they are.
 * The class's own primitives follow, the largest first, and then its references. Each is aligned to
 * its size, and goes into the smallest gap that holds it, or else at the end:
 *
 *     class A { long a; }               | header 12 | gap 4 | a 8 |
 *     class B extends A { byte b; }     | header 12 | b | 3 | a 8 |
 *
 * A field marked @Contended is kept off its neighbours' cache lines by padding. */
#include "engine/loader/internal.h"

#include "engine/model/flags.h"

enum {
    CONTENDED_PADDING = 128
};

/* Fields that the VM adds to the library's classes. They hold ids, never host addresses. */
static const struct {
    const char *owner, *name, *descriptor;
    uint16_t since; /* a class file's version */
} added_fields[] = {
    {"java/lang/Class", "vm_class", "I", 0},
    {"java/lang/Class", "vm_kept", "Ljava/lang/Object;", 0},
    {"java/lang/Class", "vm_protection_domain", "Ljava/lang/Object;", 0},
    {"java/lang/Class", "vm_signers", "Ljava/lang/Object;", 0},
    {"java/lang/ClassLoader", "vm_loader", "I", 0},
    {"java/lang/ClassLoader", "vm_classes", "Ljava/lang/Object;", 0},
    {"java/lang/Module", "vm_module", "I", 0},
    {"java/lang/Thread", "vm_scoped_values", "Ljava/lang/Object;", JAVA_17 + 1},
    {"java/lang/invoke/MemberName", "vm_method", "I", 0},
    {"java/lang/invoke/MemberName", "vm_index", "J", 0},
    {"java/lang/invoke/ResolvedMethodName", "vm_method", "I", 0},
};

static bool restricts_contended;

void field_layout_init(void)
{
    restricts_contended = flag_is_on(FLAG_RestrictContended);
}

static void add_field(Class *class, Symbol name, Symbol descriptor, const FieldInfo *info)
{
    class->fields[class->field_count++] = (Field){
        .owner = class,
        .name = name,
        .descriptor = descriptor,
        .info = info,
        .access = info ? info->access : ACC_PRIVATE,
        .kind = kind_is_reference(*descriptor) ? 'L' : *descriptor,
    };
}

static void list_fields(Class *class)
{
    const ClassFile *file = class->file;
    class->fields = g_new(Field, file->field_count);
    for (int i = 0; i < file->field_count; i++)
        add_field(class, file->fields[i].name, file->fields[i].descriptor, &file->fields[i]);

    for (size_t i = 0; i < G_N_ELEMENTS(added_fields); i++) {
        if (strcmp(added_fields[i].owner, class->name) == 0 &&
            file->major >= added_fields[i].since) {
            class->fields = g_renew(Field, class->fields, class->field_count + 1);
            add_field(class, symbol_of(added_fields[i].name), symbol_of(added_fields[i].descriptor),
                      NULL);
        }
    }
}

typedef struct {
    uint32_t start, end;
} Range;

typedef struct {
    GArray *gaps; /* of Range, by offset */
    uint32_t end; /* of all that has been placed */
    bool fills_gaps;
} Layout;

static uint32_t aligned(uint32_t offset, uint32_t size)
{
    return (offset + size - 1) & ~(size - 1);
}

static void add_gap(Layout *layout, guint index, Range gap)
{
    if (gap.start < gap.end)
        g_array_insert_val(layout->gaps, index, gap);
}

static void append(Layout *layout, Range taken)
{
    add_gap(layout, layout->gaps->len, (Range){layout->end, taken.start});
    layout->end = taken.end;
}

/* Returns the offset. Of two gaps of one size, the later is taken. */
static uint32_t place(Layout *layout, uint32_t size)
{
    Range best = {0, UINT32_MAX};
    guint index = 0;
    for (guint i = 0; layout->fills_gaps && i < layout->gaps->len; i++) {
        Range gap = g_array_index(layout->gaps, Range, i);
        if (aligned(gap.start, size) + size <= gap.end &&
            gap.end - gap.start <= best.end - best.start) {
            best = gap;
            index = i;
        }
    }
    uint32_t offset = aligned(best.start ?: layout->end, size);
    if (best.start) {
        g_array_remove_index(layout->gaps, index);
        add_gap(layout, index, (Range){offset + size, best.end});
        add_gap(layout, index, (Range){best.start, offset});
    } else {
        append(layout, (Range){offset, offset + size});
    }
    return offset;
}

static void pad(Layout *layout)
{
    layout->end += CONTENDED_PADDING;
    layout->fills_gaps = false;
}

static int by_start(const void *a, const void *b)
{
    return (int)((const Range *)a)->start - (int)((const Range *)b)->start;
}

static void inherit_fields(Layout *layout, const Class *super)
{
    g_autoptr(GArray) taken = g_array_new(false, false, sizeof(Range));
    for (const Class *each = super; each; each = each->super)
        for (const Field *field = each->fields; field < each->fields + each->field_count; field++)
            if (field->offset)
                g_array_append_vals(
                    taken, &(Range){field->offset, field->offset + stored_size(field->kind)}, 1);
    g_array_sort(taken, by_start);
    for (guint i = 0; i < taken->len; i++)
        append(layout, g_array_index(taken, Range, i));
    if (super && super->has_contended) {
        pad(layout);
        layout->fills_gaps = taken->len == 0;
    }
}

/* The group that @Contended names, which may be ""; or NULL without that annotation. */
static Symbol contended_group(const Class *class, Span attributes)
{
    if (restricts_contended && class->loader->kind > LOADER_PLATFORM)
        return NULL;
    return attribute_annotation_text(class->file, attributes,
                                     SYMBOL("Ljdk/internal/vm/annotation/Contended;"));
}

static void place_group(Layout *layout, Field *fields, const Symbol *groups, uint32_t count,
                        Symbol group)
{
    static const char *const order[] = {"JD", "IF", "SC", "BZ", "L"};
    for (size_t rank = 0; rank < G_N_ELEMENTS(order); rank++)
        for (uint32_t i = 0; i < count; i++)
            if (groups[i] == group && !(fields[i].access & ACC_STATIC) &&
                strchr(order[rank], fields[i].kind))
                fields[i].offset = place(layout, stored_size(fields[i].kind));
}

static void place_fields(Layout *layout, Class *class)
{
    uint32_t count = class->field_count;
    g_autofree Symbol *groups = g_new0(Symbol, count);
    bool is_padded = contended_group(class, class->file->attributes) != NULL;
    class->has_contended = is_padded || (class->super && class->super->has_contended);
    for (uint32_t i = 0; i < class->file->field_count; i++) {
        groups[i] = contended_group(class, class->fields[i].info->attributes);
        class->has_contended |= groups[i] != NULL;
    }

    if (is_padded)
        pad(layout);
    place_group(layout, class->fields, groups, count, NULL);
    for (uint32_t i = 0; i < count; i++) {
        if (class->fields[i].offset || (class->fields[i].access & ACC_STATIC))
            continue;
        pad(layout);
        is_padded = true;
        /* A field that names no group is a group by itself. */
        place_group(layout, class->fields + i, groups + i, *groups[i] ? count - i : 1, groups[i]);
    }
    if (is_padded)
        pad(layout);
}

static bool is_traced(const Field *field)
{
    return field->kind == 'L' && !(field->access & ACC_STATIC) &&
           !(field->name == SYMBOL("referent") &&
             field->owner->name == SYMBOL("java/lang/ref/Reference"));
}

static void list_references(Class *class)
{
    const Class *super = class->super;
    uint32_t inherited = super ? super->reference_count : 0;
    class->reference_offsets = g_new(uint32_t, inherited + class->field_count);
    for (uint32_t i = 0; i < inherited; i++)
        class->reference_offsets[class->reference_count++] = super->reference_offsets[i];
    for (uint32_t i = 0; i < class->field_count; i++)
        if (is_traced(&class->fields[i]))
            class->reference_offsets[class->reference_count++] = class->fields[i].offset;
}

void class_lay_out_fields(Class *class)
{
    list_fields(class);
    g_autoptr(GArray) gaps = g_array_new(false, false, sizeof(Range));
    Layout layout = {gaps, OBJECT_HEADER_SIZE, .fills_gaps = true};
    inherit_fields(&layout, class->super);
    place_fields(&layout, class);
    class->instance_size = aligned(layout.end, 8);
    list_references(class);
}
