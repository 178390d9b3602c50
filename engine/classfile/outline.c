#include "engine/classfile/outline.h"

#include "engine/classfile/descriptor.h"
#include "engine/classfile/disassembly.h"
#include "engine/classfile/instruction.h"
#include "engine/classfile/stack_map.h"

typedef struct {
    const ClassFile *file;
    GArray *rows;
    Span rest; /* of the file, or of the attribute in hand */
    int depth;
} Outliner;

/* The layout of each attribute, as names of its items. A word is two bytes, and with '#' a
 * constant. A leading '*' is a count, after which the words repeat. */
static const struct {
    const char *attribute, *words;
} layouts[] = {
    {"ConstantValue", "#constantvalue_index"},
    {"EnclosingMethod", "#class_index #method_index"},
    {"Exceptions", "*#exception"},
    {"InnerClasses", "*#inner #outer #name flags"},
    {"LineNumberTable", "*start_pc line"},
    {"LocalVariableTable", "*start_pc length #name #descriptor slot"},
    {"LocalVariableTypeTable", "*start_pc length #name #signature slot"},
    {"NestHost", "#host_class_index"},
    {"NestMembers", "*#class"},
    {"PermittedSubclasses", "*#class"},
    {"Signature", "#signature_index"},
    {"SourceFile", "#sourcefile_index"},
};

static OutlineRow *row_at(const Outliner *outliner, guint index)
{
    return &g_array_index(outliner->rows, OutlineRow, index);
}

/* Adds a row for the next `length` bytes. Takes ownership of both texts. */
static OutlineRow *add(Outliner *outliner, uint32_t length, char *name, char *value)
{
    OutlineRow row = {.depth = outliner->depth,
                      .offset = outliner->rest.bytes - outliner->file->bytes,
                      .length = MIN(length, outliner->rest.length)};
    row.name = name;
    row.value = value ? value : g_strdup("");
    outliner->rest.bytes += row.length;
    outliner->rest.length -= row.length;
    g_array_append_val(outliner->rows, row);
    return row_at(outliner, outliner->rows->len - 1);
}

static guint open_group(Outliner *outliner, char *name, char *value)
{
    add(outliner, 0, name, value);
    outliner->depth++;
    return outliner->rows->len - 1;
}

static void close_group(Outliner *outliner, guint group)
{
    OutlineRow *row = row_at(outliner, group);
    row->length = outliner->rest.bytes - outliner->file->bytes - row->offset;
    outliner->depth--;
}

static uint16_t peek(const Outliner *outliner)
{
    Span rest = outliner->rest;
    return span_take(&rest, 2);
}

static uint16_t add_number(Outliner *outliner, const char *name)
{
    uint16_t value = peek(outliner);
    add(outliner, 2, g_strdup(name), g_strdup_printf("%u", value));
    return value;
}

static void add_constant(Outliner *outliner, const char *name)
{
    uint16_t index = peek(outliner);
    g_autofree char *text = constant_text(outliner->file, index);
    add(outliner, 2, g_strdup(name), g_strchomp(g_strdup_printf("#%u %s", index, text)))->constant =
        index;
}

static void add_access(Outliner *outliner, AccessOwner owner)
{
    add(outliner, 2, g_strdup("access_flags"), access_text(peek(outliner), owner));
}

/* A group that starts with a count of its entries, which it returns. */
static uint16_t open_list(Outliner *outliner, const char *name, guint *group)
{
    *group = open_group(outliner, g_strdup(name), g_strdup_printf("[%u]", peek(outliner)));
    return add_number(outliner, "count");
}

/* Rows that each hold all of these words. */
static void add_entries(Outliner *outliner, int count, const char *layout)
{
    g_auto(GStrv) words = g_strsplit(layout, " ", -1);
    for (int i = 0; i < count && outliner->rest.length; i++) {
        Span entry = outliner->rest;
        GString *value = g_string_new(NULL);
        for (char **word = words; *word; word++) {
            uint16_t number = span_take(&entry, 2);
            g_autofree char *text = **word == '#' && number ? constant_text(outliner->file, number)
                                                            : g_strdup_printf("%u", number);
            g_string_append_printf(value, "%s%s %s", word == words ? "" : ", ",
                                   *word + (**word == '#'), text);
        }
        add(outliner, 2 * g_strv_length(words), g_strdup_printf("[%d]", i),
            g_string_free(value, FALSE));
    }
}

static void add_by_layout(Outliner *outliner, const char *layout)
{
    if (layout[0] == '*') {
        add_entries(outliner, add_number(outliner, "count"), layout + 1);
        return;
    }
    g_auto(GStrv) words = g_strsplit(layout, " ", -1);
    for (char **word = words; *word; word++)
        add_constant(outliner, *word + 1);
}

