/* The topics about code: a method's listing, and the place that the machine is at. */
#include "engine/classfile/descriptor.h"
#include "engine/classfile/disassembly.h"
#include "engine/inspect/events.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/topics.h"

enum {
    MAX_HEX_BYTES = 8 /* a switch may have thousands */
};

bool inspect_starts_line(const Method *method, uint32_t pc)
{
    int line = method_line(method, pc);
    return line >= 0 && (pc == 0 || method_line(method, pc - 1) != line);
}

static char *hex_of(const uint8_t *bytes, uint32_t length)
{
    GString *hex = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(length, MAX_HEX_BYTES); i++)
        g_string_append_printf(hex, i ? " %02x" : "%02x", bytes[i]);
    return g_string_free(g_string_append(hex, length > MAX_HEX_BYTES ? " …" : ""), FALSE);
}

/* The variable that an instruction names, which javap leaves to the reader. */
static const char *variable_of(const Method *method, uint32_t pc)
{
    const MethodInfo *info = method->info;
    if (!instruction_checked_length(info->code, info->code_length, pc))
        return "";
    Instruction instruction = instruction_decode(info->code, pc);
    uint8_t family = opcode_info[instruction.opcode].family;
    Symbol name, type;
    bool is_named =
        (family == FAMILY_LOAD || family == FAMILY_STORE || instruction.opcode == OP_IINC) &&
        (method_info_local(method->owner->file, info, instruction.next, instruction.index, &name,
                           &type) ||
         method_info_local(method->owner->file, info, pc, instruction.index, &name, &type));
    return is_named ? name : "";
}

static void put_instructions(Record *reply, const Method *method)
{
    RecordList list = RECORD_LIST_INIT;
    for (uint32_t pc = 0; pc < method->info->code_length;) {
        g_auto(InstructionText) text = instruction_text(method->owner->file, method->info, pc);
        Record record = RECORD_INIT;
        record_put_int(&record, "pc", pc);
        record_put_int(&record, "line", method_line(method, pc));
        record_take_string(&record, "hex", hex_of(method->info->code + pc, text.length));
        record_put_string(&record, "opcode", text.mnemonic);
        record_put_string(&record, "operands", text.operands);
        record_put_string(&record, "comment",
                          *text.comment ? text.comment : variable_of(method, pc));
        record_list_add(&list, record_end(&record));
        pc += text.length;
    }
    record_put_list(reply, "instructions", &list);
}

static void put_handlers(Record *reply, const Method *method)
{
    RecordList list = RECORD_LIST_INIT;
    for (int i = 0; i < method->info->handler_count; i++) {
        const Handler *handler = &method->info->handlers[i];
        Record record = RECORD_INIT;
        record_put_int(&record, "start", handler->start);
        record_put_int(&record, "end", handler->end);
        record_put_int(&record, "handler", handler->handler);
        if (handler->catch_type)
            record_take_string(
                &record, "type",
                name_with_dots(method->owner->file->constants[handler->catch_type].text));
        record_list_add(&list, record_end(&record));
    }
    record_put_list(reply, "handlers", &list);
}

GVariant *inspect_code(GVariant *params)
{
    int64_t id = record_int(params, "method_id", 0);
    const Method *method = id > 0 && id < method_table_length ? method_table[id] : NULL;
    Record reply = RECORD_INIT;
    if (method) {
        inspect_put_method(&reply, method);
        record_put_int(&reply, "max_stack", method->info->max_stack);
        record_put_int(&reply, "max_locals", method->info->max_locals);
        put_instructions(&reply, method);
        put_handlers(&reply, method);
    }
    return record_end(&reply);
}

/* As a moment is written, without its count. */
static char *place_now(void)
{
    const Event *event = stop_context.event;
    if (stop_context.ended)
        return g_strdup("end");
    if (event) {
        g_autofree char *subject = inspect_event_subject(event);
        bool by_subject = *subject && event->kind < EVENT_STRING_INTERN;
        return g_strdup_printf(by_subject ? "%s[%s]" : "%s", event_kind_name(event->kind), subject);
    }
    const Frame *frame = machine.thread->frame;
    const Method *method = frame->method;
    g_autofree char *source = inspect_source_path(method->owner);
    g_autofree char *class = inspect_class_name(method->owner);
    if (source && inspect_starts_line(method, frame_pc(frame)))
        return g_strdup_printf("%s:%d", source, method_line(method, frame_pc(frame)));
    return g_strdup_printf("%s.%s@%u", class, method->name, frame_pc(frame));
}

GVariant *inspect_place(GVariant *params)
{
    Record reply = RECORD_INIT;
    record_take_string(&reply, "place", place_now());
    return record_end(&reply);
}
