#include "ui/view/effect.h"

void effect_clear(Effect *effect)
{
    g_free(effect->frame);
    g_free(effect->top);
    g_free(effect->place);
}

static char *place_of(const Executed *ran, const char *frame)
{
    const char *opcode = ran->opcode;
    const MemberRecord *member = OR_EMPTY(MemberRecord, ran->member);
    gint64 object = value_reference(value_at(ran->inputs, 0));
    Value index = value_at(ran->inputs, 1);
    if (ran->local)
        return g_strdup_printf("%s/local:%d", frame, (int)ran->local->slot);
    if (g_str_has_suffix(opcode, "tstatic"))
        return g_strdup_printf(LINK_CLASS "%s/%s", member->class ?: "", member->name);
    if (g_str_has_suffix(opcode, "field"))
        return g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT "/%s", object, member->name);
    if (object && index.kind == VALUE_INT &&
        (g_str_has_suffix(opcode, "aload") || g_str_has_suffix(opcode, "astore")))
        return g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT "/%d", object, (int)index.integer);
    return NULL;
}

bool find_effect(const View *view, Effect *effect)
{
    const Executed *ran = effect->ran = view->overview->ran;
    const ThreadRecord *thread = ran ? LIST_WITH_ID(view->overview->threads, ran->thread) : NULL;
    const FrameRecord *top = thread ? LIST_AT(thread->frames, 0) : NULL;
    if (!top || view->overview->event || ran->threw.kind)
        return false;
    const char *opcode = ran->opcode;
    effect->entered = ran->entered;
    effect->returned = g_str_has_suffix(opcode, "return");
    if (!effect->entered && !effect->returned && top->method_id != ran->method_id)
        return false;
    effect->top = frame_link(thread, 0);
    effect->frame = frame_link(thread, effect->entered ? 1 : effect->returned ? (gsize)-1 : 0);
    effect->operands = top->operands.count;
    effect->place = place_of(ran, effect->frame);
    effect->stores =
        strstr(opcode, "store") || g_str_has_prefix(opcode, "put") || g_str_equal(opcode, "iinc");
    return true;
}

char *operand_id(const char *frame, gsize index)
{
    return g_strdup_printf("%s/operand:%d", frame, (int)index);
}
