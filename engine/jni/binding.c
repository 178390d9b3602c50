#include "engine/jni/binding.h"

#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/heap/private_memory.h"
#include "engine/heap/strings.h"
#include "engine/jni/libraries.h"
#include "engine/jni/references.h"
#include "engine/jni/table.h"
#include "engine/loader/calls.h"
#include "engine/model/loader.h"
#include "engine/model/release.h"
#include "engine/model/roots.h"
#include "engine/model/upcalls_calls.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/record_replay/inputs.h"
#include "engine/record_replay/waiting.h"
#include "engine/thread/scheduler.h"

#include <ffi.h>

enum {
    LEADING_PARAMETERS = 2, /* the JNIEnv, then `this` or the class */
    /* That many parameters travel in registers on x86-64 and AArch64, whatever their types. */
    REGISTER_PARAMETERS = 6,
};

typedef Slot (*Invoker)(void *invocation);

typedef struct {
    void *function; /* an address in the live run, which a replay never calls */
    Symbol library;
    bool is_users;
    Invoker invoker;
    char *kinds; /* of its Java parameters */
    bool lends_arrays;
    uint32_t zip_output; /* the parameter that is an inflater's or deflater's output array, or 0 */
    ffi_cif signature;
    ffi_type *types[];
} Binding;

typedef struct {
    Binding *binding;
    char result_kind;
    Slot *values;
} Invocation;

static ffi_type *ffi_type_of(char kind)
{
    switch (kind) {
    case 'V':
        return &ffi_type_void;
    case 'F':
        return &ffi_type_float;
    case 'D':
        return &ffi_type_double;
    case 'J':
        return &ffi_type_sint64;
    default: /* the small types are ints in slots and in registers alike */
        return kind_is_reference(kind) ? &ffi_type_pointer : &ffi_type_sint32;
    }
}

/* Libraries get copies of arrays, so that the log sees what they change. That would make zlib's
 * natives copy a whole array for each little piece of it, so they alone get the array itself. They
 * change only their output, and their result says how much of it. */
static bool is_zlib_native(const Method *method)
{
    return method->owner->loader == bootstrap_loader() &&
           g_str_has_prefix(method->owner->name, "java/util/zip/");
}

static bool fills_zip_output(const Method *method)
{
    return is_zlib_native(method) && g_pattern_match_simple("??flate*Bytes", method->name);
}

static Invoker choose_invoker(const Binding *binding, char result_kind);

static Binding *binding_new(const Method *method)
{
    size_t types_size = (LEADING_PARAMETERS + method->argument_slots) * sizeof(ffi_type *);
    Binding *binding = g_malloc0(sizeof(Binding) + types_size + method->argument_slots + 1);
    binding->kinds = (char *)binding->types + types_size;
    uint32_t count = 0;
    while (count < LEADING_PARAMETERS)
        binding->types[count++] = &ffi_type_pointer;
    for (const char *p = method->descriptor + 1; *p != ')'; p = descriptor_next(p)) {
        if (*p == '[' && fills_zip_output(method))
            binding->zip_output = count;
        binding->kinds[count - LEADING_PARAMETERS] = kind_is_reference(*p) ? 'L' : *p;
        binding->types[count++] = ffi_type_of(*p);
    }
    binding->lends_arrays = is_zlib_native(method);
    ffi_prep_cif(&binding->signature, FFI_DEFAULT_ABI, count, ffi_type_of(method->result_kind),
                 binding->types);
    binding->invoker = choose_invoker(binding, method->result_kind);
    return binding;
}

void binding_set(Method *method, void *function, Symbol library)
{
    if (!method->binding)
        method->binding = binding_new(method);
    Binding *binding = method->binding;
    binding->function = function;
    binding->library = library;
    binding->is_users = library && library_is_users(library);
}

Symbol binding_library(const Method *method)
{
    const Binding *binding = method->binding;
    return binding ? binding->library : NULL;
}

bool binding_lends_arrays(const Method *method)
{
    return ((const Binding *)method->binding)->lends_arrays;
}

/* `output` is the array, the offset and the length. After an error any of that may have changed. */
static void log_zip_output(const Slot *output, Slot result)
{
    enum {
        WRITTEN_SHIFT = 31
    };
    size_t written = exception_pending() ? output[2].i : result.j >> WRITTEN_SHIFT & INT32_MAX;
    const uint8_t *bytes = ELEMENTS(uint8_t, reference_object(output[0].bits)) + output[1].i;
    ASK(JNI_SetByteArrayRegion, word_operand(output[0].bits), word_operand(output[1].i),
        word_operand(written), bytes_operand(bytes, written));
}

