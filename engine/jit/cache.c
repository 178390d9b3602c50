/* The code cache: one mapping, filled from one end. Its pages are executable or writable, never
 * both. When it is full all code is uninstalled, and what is still hot soon comes back. */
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
    uint32_t generation; /* goes up each time that it is emptied */
    GPtrArray *codes;    /* those that are installed */
} cache = {.generation = 1};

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
    code->entry_point->code = op;
    code->entry_point->misses = 0;
    method_choose_entry(code->method);
}

static bool always(const MachineCode *code, const void *data)
{
    return true;
}

static void copy_into_cache(MachineCode *code)
{
    size_t size = code->bytes->len;
    if (cache.used + size > cache.capacity) {
        code_uninstall_if(always, NULL);
        cache.used = 0;
        cache.generation++;
    }
    uint8_t *start = cache.start + cache.used;
    protect(cache.used, size, PROT_READ | PROT_WRITE);
    memcpy(start, code->bytes->data, size);
    protect(cache.used, size, PROT_READ | PROT_EXEC);
    cache.used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;

    /* The compiler gave the place where a call returns as an offset. */
    for (Op *op = code->call_ops; op->pointer; op += 2)
        op[1].handler = op[1].number ? (OpHandler)(start + op[1].number) : op_return_to_interpreter;
    code->entry.handler = (OpHandler)start;
    code->cache_generation = cache.generation;
}

void code_install(MachineCode *code)
{
    if (code->cache_generation != cache.generation)
        copy_into_cache(code);
    code->is_installed = true;
    g_ptr_array_add(cache.codes, code);
    set_entry_point(code, &code->entry);
}

void code_free(MachineCode *code)
{
    dependencies_unref(code->dependencies);
    g_array_unref(code->exits);
    g_array_unref(code->exit_values);
    g_byte_array_unref(code->bytes);
    g_clear_pointer(&code->origins, g_array_unref);
    g_free(code->call_ops);
    g_free(code);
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

void code_uninstall_if(bool (*is_stale)(const MachineCode *code, const void *data),
                       const void *data)
{
    g_autoptr(GPtrArray) unwanted = g_ptr_array_new_with_free_func((GDestroyNotify)code_free);
    guint count = cache.codes ? cache.codes->len : 0;
    for (guint i = count; i-- > 0;) {
        MachineCode *code = cache.codes->pdata[i];
        if (!is_stale(code, data))
            continue;
        code->is_installed = false;
        set_entry_point(code, NULL);
        g_ptr_array_remove_index_fast(cache.codes, i);
        if (code->is_secondary)
            g_ptr_array_add(unwanted, code);
    }
    if (count > 0 && cache.codes->len < count)
        redirect_waiting_frames();
}
