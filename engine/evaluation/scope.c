#include "engine/evaluation/scope.h"

#include "engine/inspect/events.h"
#include "engine/inspect/frames.h"
#include "engine/loader/loading.h"
#include "engine/thread/scheduler.h"

enum {
    MAX_SENT_BYTES = 8 << 20,
    HEADER_LINES = 2,
};

static Class *find_main_class(const char *dotted)
{
    g_autofree char *name = g_strdelimit(g_strdup(dotted ?: ""), ".", '/');
    Class *first = NULL;
    FOR_EACH_CLASS(class) {
        if (class->is_user && g_str_equal(class->name, name))
            return class;
        if (!first && class->is_user && class->file && !class->is_hidden)
            first = class;
    }
    return first ?: class_find_loaded(bootstrap_loader(), SYMBOL("java/lang/Object"));
}

static Frame *find_frame(Thread *thread, int64_t depth)
{
    int64_t inner = -depth;
    if (depth > 0) {
        FOR_EACH_FRAME(frame, thread)
            inner++;
    }
    FOR_EACH_FRAME(frame, thread)
        if (depth > 0 ? inner-- == 0 : frame->method->owner->is_user)
            return frame;
    return NULL;
}

/* A method's header has no code, and comes just before its first line. */
static bool spans_line(const Method *method, int64_t line)
{
    int first = INT_MAX, last = -1;
    for (uint32_t pc = 0; pc < method->info->code_length; pc++) {
        first = MIN(first, method_line(method, pc));
        last = MAX(last, method_line(method, pc));
    }
    return line >= (int64_t)first - HEADER_LINES && line <= last;
}

static bool is_in_some_method(const Class *class, int64_t line)
{
    for (uint32_t i = 0; i < class->method_count; i++)
        if (class->methods[i].name[0] != '<' && spans_line(&class->methods[i], line))
            return true;
    return false;
}

/* The `i` of another method is not this frame's. */
static bool move_to_line(FrameChoice choice, EvaluationScope *scope)
{
    Frame *start = scope->frame, *of_file = NULL;
    const Method *previous = NULL;
    FOR_EACH_FRAME(frame, scope->thread) {
        const Class *class = frame->method->owner;
        if (frame < start || frame->method == previous || !class->file ||
            g_strcmp0(class->file->source_file, choice.source_file) != 0)
            continue;
        previous = frame->method;
        of_file = of_file ?: frame;
        if (spans_line(frame->method, choice.line)) {
            *scope = (EvaluationScope){scope->thread, frame, frame->method->owner, false};
            return true;
        }
    }
    if (!of_file || is_in_some_method(of_file->method->owner, choice.line))
        return false;
    *scope = (EvaluationScope){scope->thread, of_file, of_file->method->owner, true};
    return true;
}

bool scope_find(FrameChoice choice, const char *main_class, EvaluationScope *scope)
{
    if (!machine.booted)
        return false;
    Thread *thread =
        choice.thread ? thread_by_id(choice.thread) : (Thread *)inspect_shown_thread(false);
    Frame *frame = thread ? find_frame(thread, choice.depth) : NULL;
    *scope = (EvaluationScope){thread, frame,
                               frame ? frame->method->owner : find_main_class(main_class), false};
    return thread && (frame || choice.depth == 0) &&
           (!choice.source_file || move_to_line(choice, scope));
}

/* NULL unless the slot holds a variable. Free the name. */
static char *variable_in(const EvaluationScope *scope, uint32_t slot, const char **descriptor)
{
    const Frame *frame = scope->frame;
    char kind = frame_kinds(scope->thread, frame).locals[slot];
    if (!strchr("IJFDL", kind) || inspect_is_temporary(frame->method, frame_pc(frame), slot))
        return NULL;
    const char *undeclared = kind == 'L' ? "Ljava/lang/Object;" : symbol_from_bytes(&kind, 1);
    *descriptor = inspect_local_type(frame, slot, kind) ?: undeclared;
    return inspect_local_name(frame->method, frame_pc(frame), slot);
}

