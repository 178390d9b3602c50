/* Escape analysis: finds each `new` whose object can only ever be in the slots of the frame that
 * made it, and of the frames that this calls. From then on its objects stay off the heap, in every
 * tier (see heap/locals.h).
 *
 * It follows the bytecode, with a bit for each slot that may hold the object, and relies on no
 * profile. So its results never have to be undone. */
#include "engine/heap/locals.h"
#include "engine/interpreter/interpreter.h"
#include "engine/interpreter/profile.h"
#include "engine/interpreter/step.h"
#include "engine/jit/compiler.h"
#include "engine/loader/members.h"

typedef uint64_t Holders;

enum {
    MAX_HOLDERS = 63,
    MAX_CALL_DEPTH = 5,
    MAX_INSTRUCTIONS = 3000,
    NO_SITE = -1,
};

typedef struct {
    Class *class;
    int effort; /* instructions that may still be followed */
    bool escapes;
} Analysis;

/* One activation of a method. */
typedef struct {
    Analysis *analysis;
    Method *method;
    int depth, site;
    const uint16_t *stack_depths;
    Holders *holders; /* by pc */
    GArray *pending;  /* pcs */
    bool returns_it;
} Walk;

static bool follow_method(Analysis *analysis, Method *method, int depth, int site,
                          Holders arguments);

static Holders below(uint32_t slot)
{
    return ((Holders)1 << slot) - 1;
}

/* Where no slot holds the object, there is nothing to follow. */
static void flow_to(Walk *walk, uint32_t pc, Holders holders)
{
    if (holders & ~walk->holders[pc]) {
        walk->holders[pc] |= holders;
        g_array_append_val(walk->pending, pc);
    }
}

/* Returns whether the result may be the object. */
static bool follow_call(Walk *walk, const Instruction *invoke, Holders arguments)
{
    Callee callee;
    Method *target = NULL;
    if (callee_find(walk->method, invoke, &callee) && !callee.site) {
        if (callee.dispatch == DISPATCH_STATIC || callee.dispatch == DISPATCH_DIRECT)
            target = callee.method;
        else if (arguments == 1 && class_is_subtype(walk->analysis->class, callee.named))
            target = class_try_select_method(walk->analysis->class, callee.method);
    }
    walk->analysis->escapes |= !target;
    return target && follow_method(walk->analysis, target, walk->depth + 1, NO_SITE, arguments);
}

/* `taken` are the holders among the operands that it pops. Returns those among what it pushes. */
static Holders follow_operands(Walk *walk, const Instruction *now, Holders taken)
{
    bool escapes = false;
    switch (now->general) {
    case OP_POP ... OP_SWAP: {
        Holders pushed = 0;
        const char *result = opcode_shuffle(now->opcode).result;
        for (int i = 0; result[i]; i++)
            pushed |= (taken >> (result[i] - '0') & 1) << i;
        return pushed;
    }
    case OP_INVOKEVIRTUAL ... OP_INVOKEDYNAMIC:
        return follow_call(walk, now, taken);
    case OP_CHECKCAST:
        return taken;
    case OP_ARETURN:
        walk->returns_it = true;
        break;
    case OP_PUTFIELD:
        escapes = taken > 1;
        break;
    case OP_MONITORENTER:
        escapes = !jit_options.elides_locks;
        break;
    case OP_PUTSTATIC:
    case OP_AASTORE:
    case OP_ATHROW:
        escapes = true;
        break;
    default:
        break;
    }
    walk->analysis->escapes |= escapes;
    return 0;
}

/* Its place is used again, so the object from last time must be gone. */
static bool is_still_held(const Walk *walk, Holders holders)
{
    const char *kinds = flow_slot_kinds(method_flow(walk->method), walk->site, NULL, NULL);
    for (uint32_t slot = 0; kinds[slot]; slot++)
        if ((holders >> slot & 1) && kinds[slot] == 'L')
            return true;
    return false;
}

