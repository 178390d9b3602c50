#include "engine/jit/ir/bytecodes.h"

void bytecodes_add(GArray *ranges, Method *method, uint32_t start, uint32_t end)
{
    BytecodeRange *last =
        ranges->len ? &g_array_index(ranges, BytecodeRange, ranges->len - 1) : NULL;
    if (last && last->method == method && last->end == start)
        last->end = end;
    else
        g_array_append_val(ranges, ((BytecodeRange){method, start, end}));
}

bool bytecodes_contain(const GArray *ranges, const Method *method, uint32_t pc)
{
    for (guint i = 0; i < ranges->len; i++) {
        const BytecodeRange *range = &g_array_index(ranges, BytecodeRange, i);
        if (range->method == method && range->start <= pc && pc < range->end)
            return true;
    }
    return false;
}
