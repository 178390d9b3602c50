#include "ui/words/bytecodes.h"

#include "ui/view/items.h"
#include "ui/words/names.h"
#include "ui/words/template.h"

#include <glib/gi18n.h>

typedef struct {
    const char *patterns; /* mnemonics, with ? and *, separated by spaces */
    const char *help;
    const char *sentences[4]; /* the first whose gaps can all be filled is used */
} Wording;

/* The gaps: {op} is the mnemonic; {a}, {b} and {c} are what it popped, deepest first, and {inputs}
 * all of that; {result} is what it pushed. {taken}, {not-taken}, {entered}, {pushed-zero},
 * {private} and {constructor} are empty, and only choose the sentence. */
static const Wording wordings[] = {
    {"nop wide",
     N_("Changes no value. wide makes the operands of the next instruction twice as long."),
     {N_("{op} changed nothing.")}},
    {"?const_* bipush sipush",
     N_("Pushes a constant that is part of the instruction itself."),
     {N_("{op} pushed the constant {result} onto the operand stack.")}},
    {"ldc*",
     N_("Pushes a number, string or class from the run-time constant pool."),
     {N_("{op} pushed {result} from the constant pool onto the operand stack.")}},
    {"?load*",
     N_("Pushes a copy of a local variable. The first letter is its type: i for int, l for long, "
        "f for float, d for double and a for a reference."),
     {N_("{op} copied {result} from the local variable {local} (slot {slot}) onto the operand "
         "stack."),
      N_("{op} copied {result} from the unnamed slot {slot} onto the operand stack.")}},
    {"?store*",
     N_("Pops a value into a local variable."),
     {N_("{op} popped {a} and stored it in the local variable {local} (slot {slot})."),
      N_("{op} popped {a} and stored it in the unnamed slot {slot}.")}},
    {"iinc",
     N_("Adds a constant to an int local variable, without using the operand stack."),
     {N_("{op} changed the local variable {local} from {local-before} to {local-value}, without "
         "using the operand stack."),
      N_("{op} changed the unnamed slot {slot} from {local-before} to {local-value}.")}},
    {"?aload",
     N_("Pops an array and an index, checks the index, and pushes that element."),
     {N_("{op} read element {b} of {a} and pushed {result}.")}},
    {"?astore",
     N_("Pops an array, an index and a value, checks the index, and stores the value there."),
     {N_("{op} stored {c} in element {b} of {a}, in place of {before}."),
      N_("{op} stored {c} in element {b} of {a}.")}},
    {"pop*",
     N_("Throws away the top of the operand stack: one slot, or two for pop2."),
     {N_("{op} threw away {inputs} from the top of the operand stack.")}},
    {"dup",
     N_("Pushes a second copy of the top value. A reference is copied, never its object."),
     {N_("{op} pushed a second copy of {a}, so that one is left after the other is used.")}},
    {"dup?* swap",
     N_("Copies or reorders the values at the top of the operand stack."),
     {N_("{op} turned the top of the operand stack from [{inputs}] into [{outputs}].")}},
    {"?add ?sub ?mul ?div ?rem",
     N_("Pops two numbers and pushes their sum, difference, product, quotient or remainder. "
        "Integers wrap around on overflow, and integer division by zero throws."),
     {N_("{op} popped two numbers and pushed the result: {a} {operator} {b} = {result}.")}},
    {"?shl ?shr ?ushr ?and ?or ?xor",
     N_("Pops two integers, shifts or combines their bits, and pushes the result."),
     {N_("{op} popped two numbers and pushed the result: {a} {operator} {b} = {result}.")}},
    {"?neg",
     N_("Pops a number and pushes its negation."),
     {N_("{op} negated {a} and pushed {result}.")}},
    {"?2?",
     N_("Converts the top value to another primitive type. Narrowing may lose information."),
     {N_("{op} converted {a} to the type {new-type} and pushed {result}.")}},
    {"?cmp*",
     N_("Compares two numbers and pushes -1, 0 or 1. With NaN, the forms ending in l push -1 and "
        "those ending in g push 1."),
     {N_("{op} compared {a} with {b} and pushed {result}, for a branch to test.")}},
    {"if_*",
     N_("Pops two values, and jumps if the comparison holds. References are equal only if they "
        "point to the same object."),
     {N_("{op} found that {a} {operator} {b} is true, so it jumped to {target}.{taken}"),
      N_("{op} found that {a} {operator} {b} is false, so it did not jump.{not-taken}")}},
    {"if*",
     N_("Pops a value, compares it with zero or null, and jumps if the comparison holds. The "
        "boolean false is zero."),
     {N_("{op} found that {a} {operator} {zero} is true, so it jumped to {target}.{taken}"),
      N_("{op} found that {a} {operator} {zero} is false, so it did not jump.{not-taken}")}},
    {"goto*", N_("Jumps: it sets the PC register."), {N_("{op} set the PC register to {target}.")}},
    {"jsr* ret",
     N_("Enters or leaves a subroutine. Only old compilers used these, for finally blocks."),
     {N_("{op} set the PC register to {target}.")}},
    {"*switch",
     N_("Pops an int and jumps to its case. tableswitch indexes a table; lookupswitch searches a "
        "sorted list."),
     {N_("{op} popped {a} and jumped to the code for that case, at {target}.")}},
    {"?return",
     N_("Ends the method: its frame is removed, and the result is pushed for the caller."),
     {N_("{op} ended {method}: its frame is gone, and the caller has received {a}.")}},
    {"return",
     N_("Ends a method that has no result: its frame is removed."),
     {N_("{op} ended {method}: its frame is gone.")}},
    {"getstatic",
     N_("Pushes the value of a static field, initialising its class first if need be."),
     {N_("{op} read the static field {member} and pushed {result}.")}},
    {"putstatic",
     N_("Pops a value into a static field, initialising its class first if need be."),
     {N_("{op} popped {a} and stored it in the static field {member}.")}},
    {"getfield",
     N_("Pops a reference and pushes the value of one of that object's fields."),
     {N_("{op} read the field {field} of {a} and pushed {result}.")}},
    {"putfield",
     N_("Pops a reference and a value, and stores the value in that object's field."),
     {N_("{op} popped two values and stored {b} in the field {field} of {a}.")}},
    {"invokevirtual invokeinterface",
     N_("Calls an instance method. The receiver's class at run time decides which method runs, "
        "unless it is private or final."),
     {N_("{op} pushed a frame for {callee}, with {a} as this. A private method cannot be "
         "overridden, so there was nothing to choose.{private}"),
      N_("{op} chose {callee} by the class of {a}, and pushed a frame for it.{entered}"),
      N_("{op} called {field} on {a}, and the call returned {result}."),
      N_("{op} called {field} on {a}, and the call has returned.")}},
    {"invokespecial",
     N_("Calls a constructor or a superclass's method, without looking at the receiver's class. "
        "Before Java 11, javac used it for private methods too."),
     {N_("{op} pushed a frame for the constructor {callee}, with {a} as "
         "this.{constructor}{entered}"),
      N_("{op} pushed a frame for {callee}, with {a} as this.{entered}"),
      N_("{op} called {member} on {a}, and the call returned {result}."),
      N_("{op} called {member} on {a}, and the call has returned.")}},
    {"invokestatic",
     N_("Calls a static method. The arguments move from the operand stack to the new frame's "
        "local variables."),
     {N_("{op} pushed a frame for {callee} and moved {inputs} into its local variables.{entered}"),
      N_("{op} pushed a frame for {callee}.{entered}"),
      N_("{op} called {member}, which returned {result}."),
      N_("{op} called {member}, which has finished.")}},
    {"invokedynamic",
     N_("Calls whatever a bootstrap method linked here on first use. Lambdas and string + use it."),
     {N_("{op} ran the call site {field}, which pushed {result}."),
      N_("{op} ran the call site {field}.")}},
    {"new",
     N_("Allocates an object in the heap with its fields at zero. Its constructor is a separate "
        "call."),
     {N_("{op} allocated {result} with its fields at their default values. No constructor has run "
         "yet.")}},
    {"*newarray",
     N_("Pops a length for each dimension and allocates an array of default values."),
     {N_("{op} popped {inputs} and allocated the array {result}, filled with default values.")}},
    {"arraylength",
     N_("Pops an array and pushes its length."),
     {N_("{op} pushed {result}, the length of {a}.")}},
    {"athrow",
     N_("Pops an exception and throws it: frames are searched for a handler, innermost first."),
     {N_("{op} threw {a}.")}},
    {"checkcast",
     N_("Throws ClassCastException unless the top reference is null or has the given type."),
     {N_("{op} checked that {a} may be used as {type}. The object itself is unchanged.")}},
    {"instanceof",
     N_("Pops a reference, and pushes 1 if its object has the given type, otherwise 0."),
     {N_("{op} found that {a} is not an instance of {type}, and pushed 0.{pushed-zero}"),
      N_("{op} found that {a} is an instance of {type}, and pushed 1.")}},
    {"monitorenter",
     N_("Takes an object's monitor, waiting while another thread holds it. It starts a "
        "synchronized block."),
     {N_("{op} took the monitor of {a}.")}},
    {"monitorexit",
     N_("Releases an object's monitor. It ends a synchronized block."),
     {N_("{op} released the monitor of {a}.")}},
};

