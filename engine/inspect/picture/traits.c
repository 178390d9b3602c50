#include "engine/inspect/picture/traits.h"

#include "engine/heap/heap.h"
#include "engine/inspect/objects.h"
#include "engine/inspect/picture/class_names.h"
#include "engine/loader/loading.h"
#include "engine/model/text.h"

static GHashTable *known; /* class -> traits */

static bool is_one_of(const char *name, const char *const *names)
{
    return g_strv_contains(names, name);
}

#define IS_ONE_OF(name, ...) is_one_of(name, (const char *const[]){__VA_ARGS__, NULL})

/* Links */

/* All sorts of classes extend these, so they do not make objects alike. */
static bool is_general(const Class *class)
{
    return !class->super || (class_is_interface(class) && !class->is_user) ||
           class->name == SYMBOL("java/lang/Record") || class->name == SYMBOL("java/lang/Enum");
}

/* Reads one type of a descriptor or a generic signature (JVMS 4.7.9.1), which nobody has checked.
 * Gives the first supertype of `class` that it names, itself or as a type argument. */
static const Class *read_kin(const char **text, const Class *class, int depth)
{
    enum {
        DEEPEST_ARGUMENT = 8
    };
    *text += strspn(*text, "[+-");
    char kind = **text;
    *text += kind != '\0';
    if (kind != 'L' && kind != 'T')
        return NULL;
    const Class *kin = NULL;
    g_autoptr(GString) name = g_string_new(NULL);
    while (**text && **text != ';') {
        char letter = *(*text)++;
        while (letter == '<' && depth < DEEPEST_ARGUMENT && **text && **text != '>') {
            const Class *argument = read_kin(text, class, depth + 1);
            kin = kin ?: argument;
        }
        if (letter != '<' && letter != '>')
            g_string_append_c(name, letter == '.' ? '$' : letter);
    }
    *text += **text != '\0';
    const Class *named = kind == 'L' ? inspect_supertype(class, name->str) : NULL;
    if (named && !is_general(named))
        return named;
    return g_str_has_prefix(name->str, "java/util/") ? kin : NULL;
}

/* The supertype of `class` that a field is declared to hold, alone or many, or NULL. */
static const Class *linked_type(const Field *field, const Class *class)
{
    const ClassFile *file = field->owner->file;
    if (field->kind != 'L' || field->access & ACC_SYNTHETIC)
        return NULL;
    const char *text = field->descriptor;
    const Class *kin = read_kin(&text, class, 0);
    Span signature = attribute_find(file, field->info->attributes, SYMBOL("Signature"));
    if (kin || signature.length != 2 ||
        constant_tag(file, read_u2(signature.bytes)) != CONSTANT_UTF8)
        return kin;
    text = file->constants[read_u2(signature.bytes)].text;
    return read_kin(&text, class, 0);
}

static const Class *own_interface(const Class *class)
{
    for (int i = 0; i < class->interface_count; i++)
        if (class->interfaces[i]->is_user)
            return own_interface(class->interfaces[i]) ?: class->interfaces[i];
    return NULL;
}

static const Class *family_of(const Class *class, ShownFieldList fields)
{
    const Class *top = class;
    while (top->super && !is_general(top->super))
        top = top->super;
    FOR_EACH_ITEM(shown, fields) {
        const Class *kin = shown->is_link ? linked_type(shown->field, class) : NULL;
        if (kin && class_is_interface(kin))
            return own_interface(kin) ?: kin;
    }
    /* An interface ranks above a superclass only when it says what that class is linked to. */
    return top == class ? own_interface(class) ?: class : top;
}

/* Colours */

static bool find_red_constant(const Class *class, const Field *colour, int32_t *red)
{
    for (; class; class = class_enclosing(class)) {
        const Field *constant = class_declared_field(class, SYMBOL("RED"), colour->descriptor);
        if (constant && constant->info->constant_value)
            *red = (int32_t) class->file->constants[constant->info->constant_value].bits;
        else if (constant && constant->address)
            *red = value_get(constant->address, constant->kind).i;
        else
            continue;
        return true;
    }
    return false;
}

static bool is_red_or_black(const Field *field)
{
    if (field->descriptor[0] != 'L')
        return false;
    Symbol name = symbol_from_bytes(field->descriptor + 1, strlen(field->descriptor) - 2);
    const Class *type = class_find_loaded(field->owner->loader, name);
    int constants = 0, colours = 0;
    for (uint32_t i = 0; type && i < type->field_count; i++) {
        const Field *constant = &type->fields[i];
        constants += (constant->access & ACC_ENUM) != 0;
        colours += !g_ascii_strcasecmp(constant->name, "red") ||
                   !g_ascii_strcasecmp(constant->name, "black");
    }
    return colours == 2 && constants <= 3; /* deletion may add a double black */
}

static bool gives_colour(const Field *field, bool is_only_flag, int32_t *red)
{
    if (field->kind == 'L')
        return is_red_or_black(field);
    if (field->kind == 'Z' && IS_ONE_OF(field->name, "red", "isRed", "black", "isBlack")) {
        *red = g_str_has_suffix(field->name, "ed");
        return true;
    }
    return strchr("ZBCI", field->kind) &&
           (strstr(field->name, "olo") || (field->kind == 'Z' && is_only_flag)) &&
           find_red_constant(field->owner, field, red);
}

