/* Puts a method's basic blocks in an order in which each comes after those that lead to it, apart
 * from the branches that close a loop. */
#include "engine/jit/parser/parser.h"

typedef struct {
    Graph *graph;
    Activation *frame;
    GPtrArray *finished;
} Search;

static bool ends_region(const Profile *profile, const Instruction *instruction)
{
    return profile->blocks[instruction->next] != COVERAGE_NO_BLOCK ||
           !(opcode_info[instruction->opcode].flags & OPCODE_CONTINUES);
}

static void visit(Search *search, uint32_t pc)
{
    Activation *frame = search->frame;
    Region *region = frame->regions[pc];
    if (region) {
        region->is_header |= !region->is_seen;
        return;
    }
    region = frame->regions[pc] = GRAPH_NEW(search->graph, Region, 1);
    region->pc = pc;

    const Profile *profile = frame->method->profile;
    const uint8_t *code = frame->method->info->code;
    if (!profile->speculates || profile->blocks[pc] != COVERAGE_UNREACHED ||
        pc == frame->first_loop) {
        Instruction last = instruction_decode(code, pc);
        while (!ends_region(profile, &last))
            last = instruction_decode(code, last.next);
        /* What is visited last comes first, which keeps the order of the source. */
        for (int i = instruction_target_count(&last); i-- > 0;) {
            uint32_t target = instruction_target(code, &last, i);
            if (target <= last.pc && target < frame->first_loop)
                continue;
            visit(search, target);
            if (target <= last.pc)
                frame->regions[target]->last_round =
                    MAX(frame->regions[target]->last_round, last.pc);
        }
        if ((opcode_info[last.opcode].flags & OPCODE_CONTINUES) && last.general != OP_JSR)
            visit(search, last.next);
    }
    region->is_seen = true;
    g_ptr_array_add(search->finished, region);
}

static void note_stores(Activation *frame, const Region *region)
{
    const uint8_t *code = frame->method->info->code;
    for (Instruction each = instruction_decode(code, region->pc);;
         each = instruction_decode(code, each.next)) {
        if (opcode_info[each.opcode].family == FAMILY_STORE || each.opcode == OP_IINC)
            frame->last_stores[each.index] = region->order;
        if (ends_region(frame->method->profile, &each))
            return;
    }
}

void find_regions(Graph *graph, Activation *frame, uint32_t start)
{
    const MethodInfo *info = frame->method->info;
    g_autoptr(GPtrArray) finished = g_ptr_array_new();
    frame->regions = GRAPH_NEW(graph, Region *, info->code_length);
    visit(&(Search){graph, frame, finished}, start);

    frame->region_count = finished->len;
    frame->order = GRAPH_NEW(graph, Region *, finished->len);
    frame->last_stores = GRAPH_NEW(graph, uint32_t, info->max_locals);
    bool is_after_header = false;
    for (uint32_t i = 0; i < finished->len; i++) {
        Region *region = frame->order[i] = finished->pdata[finished->len - 1 - i];
        region->order = i + 1;
        is_after_header |= region->is_header;
        if (is_after_header)
            note_stores(frame, region);
    }
}

bool is_in_loop(const Activation *frame)
{
    for (uint32_t i = 0; i < frame->region->order; i++)
        if (frame->order[i]->pc <= frame->now.pc && frame->now.pc < frame->order[i]->last_round)
            return true;
    return frame->is_called_in_loop;
}