static void add_pool_entry(Outliner *outliner, uint16_t index)
{
    const Constant *constant = &outliner->file->constants[index];
    g_autofree char *text = constant_text(outliner->file, index);
    g_autofree char *indices = NULL;
    uint32_t length = 5;
    uint16_t refers = constant->second;
    if (constant->tag == CONSTANT_UTF8) {
        length = 3 + read_u2(outliner->rest.bytes + 1);
    } else if (constant->tag == CONSTANT_LONG || constant->tag == CONSTANT_DOUBLE) {
        length = 9;
    } else if (constant->tag == CONSTANT_METHOD_HANDLE) {
        length = 4;
        indices = g_strdup_printf("%u, #%u  ", constant->first, constant->second);
    } else if (constant->second) {
        indices = g_strdup_printf("#%u, #%u  ", constant->first, constant->second);
    } else if (constant->first) {
        length = 3;
        refers = constant->first;
        indices = g_strdup_printf("#%u  ", constant->first);
    }
    OutlineRow *row =
        add(outliner, length, g_strdup_printf("#%u %s", index, constant_tag_name(constant->tag)),
            g_strconcat(indices ? indices : "", text, NULL));
    row->constant = refers;
    row->defines = index;
}

static void append_items(GString *text, const ClassFile *file, const char *label,
                         const uint8_t *items, int count)
{
    static const char *const names[] = {
        "top", "int", "float", "double", "long", "null", "uninitializedThis"};
    for (int i = 0; i < count; i++) {
        StackMapItem item = stack_map_item(&items);
        g_autofree char *name = item.tag == ITEM_OBJECT ? constant_text(file, item.operand)
                                : item.tag == ITEM_UNINITIALIZED
                                    ? g_strdup_printf("uninitialized %u", item.operand)
                                    : g_strdup(names[item.tag]);
        g_string_append_printf(text, "%s%s%s", i ? ", " : label, name, i + 1 < count ? "" : "]");
    }
}

static void add_stack_map(Outliner *outliner)
{
    StackMapReader reader = stack_map_open(outliner->rest);
    add_number(outliner, "count");
    while (stack_map_next(&reader)) {
        const StackMapFrame *frame = &reader.frame;
        GString *value = g_string_new(frame->form);
        if (frame->chopped)
            g_string_append_printf(value, " %d", frame->chopped);
        append_items(value, outliner->file, " locals [", frame->locals, frame->local_count);
        append_items(value, outliner->file, " stack [", frame->operands, frame->operand_count);
        add(outliner, reader.rest.bytes - outliner->rest.bytes, g_strdup_printf("@%u", frame->pc),
            g_string_free(value, FALSE));
    }
}

static void add_bootstrap_methods(Outliner *outliner)
{
    add_number(outliner, "count");
    for (int i = 0; i < outliner->file->bootstrap_count; i++) {
        guint group = open_group(outliner, g_strdup_printf("[%d]", i), NULL);
        add_constant(outliner, "bootstrap_method_ref");
        for (int count = add_number(outliner, "count"); count > 0; count--)
            add_constant(outliner, "argument");
        close_group(outliner, group);
    }
}

static void add_instructions(Outliner *outliner, const MethodInfo *method)
{
    guint group = open_group(outliner, g_strdup("code"), NULL);
    for (uint32_t pc = 0; pc < method->code_length;) {
        g_auto(InstructionText) text = instruction_text(outliner->file, method, pc);
        OutlineRow *row =
            add(outliner, text.length, g_strdup_printf("%u: %s", pc, text.mnemonic),
                g_strconcat(text.operands, *text.comment ? "  // " : "", text.comment, NULL));
        if (*text.comment)
            row->constant = instruction_decode(method->code, pc).index;
        pc += text.length;
    }
    close_group(outliner, group);
}

static void add_attributes(Outliner *outliner, Span table, const MethodInfo *method);

static void add_code(Outliner *outliner, const MethodInfo *method)
{
    guint group;
    add_number(outliner, "max_stack");
    add_number(outliner, "max_locals");
    add(outliner, 4, g_strdup("code_length"), g_strdup_printf("%u", method->code_length));
    add_instructions(outliner, method);
    add_entries(outliner, open_list(outliner, "exception_table", &group),
                "start_pc end_pc handler_pc #catch_type");
    close_group(outliner, group);
    add_attributes(outliner, method->code_attributes, NULL);
}

static void add_attribute_body(Outliner *outliner, Symbol name, const MethodInfo *method)
{
    if (method && name == SYMBOL("Code"))
        add_code(outliner, method);
    else if (name == SYMBOL("StackMapTable"))
        add_stack_map(outliner);
    else if (name == SYMBOL("BootstrapMethods"))
        add_bootstrap_methods(outliner);
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++)
        if (strcmp(name, layouts[i].attribute) == 0)
            add_by_layout(outliner, layouts[i].words);
    if (outliner->rest.length)
        add(outliner, outliner->rest.length, g_strdup("info"), NULL);
}

