#include "engine/interpreter/invoke.h"

#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/interpreter/callee.h"
#include "engine/interpreter/frame_monitors.h"
#include "engine/interpreter/profile.h"
#include "engine/interpreter/step.h"
#include "engine/loader/linking.h"
#include "engine/loader/members.h"
#include "engine/model/upcalls_calls.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/model/upcalls_library.h"
#include "engine/thread/stack_lock.h"

void frame_guard(Frame *frame)
{
    const Method *method = frame->method;
    if (method->allocates_for_system) {
        frame->saved = machine.thread->window == &heap.system;
        machine.thread->window = &heap.system;
    }
    if (method->access & ACC_SYNCHRONIZED) {
        Object *lock = method->access & ACC_STATIC ? method->owner->mirror : frame->slots[0].ref;
        *frame_lock(frame) = lock;
        stack_lock_enter(frame_locks(frame), lock);
    }
    if (method->hooks && method->hooks->enter)
        method->hooks->enter(frame);
}

void frame_unguard(Frame *frame, const Slot *result)
{
    const Method *method = frame->method;
    if (method->hooks && method->hooks->leave)
        method->hooks->leave(frame, result);
    if (method->has_unpaired_monitors)
        frame_release_monitors(frame);
    if (method->allocates_for_system)
        machine.thread->window = frame->saved ? &heap.system : &heap.program;
    if ((method->access & ACC_SYNCHRONIZED) && *frame_lock(frame))
        stack_lock_exit(frame_locks(frame), g_steal_pointer(frame_lock(frame)));
}

bool method_bind(Method *method)
{
    if (method->access & ACC_NATIVE)
        return native_bind(method);
    g_autofree char *name = method_source_name(method);
    throw_new("java/lang/AbstractMethodError", "'%s'", name);
    return false;
}

static bool register_if_finalizable(Object *object)
{
    if (object_class(object)->has_finalizer)
        finalizer_register(object);
    return !exception_pending();
}

Method *intrinsic_target(const Frame *frame)
{
    const Method *intrinsic = frame->method;
    const Object *first = frame->slots[0].ref;
    if (intrinsic->intrinsic != INTRINSIC_LINK_TO_STATIC && !first) {
        throw_null_pointer();
        return NULL;
    }

    Method *target = member_name_method(intrinsic->intrinsic == INTRINSIC_INVOKE_BASIC
                                            ? REF(REF(first, "form"), "vmentry")
                                            : frame->slots[intrinsic->argument_slots - 1].ref);
    if (intrinsic->intrinsic == INTRINSIC_LINK_TO_VIRTUAL)
        return intrinsic->name == SYMBOL("linkToVirtual")
                   ? class_select_virtual_method(object_class(first), target)
                   : class_select_method(object_class(first), target);
    if (!(target->access & ACC_STATIC) && !first) {
        throw_null_pointer();
        return NULL;
    }
    if (method_is_object_constructor(target) && !register_if_finalizable(frame->slots[0].ref))
        return NULL;
    return target->owner->state >= CLASS_PREPARED || class_link(target->owner) ? target : NULL;
}

Selection selections[1 << SELECTION_BITS];

Method *selection_make(uint64_t key)
{
    Class *receiver = class_table[key % MAX_CLASSES];
    if (!class_is_subtype(receiver, class_table[key / MAX_CLASSES / MAX_METHODS]))
        return NULL;
    Method *method =
        class_try_select_method(receiver, method_table[key / MAX_CLASSES % MAX_METHODS]);
    if (method)
        selections[selection_index(key)] = (Selection){key, method};
    return method;
}

Exit enter_pushed_frame(void)
{
    Frame *frame = machine.thread->frame;
    static const Op enter = {.handler = op_enter};
    return ops_run(&enter, frame->slots, budget_open(), frame);
}

static bool check_receiver(const Class *caller, ReceiverCheck check, Object *receiver)
{
    if (check == RECEIVER_MAY_BE_FINALIZABLE)
        return register_if_finalizable(receiver);
    if (class_is_subtype(object_class(receiver), caller))
        return true;
    g_autofree char *name = class_dotted_name(object_class(receiver));
    g_autofree char *interface = class_dotted_name(caller);
    throw_new("java/lang/IllegalAccessError",
              "Receiver class %s must be the current class or a subtype of interface %s", name,
              interface);
    return false;
}

static Method *choose_target(const Callee *callee, const Instruction *invoke, const Slot *args)
{
    if (invoke->opcode == OP_INVOKESTATIC || invoke->opcode == OP_INVOKEDYNAMIC)
        return callee->method;
    if (!args[0].ref) {
        throw_null_pointer();
        return NULL;
    }
    if (callee->dispatch == DISPATCH_DIRECT || callee->dispatch == DISPATCH_SITE)
        return callee->method;

    Class *receiver = object_class(args[0].ref);
    if (callee->dispatch == DISPATCH_INTERFACE && !class_is_subtype(receiver, callee->named)) {
        throw_unimplemented_interface(receiver, callee->named);
        return NULL;
    }
    return invoke->opcode == OP_INVOKEVIRTUAL
               ? class_select_virtual_method(receiver, callee->method)
               : class_select_method(receiver, callee->method);
}

Exit step_invoke(Frame *frame, const Instruction *invoke)
{
    Callee callee;
    if (!callee_link(frame->method, invoke, &callee))
        return EXIT_THROWN;
    Slot *args = frame_op_slots(frame) + method_call_op(frame->method, invoke->pc)->a;
    Method *target = choose_target(&callee, invoke, args);
    if (!target || (callee.check && !check_receiver(frame->method->owner, callee.check, args->ref)))
        return EXIT_THROWN;
    if (tiers.is_on && callee_is_open(&callee))
        profile_note_receiver(frame, object_class(args[0].ref));
    if (!frame_fits(frame - 1, args, target)) {
        throw_stack_overflow();
        return EXIT_THROWN;
    }

    if (callee.site && callee.site->appendix)
        args[target->argument_slots - 1].ref = heap_load(callee.site->appendix);
    frame->op = method_call_op(frame->method, invoke->pc);
    *--machine.thread->frame = (Frame){.method = target, .slots = args};
    return enter_pushed_frame();
}

Exit step_return(Frame *frame, Slot *top)
{
    char kind = frame->method->result_kind;
    Slot *result = top - kind_slots(kind);
    if (method_is_guarded(frame->method)) {
        frame_unguard(frame, result);
        /* As the method is left either way, its own handlers do not see the exception. */
        if (exception_pending()) {
            machine.thread->frame = frame_below(machine.thread, frame);
            return EXIT_THROWN;
        }
    }

    Slot value = kind == 'V' ? NO_VALUE : *result;
    if (kind != 'V' && kind_on_stack(kind) == 'I') {
        value_store_primitive(&value, kind, value);
        value = value_load_primitive(&value, kind);
    }
    frame->slots[0] = value;
    static const Op return_first_slot = {.handler = op_return};
    return ops_run(&return_first_slot, frame->slots, budget_open(), frame);
}