static const Wording *wording_of(const char *mnemonic)
{
    for (guint i = 0; i < G_N_ELEMENTS(wordings); i++) {
        g_auto(GStrv) patterns = g_strsplit(wordings[i].patterns, " ", -1);
        for (char **pattern = patterns; *pattern; pattern++)
            if (g_pattern_match_simple(*pattern, mnemonic))
                return &wordings[i];
    }
    return NULL;
}

const char *opcode_help(const char *mnemonic)
{
    const Wording *wording = wording_of(mnemonic);
    return wording ? _(wording->help) : NULL;
}

typedef struct {
    const char *ending, *meaning;
} Ending;

static char *meaning_of(const Ending *endings, const char *mnemonic)
{
    for (; endings->ending; endings++)
        if (g_str_has_suffix(mnemonic, endings->ending))
            return g_strdup(endings->meaning);
    return NULL;
}

static const Ending operators[] = {{"add", "+"}, {"sub", "−"},      {"mul", "×"},   {"div", "/"},
                                   {"rem", "%"}, {"ushr", ">>>"},   {"shl", "<<"},  {"shr", ">>"},
                                   {"and", "&"}, {"xor", "^"},      {"or", "|"},    {"eq", "=="},
                                   {"ne", "!="}, {"lt", "<"},       {"ge", ">="},   {"gt", ">"},
                                   {"le", "<="}, {"nonnull", "!="}, {"null", "=="}, {0}};