static void add_attributes(Outliner *outliner, Span table, const MethodInfo *method)
{
    guint list;
    open_list(outliner, "attributes", &list);
    for (Attribute each = {0}; attribute_next(outliner->file, table, &each);) {
        guint group = open_group(outliner, symbol_text(each.name), NULL);
        add_constant(outliner, "attribute_name_index");
        add(outliner, 4, g_strdup("attribute_length"), g_strdup_printf("%u", each.body.length));
        uint32_t after = outliner->rest.length - each.body.length;
        outliner->rest = each.body;
        add_attribute_body(outliner, each.name, method);
        outliner->rest.length = after;
        close_group(outliner, group);
    }
    close_group(outliner, list);
}

/* Takes ownership of `declaration`. `method` is NULL for a field. */
static void add_member(Outliner *outliner, char *declaration, Span attributes,
                       const MethodInfo *method)
{
    guint group = open_group(outliner, symbol_text(declaration), NULL);
    g_free(declaration);
    add_access(outliner, method ? ACCESS_OF_METHOD : ACCESS_OF_FIELD);
    add_constant(outliner, "name_index");
    add_constant(outliner, "descriptor_index");
    add_attributes(outliner, attributes, method);
    close_group(outliner, group);
}

static void add_members(Outliner *outliner)
{
    guint group;
    for (int i = 0, count = open_list(outliner, "fields", &group); i < count; i++) {
        const FieldInfo *field = &outliner->file->fields[i];
        g_autofree char *type = descriptor_to_source(field->descriptor);
        add_member(outliner, g_strdup_printf("%s %s", type, field->name), field->attributes, NULL);
    }
    close_group(outliner, group);
    for (int i = 0, count = open_list(outliner, "methods", &group); i < count; i++) {
        const MethodInfo *method = &outliner->file->methods[i];
        add_member(outliner, descriptor_method_to_source(NULL, method->name, method->descriptor),
                   method->attributes, method);
    }
    close_group(outliner, group);
}

static void clear_row(void *data)
{
    OutlineRow *row = data;
    g_free(row->name);
    g_free(row->value);
}

GArray *outline_new(const ClassFile *file)
{
    Outliner outliner = {file, g_array_new(FALSE, FALSE, sizeof(OutlineRow)),
                         (Span){file->bytes, file->length}, 0};
    g_array_set_clear_func(outliner.rows, clear_row);
    add(&outliner, 4, g_strdup("magic"), g_strdup_printf("0x%X", read_u4(file->bytes)));
    add_number(&outliner, "minor_version");
    add(&outliner, 2, g_strdup("major_version"),
        g_strdup_printf("%u (Java %s%d)", file->major, file->major < JAVA_5 ? "1." : "",
                        file->major - JAVA_1 + 1));

    guint group;
    for (int i = 1, count = open_list(&outliner, "constant_pool", &group); i < count; i++)
        if (file->constants[i].tag != CONSTANT_UNUSED)
            add_pool_entry(&outliner, i);
    close_group(&outliner, group);

    add_access(&outliner, ACCESS_OF_CLASS);
    add_constant(&outliner, "this_class");
    add_constant(&outliner, "super_class");
    for (int count = open_list(&outliner, "interfaces", &group); count > 0; count--)
        add_constant(&outliner, "interface");
    close_group(&outliner, group);
    add_members(&outliner);
    add_attributes(&outliner, file->attributes, NULL);
    return outliner.rows;
}

guint outline_row_at(const GArray *outline, uint32_t offset)
{
    guint found = 0;
    for (guint i = 0; i < outline->len; i++) {
        const OutlineRow *row = &g_array_index(outline, OutlineRow, i);
        if (offset >= row->offset && offset < row->offset + row->length)
            found = i;
    }
    return found;
}

char *outline_text(const ClassFile *file)
{
    enum {
        SHOWN_BYTES = 5
    };
    g_autoptr(GArray) outline = outline_new(file);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < outline->len; i++) {
        const OutlineRow *row = &g_array_index(outline, OutlineRow, i);
        uint32_t length = i + 1 < outline->len && row[1].depth > row->depth ? 0 : row->length;
        g_string_append_printf(text, "%06x ", row->offset);
        for (uint32_t k = 0; k < SHOWN_BYTES; k++)
            g_string_append_printf(text, k < length ? " %02x" : "   ",
                                   k < length ? file->bytes[row->offset + k] : 0);
        g_string_append_printf(text, "%-4s%*s%s%s%s\n", length > SHOWN_BYTES ? " .." : "",
                               2 * row->depth, "", row->name, *row->value ? "  " : "", row->value);
    }
    return g_string_free(text, FALSE);
}

ClassFile *classfile_parse_to_show(const uint8_t *bytes, size_t length, const char *name,
                                   GError **error)
{
    ParseOptions options = {
        .name = name, .newest_major = UINT16_MAX, .allow_module = true, .lax_names = true};
    return classfile_parse(bytes, length, &options, error);
}
