#include "engine/model/coroutine.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/mman.h>
#ifndef __x86_64__
#include <ucontext.h>
#endif
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

/* Only the pages that are touched cost memory, so a stack can be as large as a process's. */
enum {
    STACK_SIZE = 8 << 20,
    STACKS_PER_MAPPING = 16,
    GUARD_SIZE = 256 << 10, /* a C function may have large arrays in its frame */
};

struct Coroutine {
    uint8_t *stack; /* its lowest address */
    size_t stack_size;
    void (*body)(void *data);
    void *data;
    bool is_guarded;
#ifdef __x86_64__
    void *stack_pointer;
#else
    ucontext_t context;
#endif
};

static Coroutine process_coroutine;
static Coroutine *current = &process_coroutine;
static GSList *free_stacks;

/* AddressSanitizer has to be told whenever the stack changes. */
static void announce_switch(void **saved, const Coroutine *to)
{
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(saved, to->stack, to->stack_size);
#endif
}

static void confirm_switch(void *saved)
{
#ifdef __SANITIZE_ADDRESS__
    /* The first switch leaves the process's own stack, which is only now told to us. */
    if (process_coroutine.stack)
        __sanitizer_finish_switch_fiber(saved, NULL, NULL);
    else
        __sanitizer_finish_switch_fiber(saved, (const void **)&process_coroutine.stack,
                                        &process_coroutine.stack_size);
#endif
}

static void begin(void)
{
    confirm_switch(NULL);
    current->body(current->data);
    g_assert_not_reached();
}

#ifdef __x86_64__

/* Saves the registers that a call must preserve on one stack, and restores them from another. */
void coroutine_swap_stacks(void **save, void *restore);
__asm__(".pushsection .text\n"
        ".type coroutine_swap_stacks, @function\n"
        "coroutine_swap_stacks:\n"
        "  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "  mov %rsp, (%rdi)\n"
        "  mov %rsi, %rsp\n"
        "  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "  ret\n"
        ".popsection\n");

static void prepare(Coroutine *coroutine)
{
    /* Six registers, the address to return to, and a null one that ends backtraces. */
    uintptr_t *words = (uintptr_t *)(coroutine->stack + STACK_SIZE) - 8;
    memset(words, 0, 8 * sizeof *words);
    words[6] = (uintptr_t)begin;
    coroutine->stack_pointer = words;
}

static void swap(Coroutine *from, Coroutine *to)
{
    coroutine_swap_stacks(&from->stack_pointer, to->stack_pointer);
}

#else

static void prepare(Coroutine *coroutine)
{
    getcontext(&coroutine->context);
    coroutine->context.uc_stack = (stack_t){.ss_sp = coroutine->stack, .ss_size = STACK_SIZE};
    makecontext(&coroutine->context, begin, 0);
}

static void swap(Coroutine *from, Coroutine *to)
{
    swapcontext(&from->context, &to->context);
}

#endif

static uint8_t *take_stack(void)
{
    if (!free_stacks) {
        uint8_t *mapping =
            mmap(NULL, (size_t)STACKS_PER_MAPPING * STACK_SIZE, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
        if (mapping == MAP_FAILED)
            return NULL;
        madvise(mapping, (size_t)STACKS_PER_MAPPING * STACK_SIZE, MADV_NOHUGEPAGE);
        for (size_t i = 0; i < STACKS_PER_MAPPING; i++)
            free_stacks = g_slist_prepend(free_stacks, mapping + i * STACK_SIZE);
    }
    uint8_t *stack = free_stacks->data;
    free_stacks = g_slist_delete_link(free_stacks, free_stacks);
    return stack;
}

Coroutine *coroutine_new(void (*body)(void *data), void *data)
{
    uint8_t *stack = take_stack();
    if (!stack)
        return NULL;
    Coroutine *coroutine = g_new(Coroutine, 1);
    *coroutine = (Coroutine){.stack = stack, .stack_size = STACK_SIZE, .body = body, .data = data};
    prepare(coroutine);
    return coroutine;
}

void coroutine_forget_frames(const Coroutine *coroutine)
{
#ifdef __SANITIZE_ADDRESS__
    ASAN_UNPOISON_MEMORY_REGION(coroutine->stack, STACK_SIZE);
#endif
}

void coroutine_free(Coroutine *coroutine)
{
    coroutine_forget_frames(coroutine);
    free_stacks = g_slist_prepend(free_stacks, coroutine->stack);
    g_free(coroutine);
}

Coroutine *coroutine_current(void)
{
    return current;
}

void coroutine_switch(Coroutine *to)
{
    Coroutine *from = current;
    void *saved = NULL;
    current = to;
    announce_switch(&saved, to);
    swap(from, to);
    confirm_switch(saved);
}

void coroutine_guard(void)
{
    if (!current->is_guarded)
        mprotect(current->stack, GUARD_SIZE, PROT_NONE);
    current->is_guarded = true;
}
