/* Accesses and races as records. */
#include "engine/inspect/memory/memory.h"

#include "engine/classfile/instruction.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/picture/lambdas.h"
#include "engine/loader/loading.h"
#include "engine/thread/scheduler.h"

const char *inspect_thread_name_of(uint32_t id)
{
    const Thread *thread = thread_by_id(id);
    return thread && thread->object ? reply_keep(inspect_thread_name(thread))
                                    : ended_thread_name(id) ?: "";
}

/* The name of the method that the instruction calls, or NULL. */
static Symbol called_at(const Method *method, uint32_t pc)
{
    if (!method->info->code)
        return NULL;
    Instruction instruction = instruction_decode(method->info->code, pc);
    bool is_call = opcode_info[instruction.opcode].family == FAMILY_INVOKE &&
                   instruction.opcode != OP_INVOKEDYNAMIC;
    return is_call ? constant_member_name(method->owner->file, instruction.index) : NULL;
}

/* LambdaMetafactory's second argument is a handle on the method that is referred to. */
static bool refers_to(const ClassFile *file, const Instruction *instruction, Symbol name)
{
    if (instruction->opcode != OP_INVOKEDYNAMIC)
        return false;
    const BootstrapMethod *bootstrap = &file->bootstraps[file->constants[instruction->index].first];
    return bootstrap->argument_count > 1 &&
           constant_tag(file, bootstrap->arguments[1]) == CONSTANT_METHOD_HANDLE &&
           constant_member_name(file, file->constants[bootstrap->arguments[1]].second) == name;
}

/* The class of a method reference such as list::add has no lines. Moves the place to where the
 * program first wrote a reference to a method of that name. */
static void find_method_reference(const Method **method, uint32_t *pc, Symbol name)
{
    const Class *lambda = (*method)->owner;
    g_autofree char *host_name =
        g_strndup(lambda->name, strstr(lambda->name, "$$Lambda") - lambda->name);
    const Class *host = class_find_loaded(lambda->loader, symbol_of(host_name));
    for (uint32_t i = 0; host && i < host->method_count; i++) {
        const MethodInfo *info = host->methods[i].info;
        for (uint32_t at = 0; info->code && at < info->code_length;) {
            Instruction instruction = instruction_decode(info->code, at);
            if (refers_to(host->file, &instruction, name)) {
                *method = &host->methods[i];
                *pc = at;
                return;
            }
            at = instruction.next;
        }
    }
}

AccessRecord inspect_access(Access access, bool writes)
{
    AccessRecord record = {
        .step = access.step,
        .thread = inspect_thread_name_of(access.thread),
        .thread_id = access.thread,
        .writes = writes,
    };
    const Method *method = method_table[access.method];
    uint32_t pc = access.pc;
    if (!method)
        return record;
    record.call = called_at(method, pc);
    if (record.call && class_is_lambda(method->owner))
        find_method_reference(&method, &pc, record.call);
    record.class = inspect_lasting_class_name(method->owner);
    record.method = method->name;
    record.source = reply_keep(inspect_source_path(method->owner));
    record.library = !method->owner->is_user;
    record.line = method->info->code ? MAX(method_line(method, pc), 0) : 0;
    return record;
}

OrderingEdge inspect_edge(SyncKind kind, Access from, Access to)
{
    static const OrderingKind kinds[] = {
        [SYNC_MONITOR] = ORDERING_MONITOR,
        [SYNC_VOLATILE] = ORDERING_VOLATILE,
        [SYNC_START] = ORDERING_START,
        [SYNC_END] = ORDERING_END,
        [SYNC_INITIALIZATION] = ORDERING_INITIALISATION,
        [SYNC_FENCE] = ORDERING_FENCE,
        [SYNC_COLLECTION] = ORDERING_COLLECTION,
    };
    OrderingEdge edge = {kinds[kind], inspect_access(from, true), inspect_access(to, false)};
    /* A synchronized method locks before its first instruction, whatever that is. */
    const Method *method = method_table[to.method];
    if (kind == SYNC_MONITOR && to.pc == 0 && method && (method->access & ACC_SYNCHRONIZED))
        edge.to.call = NULL;
    return edge;
}

static RaceRecord race_record(const Race *race)
{
    RaceRecord record = {
        .field = race->variable,
        .collection = race->collection,
        .object = race->object,
        .first = inspect_access(race->first.at, race->first.writes),
        .second = inspect_access(race->second.at, race->second.writes),
    };
    if (race->collection)
        record.field =
            reply_keep(g_strconcat(race->collection, strchr(race->variable, '.') ?: "[]", NULL));
    return record;
}

RacesReply inspect_races(const RacesParams *params)
{
    RacesReply reply = {.is_incomplete = shadows_are_incomplete(), .is_weak = memory_model.is_weak};
    size_t count;
    const Race *races = races_found(&count);
    for (size_t i = 0; i < count && (int64_t)races[i].second.at.step <= params->step; i++)
        REPLY_ADD(reply.races, race_record(&races[i]));
    return reply;
}

EventRecord inspect_race_event(const Race *race)
{
    RaceRecord record = race_record(race);
    EventRecord event = {
        .at = {record.second.step, 0},
        .kind = EVENT_THREAD_RACE,
        .object = record.object,
        .thread = record.second.thread,
        .thread_id = record.second.thread_id,
        .field = record.field,
    };
    REPLY_ADD(event.accesses, record.first);
    REPLY_ADD(event.accesses, record.second);
    return event;
}