static Slot invoke(void *data)
{
    const Invocation *invocation = data;
    Binding *binding = invocation->binding;
    void *pointers[binding->signature.nargs];
    for (uint32_t i = 0; i < binding->signature.nargs; i++)
        pointers[i] = &invocation->values[i];
    Slot result = NO_VALUE;
    ffi_call(&binding->signature, FFI_FN(binding->function), &result, pointers);
    if (binding->zip_output)
        log_zip_output(invocation->values + binding->zip_output, result);
    return jni_narrow(result, invocation->result_kind);
}

#define SIX(type) type, type, type, type, type, type
#define ALL_SIX(slots, member)                                                                     \
    (slots)[0].member, (slots)[1].member, (slots)[2].member, (slots)[3].member, (slots)[4].member, \
        (slots)[5].member

/* The same without libffi, which takes longer than a small function does. Integers and floating
 * values have registers of their own, and a function ignores those that it does not declare. */
static Slot invoke_with_registers(void *data)
{
    const Invocation *invocation = data;
    const Binding *binding = invocation->binding;
    Slot *words = invocation->values, floats[REGISTER_PARAMETERS] = {0};
    Slot *next_word = words + LEADING_PARAMETERS, *next_float = floats, *value = next_word;
    for (const char *kind = binding->kinds; *kind; kind++)
        *(*kind == 'F' || *kind == 'D' ? next_float++ : next_word++) = *value++;
    char kind = invocation->result_kind;
    double (*gives_float)(SIX(int64_t), SIX(double)) = binding->function;
    int64_t (*gives_word)(SIX(int64_t), SIX(double)) = binding->function;
    Slot result = kind == 'F' || kind == 'D'
                      ? double_slot(gives_float(ALL_SIX(words, j), ALL_SIX(floats, d)))
                      : long_slot(gives_word(ALL_SIX(words, j), ALL_SIX(floats, d)));
    return jni_narrow(result, kind);
}

/* And without floating values, as most natives are. */
static Slot invoke_with_words(void *data)
{
    const Invocation *invocation = data;
    int64_t (*function)(SIX(int64_t)) = invocation->binding->function;
    Slot result = long_slot(function(ALL_SIX(invocation->values, j)));
    return invocation->result_kind == 'I' ? int_slot(result.i)
                                          : jni_narrow(result, invocation->result_kind);
}

static Invoker choose_invoker(const Binding *binding, char result_kind)
{
    if (binding->signature.nargs > REGISTER_PARAMETERS || binding->zip_output)
        return invoke;
    bool has_floating = strpbrk(binding->kinds, "FD") || result_kind == 'F' || result_kind == 'D';
    return has_floating ? invoke_with_registers : invoke_with_words;
}

/* Java's slots as C parameters, with a local reference in place of each object. */
static void marshal(const Method *method, const Slot *args, Slot *values)
{
    const Binding *binding = method->binding;
    (values++)->bits = (uintptr_t)jni_env();
    *values++ = local_new(method->access & ACC_STATIC ? method->owner->mirror : (args++)->ref);
    for (const char *kind = binding->kinds; *kind; kind++) {
        if (*kind == 'I') {
            *values++ = *args++;
            continue;
        }
        /* The JDK's libraries use an address as it is given. The user's may follow it anywhere. */
        if (*kind == 'J' && binding->is_users)
            private_memory_expose_all();
        else if (*kind == 'J')
            private_memory_expose(args->bits);
        *values++ = *kind == 'L' ? local_new(args->ref) : *args;
        args += kind_slots(*kind);
    }
}

static Slot call_library(Slot *args)
{
    Method *method = machine.thread->frame->method;
    Binding *binding = method->binding;
    if (!binding->function) {
        /* Its library has unregistered it. */
        method->native = NULL;
        if (!native_bind(method))
            return NO_VALUE;
    }
    if (!thread_has_native_stack()) {
        throw_stack_overflow();
        return NO_VALUE;
    }
    uint32_t depth = locals_push_frame();
    Slot few[REGISTER_PARAMETERS] = {0};
    Slot *values = binding->invoker != invoke ? few : g_newa(Slot, binding->signature.nargs);
    marshal(method, args, values);
    Slot result = call_run(binding->library, binding->is_users, binding->invoker,
                           &(Invocation){binding, method->result_kind, values});
    if (method->result_kind == 'L')
        result = ref_slot(exception_pending() ? NULL : reference_object(result.bits));
    locals_pop_to(depth);
    return result;
}

