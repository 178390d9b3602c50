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

static void put_instructions(CodeReply *reply, const Method *method)
{
    for (uint32_t pc = 0; pc < method->info->code_length;) {
        g_auto(InstructionText) text = instruction_text(method->owner->file, method->info, pc);
        InstructionRecord record = {0};
        record.pc = pc;
        record.line = method_line(method, pc);
        record.hex = reply_keep(hex_of(method->info->code + pc, text.length));
        record.opcode = reply_keep(g_strdup(text.mnemonic));
        record.operands = reply_keep(g_strdup(text.operands));
        record.comment =
            *text.comment ? reply_keep(g_strdup(text.comment)) : variable_of(method, pc);
        REPLY_ADD(reply->instructions, record);
        pc += text.length;
    }
}

HandlerRecordList inspect_handlers(const Method *method, int most)
{
    HandlerRecordList list = {0};
    for (int i = 0; i < MIN(method->info->handler_count, most); i++) {
        const Handler *handler = &method->info->handlers[i];
        const Constant *type = &method->owner->file->constants[handler->catch_type];
        REPLY_ADD(list, (HandlerRecord){handler->start, handler->end, handler->handler,
                                        handler->catch_type ? reply_keep(name_with_dots(type->text))
                                                            : NULL});
    }
    return list;
}

CodeReply inspect_code(const CodeParams *params)
{
    int64_t id = params->method_id;
    const Method *method = id > 0 && id < method_table_length ? method_table[id] : NULL;
    CodeReply reply = {0};
    if (method) {
        reply.listed = inspect_method(method);
        reply.max_stack = method->info->max_stack;
        reply.max_locals = method->info->max_locals;
        put_instructions(&reply, method);
        reply.handlers = inspect_handlers(method, INT_MAX);
    }
    return reply;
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

PlaceReply inspect_place(const Nothing *params)
{
    return (PlaceReply){reply_keep(place_now())};
}