static const Ending types[] = {{"i", "int"},  {"l", "long"}, {"f", "float"}, {"d", "double"},
                               {"b", "byte"}, {"c", "char"}, {"s", "short"}, {0}};

/* Takes the reference to `value`. */
static char *words_for(Value value)
{
    return value.kind ? value_title(value) : NULL;
}

static char *words_for_list(ValueList values)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(4, g_free, TRUE);
    FOR_EACH_ITEM(value, values)
        g_ptr_array_add(words, value_title(*value));
    return words->len ? g_strjoinv(", ", (char **)words->pdata) : NULL;
}

static char *fill_local_gap(const char *gap, const LocalAccess *local)
{
    if (g_str_equal(gap, "local-before"))
        return words_for(local->before);
    if (g_str_equal(gap, "local-value"))
        return words_for(local->value);
    if (g_str_equal(gap, "slot"))
        return g_strdup_printf("%d", (int)local->slot);
    return g_str_equal(gap, "local") && !local->temporary ? g_strdup(local->name) : NULL;
}

static char *fill_value_gap(const char *gap, const Executed *ran)
{
    if (strlen(gap) == 1)
        return words_for(value_at(ran->inputs, gap[0] - 'a'));
    if (g_str_equal(gap, "result"))
        return words_for(value_at(ran->outputs, 0));
    if (g_str_equal(gap, "inputs"))
        return words_for_list(ran->inputs);
    if (g_str_equal(gap, "outputs"))
        return words_for_list(ran->outputs);
    if (g_str_equal(gap, "before"))
        return words_for(ran->before);
    if (g_str_equal(gap, "threw"))
        return words_for(ran->threw);
    if (g_str_equal(gap, "target"))
        return ran->has_target ? g_strdup_printf("%d", (int)ran->target) : NULL;
    return ran->local ? fill_local_gap(gap, ran->local) : NULL;
}

