/* The code cache: one mapping, filled from one end. Its pages are executable or writable, never
 * both. When it is full all code is uninstalled, and what is still hot soon comes back. */
#include "engine/interpreter/code.h"
#include "engine/jit/dependents.h"
#include "engine/jit/queue.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    ALIGNMENT = 32
};

static struct {
    uint8_t *start;
    size_t used, capacity;
    uint32_t generation; /* goes up each time that it is emptied */
} cache = {.generation = 1};

Scratch scratch;

void code_cache_init(size_t size)
{
    cache.start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (cache.start == MAP_FAILED)
        machine_fail(
            "could not reserve the code cache; choose a smaller -XX:ReservedCodeCacheSize");
    cache.capacity = size;
}

size_t code_cache_capacity(void)
{
    return cache.capacity;
}

static void protect(size_t offset, size_t size, int access)
{
    size_t first = offset - offset % getpagesize();
    if (mprotect(cache.start + first, offset + size - first, access) != 0)
        machine_fail("this system does not let programs make machine code; use -Xint");
}

static void set_entry_point(const MachineCode *code, const Op *op)
{
    code->entry_point->code = op;
    code->entry_point->misses = 0;
    method_choose_entry(code->method);
}

static bool is_in_cache(const MachineCode *code, const void *data)
{
    return code->cache_generation == cache.generation;
}

static void copy_into_cache(MachineCode *code)
{
    size_t size = code->bytes->len;
    if (cache.used + size > cache.capacity) {
        code_uninstall_if(NULL, is_in_cache, NULL);
        cache.used = 0;
        cache.generation++;
    }
    uint8_t *start = cache.start + cache.used;
    protect(cache.used, size, PROT_READ | PROT_WRITE);
    memcpy(start, code->bytes->data, size);
    protect(cache.used, size, PROT_READ | PROT_EXEC);
    cache.used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;

    /* The compiler gave these places as offsets. */
    for (Op *op = code->call_ops; op->pointer; op += 2) {
        op[1].handler = op[1].jump ? op_return_to_machine_code : op_return_to_interpreter;
        op[1].pointer = start + op[1].jump;
    }
    code->entry.handler = (OpHandler)(start + code->entry.jump);
    code->entry.pointer = start;
    code->cache_generation = cache.generation;
}

void code_arrived(MachineCode *code)
{
    if (!code->is_installed)
        return;
    if (code->bytes->len > cache.capacity) {
        code->entry_point->misses = INT64_MIN;
        return;
    }
    if (!is_in_cache(code, NULL))
        copy_into_cache(code);
    set_entry_point(code, &code->entry);
}

void code_install(MachineCode *code)
{
    code->is_installed = true;
    if (!code->job)
        code_arrived(code);
}

static void code_clear(void *data)
{
    MachineCode *code = data;
    dependencies_unref(code->dependencies);
    g_clear_pointer(&code->exits, g_array_unref);
    g_clear_pointer(&code->exit_values, g_array_unref);
    g_clear_pointer(&code->exit_details, g_array_unref);
    g_clear_pointer(&code->bytes, g_byte_array_unref);
    g_clear_pointer(&code->origins, g_array_unref);
    g_free(code->call_ops);
}

void code_unref(MachineCode *code)
{
    g_rc_box_release_full(code, code_clear);
}

void code_free(MachineCode *code)
{
    queue_cancel(code);
    dependents_remove(code);
    code_unref(code);
}

/* A frame that waits in uninstalled code has only to return to the interpreter's op instead. */
static void redirect_waiting_frames(void)
{
    FOR_EACH_THREAD(thread) {
        FOR_EACH_FRAME(frame, thread) {
            const Op *op = frame->op;
            if (op && !op->handler && !((const MachineCode *)op->pointer)->is_installed)
                frame->op = method_call_op(frame->method, op->pc);
        }
    }
}

void code_uninstall_if(const Method *method,
                       bool (*is_stale)(const MachineCode *code, const void *data),
                       const void *data)
{
    GSList *stale = NULL;
    for (const GList *link = dependents_of(method); link; link = link->next) {
        MachineCode *code = link->data;
        if (!code->is_installed || !is_stale(code, data))
            continue;
        code->is_installed = false;
        set_entry_point(code, NULL);
        stale = g_slist_prepend(stale, code);
    }
    if (stale)
        redirect_waiting_frames();
    for (; stale; stale = g_slist_delete_link(stale, stale))
        if (((MachineCode *)stale->data)->is_secondary)
            code_free(stale->data);
}
