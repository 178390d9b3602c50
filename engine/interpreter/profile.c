#include "engine/interpreter/profile.h"

#include "engine/heap/locals.h"
#include "engine/interpreter/compile_commands.h"
#include "engine/interpreter/upcalls_jit.h"
#include "engine/model/random.h"

enum {
    /* Few methods are inlined from further up the stack than this. */
    RAW_MEMORY_DEPTH = 14,
    RAW_MEMORY_SAMPLING = 16,
    PROFILES_PER_SLAB = 512,
};

Tiers tiers;
ProfileTimers profile_timers = {UINT64_MAX, UINT64_MAX};
uint64_t next_profile_timer = UINT64_MAX;

static void find_blocks(const MethodInfo *info, Profile *profile)
{
    uint8_t *blocks = profile->blocks;
    for (int i = 0; i < info->handler_count; i++)
        blocks[info->handlers[i].handler] = COVERAGE_UNREACHED;
    for (uint32_t pc = 0; pc < info->code_length;) {
        if (opcode_info[info->code[pc]].family != FAMILY_BRANCH) {
            pc = instruction_next(info->code, pc);
            continue;
        }
        Instruction instruction = instruction_decode(info->code, pc);
        pc = instruction.next;
        profile->is_refused |= instruction.general == OP_JSR;
        for (int i = 0; i < instruction_target_count(&instruction); i++)
            blocks[pc] = blocks[instruction_target(info->code, &instruction, i)] =
                COVERAGE_UNREACHED;
    }
    blocks[0] = COVERAGE_REACHED;
}

/* Each page of counters is copied again after each checkpoint, so profiles lie close together. */
static GQueue free_profiles = G_QUEUE_INIT;

static Profile *profile_new(void)
{
    static Profile *next, *end;
    if (free_profiles.head)
        return memset(g_queue_pop_head(&free_profiles), 0, sizeof(Profile));
    if (next == end) {
        next = g_new0(Profile, PROFILES_PER_SLAB);
        end = next + PROFILES_PER_SLAB;
    }
    return next++;
}

Profile *method_profile(Method *method)
{
    if (method->profile)
        return method->profile;
    Profile *profile = profile_new();
    profile->speculates = tiers.speculates;
    profile->blocks = g_malloc0(method->info->code_length + 1);
    find_blocks(method->info, profile);
    profile->is_refused |= method->has_unpaired_monitors || compile_commands_exclude(method);
    return method->profile = profile;
}

void profile_free(Method *method)
{
    Profile *profile = g_steal_pointer(&method->profile);
    if (!profile)
        return;
    for (uint32_t pc = 0; profile->sites && pc < method->info->code_length; pc++) {
        if (profile->sites[pc])
            g_clear_pointer(&profile->sites[pc]->local, local_site_free);
        g_free(profile->sites[pc]);
    }
    g_free(profile->sites);
    g_free(profile->blocks);
    g_queue_push_head(&free_profiles, profile);
}

Site *method_site(Method *method, uint32_t pc)
{
    Profile *profile = method_profile(method);
    if (!profile->sites)
        profile->sites = g_new0(Site *, method->info->code_length);
    if (!profile->sites[pc])
        profile->sites[pc] = g_new0(Site, 1);
    return profile->sites[pc];
}

void profile_note_block(Frame *frame)
{
    Profile *profile = frame->method->profile;
    if (!profile->speculates || profile->blocks[frame->pc] != COVERAGE_UNREACHED)
        return;
    uint64_t age = (profile->invocations + profile->back_edges) / COVERAGE_UNIT;
    profile->blocks[frame->pc] = MIN(COVERAGE_REACHED + age, COVERAGE_LATEST);
    if (profile->compilations)
        jit_uncommon_trap(frame, NULL);
}

void profile_note_receiver(Frame *frame, const Class *receiver)
{
    const Profile *profile = frame->method->profile;
    Site *site = method_site(frame->method, frame->pc);
    if (!profile->speculates || site_expects(site, receiver->id))
        return;
    if (site->receiver_count < MAX_RECEIVERS)
        site->receivers[site->receiver_count] = receiver->id;
    site->receiver_count++;
    if (profile->compilations)
        jit_uncommon_trap(frame, receiver);
}

void profile_note_exception(Frame *frame)
{
    Site *site = method_site(frame->method, frame_pc(frame));
    if (site->has_thrown)
        return;
    site->has_thrown = true;
    if (frame->method->profile->compilations)
        jit_check_failed(frame);
}

void profile_note_raw_memory(void)
{
    /* Only frequent accesses matter, and walking the stack costs more than one does. */
    static uint64_t random;
    if (random_below(&random, RAW_MEMORY_SAMPLING) != 0)
        return;
    bool is_new = false;
    int depth = 0;
    FOR_EACH_FRAME(frame, machine.thread) {
        if (!frame->method->info->code)
            continue;
        if (!frame_is_compiled(frame) || depth++ == RAW_MEMORY_DEPTH)
            break;
        is_new |= !frame->method->profile->uses_raw_memory;
        frame->method->profile->uses_raw_memory = true;
    }
    if (is_new)
        jit_raw_memory_used();
}

void profile_note_private_memory(void)
{
    const Thread *thread = machine.thread;
    const Frame *caller = frame_caller(thread, thread->frame);
    Profile *profile = caller ? caller->method->profile : NULL;
    if (!profile || profile->uses_private_memory)
        return;
    profile->uses_private_memory = true;
    jit_private_memory_used(caller->method);
}

void profile_set_timers(ProfileTimers timers)
{
    profile_timers = timers;
    next_profile_timer = MIN(timers.decay, timers.link_check);
}

static void decay_counters(void)
{
    profile_set_timers(
        (ProfileTimers){profile_timers.decay + tiers.half_life, profile_timers.link_check});
    for (uint32_t id = 1; id < method_table_length; id++) {
        Profile *profile = method_table[id] ? method_table[id]->profile : NULL;
        if (profile && profile->invocations && !profile->compilations)
            profile->invocations /= 2;
    }
}

void profile_run_timers(void)
{
    if (machine.steps >= profile_timers.decay)
        decay_counters();
    if (machine.steps >= profile_timers.link_check)
        jit_check_links();
}