/* 1 or 0 for a gap that only tests something, and -1 for any other. */
static int condition(const char *gap, const Executed *ran)
{
    Value result = value_at(ran->outputs, 0);
    if (g_str_equal(gap, "taken") || g_str_equal(gap, "not-taken"))
        return ran->taken == g_str_equal(gap, "taken");
    if (g_str_equal(gap, "entered"))
        return ran->entered != NULL;
    if (g_str_equal(gap, "private"))
        return ran->private;
    if (g_str_equal(gap, "constructor"))
        return strstr(ran->entered ?: "", "<init>") != NULL;
    if (g_str_equal(gap, "pushed-zero"))
        return (result.kind == VALUE_INT || result.kind == VALUE_BOOLEAN) && result.integer == 0;
    return -1;
}

static char *fill_gap(const char *gap, gconstpointer data)
{
    const Executed *ran = data;
    const char *opcode = ran->opcode;
    const MemberRecord *member = ran->member;
    if (condition(gap, ran) >= 0)
        return condition(gap, ran) ? g_strdup("") : NULL;
    if (g_str_equal(gap, "op"))
        return g_strdup(opcode);
    if (g_str_equal(gap, "operator"))
        return meaning_of(operators, opcode);
    if (g_str_equal(gap, "new-type"))
        return meaning_of(types, opcode);
    if (g_str_equal(gap, "zero"))
        return g_strdup(g_str_has_suffix(opcode, "null") ? "null" : "0");
    if (g_str_equal(gap, "method"))
        return method_title(&ran->running);
    if (g_str_equal(gap, "innermost"))
        return ran->innermost ? method_title(&ran->innermost->running) : NULL;
    if (g_str_equal(gap, "callee"))
        return ran->entered ? member_title(ran->entered) : NULL;
    if (g_str_equal(gap, "type"))
        return g_strdup(class_title(ran->type ?: "?"));
    if (g_str_equal(gap, "field"))
        return g_strdup(member ? member->name : NULL);
    if (g_str_equal(gap, "member"))
        return g_strdup_printf("%s.%s", class_title(member && member->class ? member->class : ""),
                               member ? member->name : "");
    return fill_value_gap(gap, ran);
}

/* For a bytecode that has led to some other frame than that of a Java method which it calls. */
static const char *detour_sentence(const Executed *ran)
{
    const char *entered = ran->entered;
    if (!entered)
        return NULL;
    const FrameRecord *top = OR_EMPTY(FrameRecord, ran->innermost);
    g_autofree char *running = g_strconcat(top->class, ".", top->method, NULL);
    if (g_str_has_suffix(running, ".<clinit>"))
        return _("{op} has to wait: a class must be initialised first, so {innermost} runs.");
    if (!g_str_has_prefix(ran->opcode, "invoke"))
        return _("{op} has to wait: the machine runs {innermost} for it first.");
    if (!g_str_equal(running, entered))
        return _("{op} is calling {field}, which has led to a call of {innermost}.");
    return top->native ? _("{op} called the native method {callee}. It has no bytecode, and "
                           "runs on the native method stack.")
                       : NULL;
}

char *explain_bytecode(const Executed *ran)
{
    const char *opcode = ran->opcode;
    const Wording *wording = wording_of(opcode);
    if (ran->threw.kind && !g_str_equal(opcode, "athrow"))
        return fill_template(_("{op} did not finish: {threw} was thrown."), fill_gap, ran);
    const char *detour = detour_sentence(ran);
    char *waiting = detour ? fill_template(detour, fill_gap, ran) : NULL;
    if (waiting)
        return waiting;
    for (guint i = 0; wording && i < G_N_ELEMENTS(wording->sentences) && wording->sentences[i];
         i++) {
        char *sentence = fill_template(_(wording->sentences[i]), fill_gap, ran);
        if (sentence)
            return sentence;
    }
    return g_strdup_printf("%s: %s", opcode, wording ? _(wording->help) : "");
}