/* Only what has two links can be a tree: a car may be red too. */
static void find_colour(Traits *traits)
{
    int links = 0, flags = 0;
    FOR_EACH_ITEM(shown, traits->unfolded) {
        links += shown->is_link && shown->field->descriptor[0] == 'L';
        flags += shown->field->kind == 'Z';
    }
    FOR_EACH_ITEM(shown, traits->unfolded)
        if (links >= 2 && !traits->colour && gives_colour(shown->field, flags == 1, &traits->red))
            traits->colour = shown->field;
}

NodeColour traits_colour(const Traits *traits, const Object *object)
{
    const Field *field = traits->colour;
    if (!field)
        return NODE_COLOUR_NONE;
    Slot value = value_get(object_at(object, field->offset), field->kind);
    if (field->kind != 'L')
        return value.i == traits->red ? NODE_COLOUR_RED : NODE_COLOUR_BLACK;
    const Object *name = inspect_field(heap_current(value.ref), "name");
    if (!name)
        return NODE_COLOUR_NONE;
    g_autofree char *text = string_to_utf8(name, sizeof "red");
    return g_ascii_strcasecmp(text, "red") ? NODE_COLOUR_BLACK : NODE_COLOUR_RED;
}

/* Fields */

bool names_library_node(const char *name)
{
    name += strspn(name, "[L");
    const char *inner = strrchr(name, '$');
    return inner && g_str_has_prefix(name, "java/util/") &&
           !g_str_has_prefix(name, "java/util/Map$") &&
           (strstr(inner, "Node") || strstr(inner, "$Index") || strstr(inner, "$TreeBin") ||
            IS_ONE_OF(inner, "$Entry", "$Entry;"));
}

static bool is_bookkeeping(const Field *field)
{
    Symbol owner = field->owner->name;
    if (!g_str_has_prefix(owner, "java/util/"))
        return false;
    /* A crowded bucket is a tree as well as a chain, and a linked map's nodes are in two lists. */
    return IS_ONE_OF(field->name, "hash", "keySet", "values", "entrySet", "navigableKeySet",
                     "descendingMap") ||
           (strstr(owner, "HashMap$") &&
            IS_ONE_OF(field->name, "before", "after", "prev", "parent", "left", "right"));
}

/* The library's fields that say what a small holder is about. */
static bool is_meaningful(const Field *field, const Class *class)
{
    Symbol owner = field->owner->name;
    if (class_is_lambda(class) || owner == SYMBOL("java/lang/reflect/Proxy"))
        return true;
    if (inspect_supertype(class, "java/util/Map$Entry"))
        return IS_ONE_OF(field->name, "key", "value", "val", "referent");
    return field->name == SYMBOL("value") &&
           (owner == SYMBOL("java/util/Optional") ||
            owner == SYMBOL("java/util/concurrent/atomic/AtomicReference"));
}

static void add_fields(Traits *traits, const Class *class, const Class *owner)
{
    if (owner->super)
        add_fields(traits, class, owner->super);
    for (const Field *field = owner->fields; field < owner->fields + owner->field_count; field++) {
        if (!field->info || field->access & ACC_STATIC)
            continue;
        ShownField shown = {
            .field = field,
            .name = inspect_field_name(class, field),
            .is_link = linked_type(field, class) != NULL,
            .is_minor = is_bookkeeping(field),
            .is_synthetic = field->access & ACC_SYNTHETIC && !g_str_has_prefix(field->name, "val$"),
        };
        if (class_is_lambda(class))
            shown.name = lambda_captured_name(&traits->lambda, field);
        else if (field->access & ACC_SYNTHETIC && !shown.is_synthetic)
            shown.name += strlen("val$"); /* a variable that a local class has captured */
        else if (owner->name == SYMBOL("java/lang/reflect/Proxy"))
            shown.name = "handler";
        REPLY_ADD(traits->unfolded, shown);
        if (inspect_always_shows(field) || is_meaningful(field, class))
            REPLY_ADD(traits->folded, shown);
    }
}

static Traits *traits_new(const Class *class)
{
    Traits *traits = REPLY_COPY((Traits){.name = class_student_name(class)});
    if (class->element_kind)
        return traits;
    if (class_is_lambda(class))
        traits->lambda = lambda_describe(class);
    add_fields(traits, class, class);
    find_colour(traits);
    const Class *family = family_of(class, traits->unfolded);
    traits->family = family == class ? traits->name : class_student_name(family);
    traits->is_node = names_library_node(class->name);
    traits->is_set = inspect_supertype(class, "java/util/Collection") &&
                     !inspect_supertype(class, "java/util/List") &&
                     !inspect_supertype(class, "java/util/Queue");
    traits->write_value = value_writer_for(class);
    return traits;
}

const Traits *traits_of(const Class *class)
{
    Traits *traits = g_hash_table_lookup(known, class);
    if (!traits) {
        traits = traits_new(class);
        g_hash_table_insert(known, (void *)class, traits);
    }
    return traits;
}

void traits_forget(void)
{
    known = known ?: g_hash_table_new(NULL, NULL);
    g_hash_table_remove_all(known);
}
