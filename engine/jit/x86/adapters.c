/* Where machine code and the interpreter call and return to each other.
 *
 * A processor guesses where `ret` leads from the latest `call`, and far better than it guesses any
 * other jump. So machine code uses the two, although it keeps nothing on the C stack: the callee
 * drops the return address at once, and pushes it again just before it returns. These adapters do
 * the same for an interpreted callee. */
#include "engine/interpreter/upcalls_jit.h"
#include "engine/jit/code.h"

G_STATIC_ASSERT(offsetof(Frame, method) == 0 && offsetof(Frame, slots) == 8 && sizeof(Frame) == 32);
G_STATIC_ASSERT(offsetof(Method, entry) == 0);
G_STATIC_ASSERT(offsetof(Op, handler) == 0 && offsetof(Op, pointer) == 16);

#ifdef __x86_64__
__asm__(".pushsection .text\n"
        ".globl jit_call_interpreter, op_return_to_machine_code\n"
        ".type jit_call_interpreter, @function\n"
        "jit_call_interpreter:\n"
        "  pop %rax\n"
        "  mov (%rcx), %rax\n" /* frame->method */
        "  mov (%rax), %rdi\n" /* method->entry */
        "  jmp *(%rdi)\n"
        ".type op_return_to_machine_code, @function\n"
        "op_return_to_machine_code:\n"
        "  sub $32, %rcx\n" /* back to the callee's frame and slots */
        "  mov 8(%rcx), %rsi\n"
        "  push 16(%rdi)\n"
        "  ret\n"
        ".popsection\n");
#else
void jit_call_interpreter(void)
{
    g_assert_not_reached();
}

OP(op_return_to_machine_code)
{
    g_assert_not_reached();
}
#endif