static uint32_t count_slots(const EvaluationScope *scope)
{
    if (scope->hides_locals)
        return !(scope->frame->method->access & ACC_STATIC);
    return scope->frame ? frame_kinds(scope->thread, scope->frame).local_count : 0;
}

int scope_local(const EvaluationScope *scope, const char *name, const char **descriptor)
{
    for (uint32_t slot = 0, count = count_slots(scope); slot < count; slot++) {
        const char *type;
        g_autofree char *found = variable_in(scope, slot, descriptor ?: &type);
        if (g_strcmp0(found, name) == 0)
            return (int)slot;
    }
    return -1;
}

Class *scope_loaded_class(const Loader *loader, Symbol name)
{
    Class *class = class_find_loaded(loader, name);
    /* The JDK's loaders ask their parents first. Others need not, except for java's packages. */
    for (guint id = 0; !class && id < MIN(loader_table->len, LOADER_APP + 1); id++) {
        const Loader *other = loader_table->pdata[id];
        if (other && other->kind < loader->kind &&
            (loader->kind <= LOADER_APP || g_str_has_prefix(name, "java/")))
            class = class_find_loaded(other, name);
    }
    return class;
}

static void add_local(FrameScope *reply, const Method *method, uint32_t pc, uint32_t slot,
                      const char *name, const char *descriptor)
{
    FOR_EACH_ITEM(local, reply->locals)
        if (g_str_equal(local->name, name))
            return;
    Symbol generic = method_info_local_signature(method->owner->file, method->info, pc, slot);
    char *erased = g_strndup(descriptor, descriptor_next(descriptor) - descriptor);
    reply_keep(erased);
    REPLY_ADD(reply->locals, (ScopeLocal){name, generic ?: erased});
}

/* The head of a for loop, or a line with a lambda, has several scopes. */
static void add_locals_of_line(FrameScope *reply, const Method *method, int line)
{
    for (uint32_t pc = 0; pc < method->info->code_length; pc++) {
        for (uint32_t slot = 0; method_line(method, pc) == line && slot < method->info->max_locals;
             slot++) {
            Symbol name, descriptor;
            if (method_info_local(method->owner->file, method->info, pc, slot, &name, &descriptor))
                add_local(reply, method, pc, slot, name, descriptor);
        }
    }
}

static void add_locals(FrameScope *reply, const EvaluationScope *scope, bool whole_line)
{
    const Frame *frame = scope->frame;
    for (uint32_t slot = 0; slot < count_slots(scope); slot++) {
        const char *descriptor, *name = reply_keep(variable_in(scope, slot, &descriptor));
        if (name)
            add_local(reply, frame->method, frame_pc(frame), slot, name, descriptor);
    }
    for (uint32_t i = 0; whole_line && frame && i < scope->class->method_count; i++)
        add_locals_of_line(reply, &scope->class->methods[i],
                           method_line(frame->method, frame_pc(frame)));
}

/* Those of the program's own loaders and modules. */
static void add_classes(FrameScope *reply, const Class *own)
{
    size_t size = 0;
    FOR_EACH_CLASS(class) {
        bool is_elsewhere = class->loader->kind != LOADER_APP || class->package->module->name;
        bool is_wanted = class->is_user && is_elsewhere && !class->is_hidden &&
                         class->loader == own->loader && size < MAX_SENT_BYTES;
        if (!class->file || !(is_wanted || (class == own && class->is_user)))
            continue;
        size += class->file->length;
        REPLY_ADD(reply->classes,
                  (ClassBytes){class->file->name, {class->file->bytes, class->file->length}});
    }
}

FrameScope inspect_scope(const ScopeParams *params)
{
    FrameScope reply = {0};
    EvaluationScope scope;
    if (!scope_find(params->frame, params->main_class, &scope) || !scope.class->file)
        return reply;
    reply.class = scope.class->file->name;
    reply.class_id = scope.class->id;
    reply.source_file = scope.class->file->source_file;
    reply.method = scope.frame ? scope.frame->method->name : "";
    reply.descriptor = scope.frame ? scope.frame->method->descriptor : "";
    add_locals(&reply, &scope, params->whole_line);
    if (params->with_classes)
        add_classes(&reply, scope.class);
    return reply;
}
