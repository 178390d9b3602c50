#include "ui/pages/flights.h"

#include "ui/view/effect.h"
#include "ui/words/names.h"

static void fly(Scene *scene, const char *from, const char *to, Value value)
{
    if (value.kind)
        scene_fly(scene, scene_format(scene, "%s/value", from), scene_format(scene, "%s/value", to),
                  scene_take(scene, value_title(value)));
}

static void fly_arguments(Scene *scene, const View *view, const Effect *effect)
{
    const ThreadRecord *thread = LIST_WITH_ID(view->overview->threads, effect->ran->thread);
    const FrameRecord *callee = thread->frames.items;
    const FrameRecord *caller = OR_EMPTY(FrameRecord, LIST_AT(thread->frames, 1));
    FOR_EACH_ITEM(argument, effect->ran->inputs) {
        const LocalRecord *local = LIST_AT(callee->locals, argument_index);
        g_autofree char *from = operand_id(effect->frame, caller->operands.count + argument_index);
        fly(scene, from,
            scene_format(scene, "%s/local:%d", effect->top, (int)(local ? local->slot : -1)),
            *argument);
    }
}

void add_flights(Scene *scene, const View *view)
{
    g_auto(Effect) effect = {0};
    if (!view_has_stepped(view) || !find_effect(view, &effect))
        return;
    gsize inputs = effect.ran->inputs.count, outputs = effect.ran->outputs.count;
    Value input = value_at(effect.ran->inputs, inputs - 1);
    Value output = value_at(effect.ran->outputs, 0);
    gsize base = effect.operands - outputs;
    const char *result = scene_take(scene, operand_id(effect.top, base));

    if (effect.entered) {
        fly_arguments(scene, view, &effect);
    } else if (effect.returned) {
        fly(scene, scene_take(scene, operand_id(effect.frame, 0)), result, output);
    } else if (effect.place && effect.stores) {
        fly(scene, scene_take(scene, operand_id(effect.frame, base + inputs - 1)), effect.place,
            input);
    } else if (effect.place) {
        fly(scene, effect.place, result, output);
    } else if (outputs == 1 && inputs > 1) {
        fly(scene, scene_take(scene, operand_id(effect.frame, base + inputs - 1)), result, input);
    }
}
