/* A node as a line of text: "i7 = add i5, 1". A value's letter is its kind. */
#include "engine/classfile/descriptor.h"
#include "engine/classfile/opcodes.h"
#include "engine/jit/ir/ir.h"

static void append_value(GString *text, const Node *node)
{
    if (!node_is_constant(node))
        g_string_append_printf(text, "%c%u",
                               node->kind == 'L'   ? 'a'
                               : node->kind == 'J' ? 'l'
                                                   : g_ascii_tolower(node->kind),
                               node->id);
    else if (node->label)
        g_string_append(text, node->label);
    else if (kind_is_floating(node->kind))
        g_string_append_printf(text, "%g", node->kind == 'F' ? node->value.f : node->value.d);
    else if (node->kind == 'L' || node->kind == 'P')
        g_string_append(text, node->pointer ? "object" : "null");
    else
        g_string_append_printf(text, "%" G_GINT64_FORMAT, constant_integer(node));
}

static void append_inputs(GString *text, const Node *node, const char *separator)
{
    for (uint32_t i = 0; i < node->input_count; i++) {
        g_string_append(text, i ? separator : " ");
        append_value(text, node->inputs[i]);
    }
}

static void append_cell(GString *text, const Node *node, uint32_t base)
{
    g_string_append_c(text, ' ');
    append_value(text, node->inputs[base]);
    if (node->input_count > base + 1) {
        g_string_append_c(text, '[');
        append_value(text, node->inputs[base + 1]);
        g_string_append_c(text, ']');
    } else if (node->label) {
        g_string_append_printf(text, ".%s", node->label);
    }
}

char *node_to_text(const Node *node)
{
    static const char *const conditions[] = {
        " == ", " != ", " < ", " >= ", " > ", " <= ", " in 0..", " not in 0.."};
    GString *text = g_string_new(NULL);
    if (node->kind) {
        append_value(text, node);
        g_string_append(text, " = ");
    }
    bool is_opcode = node->operation == IR_CONVERT || node->operation == IR_COMPARE;
    g_string_append(text, is_opcode ? opcode_info[node->number].name
                                    : operation_info[node->operation].name);
    switch (node->operation) {
    case IR_SLOT:
        g_string_append_printf(text, " %d", (int)node->number);
        break;
    case IR_LOAD:
    case IR_LOAD_COLOURED:
        append_cell(text, node, 0);
        break;
    case IR_STORE:
        append_cell(text, node, 1);
        g_string_append(text, " = ");
        append_value(text, node->inputs[0]);
        break;
    case IR_IF:
    case IR_GUARD:
        append_inputs(text, node, conditions[node->condition]);
        break;
    default:
        if (node->label)
            g_string_append_printf(text, " %s", node->label);
        append_inputs(text, node, ", ");
    }
    if (node->operation == IR_GOTO)
        g_string_append_printf(text, " B%u", node->block->successors[0]->id);
    if (node->operation == IR_IF)
        g_string_append_printf(text, " ? B%u : B%u", node->block->successors[0]->id,
                               node->block->successors[1]->id);
    g_string_append(text, node->is_compressed  ? " (compressed)"
                          : node->is_fused     ? " (fused)"
                          : node->has_table    ? " (table)"
                          : node->only_chooses ? " (cmov)"
                                               : "");
    return g_string_free(text, false);
}