/* StrictMath's natives keep no state and use no JNI, so they need no log. */

static void *pure_function(void)
{
    return ((Binding *)machine.thread->frame->method->binding)->function;
}

static Slot call_pure_unary(Slot *args)
{
    double (*function)(void *, void *, double) = pure_function();
    return double_slot(function(NULL, NULL, args[0].d));
}

static Slot call_pure_binary(Slot *args)
{
    double (*function)(void *, void *, double, double) = pure_function();
    return double_slot(function(NULL, NULL, args[0].d, args[2].d));
}

/* NIO ends a blocked call by signalling its OS thread. Ours all share one. */

static Slot native_thread_current(Slot *args)
{
    return long_slot(machine.thread->id);
}

static Slot native_thread_signal(Slot *args)
{
    waiting_interrupt(thread_by_id((uint32_t)args[0].j));
    return NO_VALUE;
}

static NativeFunction find_replacement(const Method *method)
{
    if (method->owner->name != SYMBOL("sun/nio/ch/NativeThread"))
        return NULL;
    if (g_str_has_prefix(method->name, "current"))
        return native_thread_current;
    return g_str_has_prefix(method->name, "signal") ? native_thread_signal : NULL;
}

/* Spells a name with the letters that C allows, as the JNI specification prescribes. */
static void append_mangled(GString *symbol, const char *text, char end)
{
    static const char escaped[] = "_;[";
    for (; *text != end; text = g_utf8_next_char(text)) {
        const char *escape = strchr(escaped, *text);
        if (g_ascii_isalnum(*text))
            g_string_append_c(symbol, *text);
        else if (*text == '/')
            g_string_append_c(symbol, '_');
        else if (escape)
            g_string_append_printf(symbol, "_%d", (int)(escape - escaped) + 1);
        else
            g_string_append_printf(symbol, "_0%04x", g_utf8_get_char(text));
    }
}

/* Searches the libraries that the method's class loader has loaded. */
static void *ask_loader(const Method *method, const char *symbol)
{
    ALLOCATE_IN(heap.system);
    Object *name = string_new(symbol);
    KEEP(name);
    Object *java_name = name ? string_new(method->name) : NULL;
    if (!java_name)
        return NULL;
    Object *loader = loader_object(method->owner->loader);
    Slot address = release_has(SINCE_FIND_NATIVE_WITH_CLASS)
                       ? call_static("java/lang/ClassLoader", "findNative",
                                     "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;"
                                     "Ljava/lang/String;)J",
                                     loader, method->owner->mirror, name, java_name)
                       : call_static("java/lang/ClassLoader", "findNative",
                                     "(Ljava/lang/ClassLoader;Ljava/lang/String;)J", loader, name);
    return exception_pending() ? NULL : (void *)address.bits;
}

static bool find_in_libjava(Method *method, const char *symbol)
{
    void *function = method->owner->loader == bootstrap_loader() ? libjava_find(symbol) : NULL;
    if (function)
        binding_set(method, function, libjava_path());
    return function;
}

static bool find_in_loader(Method *method, const char *symbol)
{
    void *function = exception_pending() ? NULL : ask_loader(method, symbol);
    if (function)
        binding_set(method, function, library_of(function));
    return function;
}

/* An overloaded native adds its parameters to its name. */
static bool find_function(Method *method)
{
    g_autoptr(GString) symbol = g_string_new("Java_");
    append_mangled(symbol, method->owner->name, '\0');
    g_string_append_c(symbol, '_');
    append_mangled(symbol, method->name, '\0');
    g_autofree char *short_name = g_strdup(symbol->str);
    g_string_append(symbol, "__");
    append_mangled(symbol, method->descriptor + 1, ')');
    return find_in_libjava(method, short_name) || find_in_libjava(method, symbol->str) ||
           find_in_loader(method, short_name) || find_in_loader(method, symbol->str);
}

bool binding_find(Method *method)
{
    method->native = find_replacement(method);
    if (method->native)
        return true;
    const Binding *registered = method->binding;
    if (!(registered && registered->function) && !find_function(method))
        return false;
    if (method->owner->name == SYMBOL("java/lang/StrictMath"))
        method->native = method->argument_slots == 2 ? call_pure_unary : call_pure_binary;
    else
        method->native = call_library;
    return true;
}