static void follow_instruction(Walk *walk, uint32_t pc)
{
    const MethodInfo *info = walk->method->info;
    Instruction now = instruction_decode(info->code, pc);
    Holders holders = walk->holders[pc];
    for (const Handler *each = info->handlers; each < info->handlers + info->handler_count; each++)
        if (each->start <= pc && pc < each->end)
            flow_to(walk, each->handler, holders & below(info->max_locals));

    StackEffect effect = flow_stack_effect(walk->method->owner->file, &now);
    uint32_t base = info->max_locals + walk->stack_depths[pc] - effect.pops;
    Holders taken = holders >> base, pushed = taken ? follow_operands(walk, &now, taken) : 0;
    if (now.general == OP_ALOAD)
        pushed = holders >> now.index & 1;
    if (opcode_info[now.opcode].family == FAMILY_STORE)
        holders = (holders & ~(below(effect.pops) << now.index)) | taken << now.index;
    if ((int)pc == walk->site) {
        walk->analysis->escapes |= is_still_held(walk, holders);
        holders = 0;
        pushed = 1;
    }
    holders = (holders & below(base)) | pushed << base;

    for (int i = 0; i < instruction_target_count(&now); i++)
        flow_to(walk, instruction_target(info->code, &now, i), holders);
    if (opcode_info[now.opcode].flags & OPCODE_CONTINUES)
        flow_to(walk, now.next, holders);
}

/* Returns whether the method may return the object. */
static bool follow_method(Analysis *analysis, Method *method, int depth, int site,
                          Holders arguments)
{
    const MethodInfo *info = method->info;
    bool locks = (method->access & ACC_SYNCHRONIZED) && (arguments & 1);
    analysis->escapes |= !info->code || method->hooks || depth > MAX_CALL_DEPTH ||
                         info->max_locals + info->max_stack > MAX_HOLDERS ||
                         method->owner->state < CLASS_PREPARED ||
                         method_profile(method)->is_refused || (locks && !jit_options.elides_locks);
    if (analysis->escapes)
        return false;

    g_autofree uint16_t *stack_depths = flow_stack_depths(method->owner->file, info);
    if (site != NO_SITE && stack_depths[site] == FLOW_UNREACHABLE)
        return true;
    g_autofree Holders *holders = g_new0(Holders, info->code_length + 1);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(uint32_t));
    Walk walk = {analysis, method, depth, site, stack_depths, holders, pending, false};
    if (site != NO_SITE)
        follow_instruction(&walk, site);
    flow_to(&walk, 0, arguments);
    while (pending->len > 0 && !analysis->escapes) {
        uint32_t pc = g_array_index(pending, uint32_t, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        follow_instruction(&walk, pc);
        analysis->escapes |= --analysis->effort < 0;
    }
    return walk.returns_it;
}

static bool stays_local(Method *method, uint32_t pc, Class *class)
{
    uint32_t field_count = 0;
    for (const Class *each = class; each; each = each->super)
        field_count += each->field_count;
    if (field_count > MAX_LOCAL_FIELDS || class->reference_kind)
        return false;
    Analysis analysis = {.class = class, .effort = MAX_INSTRUCTIONS};
    return !follow_method(&analysis, method, 0, (int)pc, 0) && !analysis.escapes;
}

void analyze_escapes(Method *method)
{
    bool has_changed = false;
    for (uint32_t pc = 0; pc < method->info->code_length;) {
        Instruction each = instruction_decode(method->info->code, pc);
        Class *class = each.opcode == OP_NEW ? class_linked_by(method, &each) : NULL;
        if (class && !method_local_site(method, pc) && stays_local(method, pc, class)) {
            method_site(method, pc)->local = local_site_new(class);
            has_changed = true;
        }
        pc = each.next;
    }
    if (has_changed)
        interpreter_forget_watches(method, false);
}
