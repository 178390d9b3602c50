/* The code cache: one mapping, filled from one end. Its pages are executable or writable, never
 * both. When it is full all code is dropped, and what is still hot soon comes back. */
#include "engine/interpreter/code.h"
#include "engine/jit/compiler.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    ALIGNMENT = 32
};

static struct {
    uint8_t *start;
    size_t used, capacity;
    GPtrArray *codes;
} cache;

Scratch scratch;

void code_cache_init(size_t size)
{
    cache.start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (cache.start == MAP_FAILED)
        machine_fail(
            "could not reserve the code cache; choose a smaller -XX:ReservedCodeCacheSize");
    cache.capacity = size;
    cache.codes = g_ptr_array_new();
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
    *code->entry_point = (EntryPoint){.code = op};
    method_choose_entry(code->method);
}

static bool always(const MachineCode *code, const void *data)
{
    return true;
}

void code_install(MachineCode *code, const uint8_t *bytes)
{
    if (code->size > cache.capacity || code->entry_point->code) {
        code->entry_point->waits = INT64_MIN;
        code_free(code);
        return;
    }
    if (cache.used + code->size > cache.capacity) {
        code_drop_if(always, NULL);
        cache.used = 0;
    }
    uint8_t *start = cache.start + cache.used;
    protect(cache.used, code->size, PROT_READ | PROT_WRITE);
    memcpy(start, bytes, code->size);
    protect(cache.used, code->size, PROT_READ | PROT_EXEC);
    cache.used += (code->size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;

    /* Until now, the place where a call returns was an offset. */
    for (Op *op = code->call_ops; op->pointer; op += 2)
        op[1].handler = op[1].number ? (OpHandler)(start + op[1].number) : op_return_to_interpreter;
    code->entry.handler = (OpHandler)start;
    g_ptr_array_add(cache.codes, code);
    set_entry_point(code, &code->entry);
}

void code_free(MachineCode *code)
{
    dependencies_unref(code->dependencies);
    g_array_unref(code->exits);
    g_array_unref(code->exit_values);
    g_free(code->call_ops);
    g_free(code);
}

/* A frame that waits in dropped code has only to return to the interpreter's op instead. */
static void redirect_waiting_frames(void)
{
    FOR_EACH_THREAD(thread) {
        FOR_EACH_FRAME(frame, thread) {
            const Op *op = frame->op;
            if (op && !op->handler && ((const MachineCode *)op->pointer)->is_dropped)
                frame->op = method_call_op(frame->method, op->pc);
        }
    }
}

void code_drop_if(bool (*is_stale)(const MachineCode *code, const void *data), const void *data)
{
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func((GDestroyNotify)code_free);
    for (guint i = cache.codes ? cache.codes->len : 0; i-- > 0;) {
        MachineCode *code = cache.codes->pdata[i];
        if (!is_stale(code, data))
            continue;
        code->is_dropped = true;
        set_entry_point(code, NULL);
        g_ptr_array_add(dropped, g_ptr_array_steal_index_fast(cache.codes, i));
    }
    if (dropped->len > 0)
        redirect_waiting_frames();
}
