#include "engine/loader/linking.h"

#include "engine/classfile/monitor_pairing.h"
#include "engine/heap/strings.h"
#include "engine/loader/internal.h"
#include "engine/model/roots.h"
#include "engine/verifier/verifier.h"

enum {
    CELLS_PER_CHUNK = 15
};

static Object *new_cells(int32_t count)
{
    ALLOCATE_IN(heap.system);
    return LIBRARY_ARRAY("java/lang/Object", count);
}

/* The cells are arrays that hang from the mirror, each linked to the one before by element 0. */
HeapSlot *class_keep(Class *class, Object *object)
{
    KEEP(object);
    HeapSlot *newest = REF_SLOT(class->mirror, "vm_kept");
    uint32_t position = class->kept_count % CELLS_PER_CHUNK;
    if (position == 0) {
        Object *chunk = new_cells(1 + CELLS_PER_CHUNK);
        if (!chunk)
            return NULL;
        heap_store(element_slot(chunk, 0), heap_load(newest));
        heap_store(newest, chunk);
    }
    class->kept_count++;
    HeapSlot *cell = element_slot(heap_load(newest), 1 + position);
    heap_store(cell, object);
    return cell;
}

static bool assign_constant(const Field *field)
{
    const Constant *constant = &field->owner->file->constants[field->info->constant_value];
    if (field->kind != 'L') {
        value_store_primitive(field->address, field->kind, (Slot){.bits = constant->bits});
        return true;
    }
    heap_store(field->address, string_literal(constant->text));
    return !exception_pending();
}

/* Statics get their cells, all zero. As in HotSpot, constants get their values now too. */
static bool prepare(Class *class)
{
    int32_t references = 0, primitives = 0;
    for (uint32_t i = 0; i < class->field_count; i++)
        if (class->fields[i].access & ACC_STATIC)
            class->fields[i].kind == 'L' ? references++ : primitives++;

    Object *cells = NULL;
    if (references > 0 && !((cells = new_cells(references)) && class_keep(class, cells)))
        return false;
    g_free(class->primitive_statics);
    class->primitive_statics = g_new0(Slot, primitives);

    references = primitives = 0;
    for (uint32_t i = 0; i < class->field_count; i++) {
        Field *field = &class->fields[i];
        if (!(field->access & ACC_STATIC))
            continue;
        field->address = field->kind == 'L' ? (void *)element_slot(cells, references++)
                                            : (void *)&class->primitive_statics[primitives++];
        if (field->info->constant_value && !assign_constant(field))
            return false;
    }
    return true;
}

/* Library methods that work for the VM rather than for the program that happens to call them. */
static const struct {
    const char *owner, *name;
} system_methods[] = {
    {"jdk/internal/loader/BuiltinClassLoader", "loadClass"},
    {"jdk/internal/loader/BuiltinClassLoader", "loadClassOrNull"},
    {"java/lang/invoke/LambdaForm", "compileToBytecode"},
    {"java/lang/invoke/MethodHandle", "customize"},
    /* The library's caches of locale, time-zone, charset and security data. */
    {"java/nio/charset/Charset", "lookup2"},
    {"java/time/zone/ZoneRulesProvider", "getRules"},
    {"java/util/Currency", "getInstance"},
    {"java/util/TimeZone", "setDefaultZone"},
    {"java/util/logging/LogManager", "ensureLogManagerInitialized"},
    {"sun/security/jca/ProviderConfig", "getProvider"},
    {"sun/util/calendar/ZoneInfoFile", "getZoneInfo0"},
    {"sun/util/cldr/CLDRLocaleProviderAdapter", "getCandidateLocales"},
    {"sun/util/cldr/CLDRLocaleProviderAdapter", "isSupportedProviderLocale"},
    {"sun/util/locale/provider/JRELocaleProviderAdapter", "getLocaleResources"},
    {"sun/util/locale/provider/JRELocaleProviderAdapter", "getLanguageTagSet"},
    {"sun/util/locale/provider/LocaleProviderAdapter", "findAdapter"},
    {"sun/util/locale/provider/LocaleProviderAdapter", "forType"},
    {"sun/util/locale/provider/LocaleServiceProviderPool", "findProviders"},
    {"sun/util/locale/provider/TimeZoneNameUtility", "retrieveDisplayNamesImpl"},
    {"sun/util/resources/Bundles", "loadBundleOf"},
    {"sun/util/resources/OpenListResourceBundle", "loadLookup"},
    {"java/util/ListResourceBundle", "loadLookup"},
    {"jdk/internal/reflect/MethodAccessorGenerator", "generate"},
};

static void mark_system_methods(Class *class)
{
    for (size_t i = 0; i < G_N_ELEMENTS(system_methods); i++) {
        if (strcmp(system_methods[i].owner, class->name) != 0)
            continue;
        for (uint32_t m = 0; m < class->method_count; m++)
            if (strcmp(class->methods[m].name, system_methods[i].name) == 0)
                class->methods[m].allocates_for_system = true;
    }
}

/* May load classes. False with VerifyError, or the error of such a load, pending. */
static bool check_code(Class *class)
{
    g_auto(Rejection) rejection = {0};
    if (verify_methods(class, class_load_to_verify, &rejection))
        return true;
    if (!rejection.message)
        return false;
    const char *opcode = opcode_info[rejection.method->code[rejection.pc]].name;
    RAISE(EVENT_CLASS_REJECT, .class = class, .loader = class->loader,
          .method = &class->methods[rejection.method - class->file->methods], .cause = "verify",
          .facts = {{FACT(pc), .number = rejection.pc},
                    {FACT(opcode), .text = opcode ? opcode : "?"},
                    {FACT(problem), .text = rejection.problem},
                    {FACT(expected), .text = rejection.expected ? rejection.expected : ""},
                    {FACT(found_type), .text = rejection.found ? rejection.found : ""}});
    throw_new(rejection.is_format_error ? "java/lang/ClassFormatError" : "java/lang/VerifyError",
              "%s", rejection.message);
    return false;
}

/* javac gives every synchronized block such a handler, so the library's other methods have none. */
static bool catches_everything(const MethodInfo *method)
{
    for (int i = 0; i < method->handler_count; i++)
        if (!method->handlers[i].catch_type)
            return true;
    return false;
}

static void add_lock_records(Method *method)
{
    uint32_t depth;
    method->has_unpaired_monitors = !method_pairs_monitors(method->info, &depth);
    method->operands_start += depth * STACK_LOCK_SLOTS;
    method->frame_slots += depth * STACK_LOCK_SLOTS;
}

static bool verify(Class *class)
{
    bool is_checked = class->loader->kind != LOADER_BOOTSTRAP && !class->is_trusted;
    if ((is_checked && !check_code(class)) || !constraints_allow_overrides(class))
        return false;
    /* Verifying runs class loaders, so another thread may have got here first. */
    if (class->state == CLASS_LOADED) {
        class->state = CLASS_VERIFIED;
        for (uint32_t i = 0; i < class->method_count; i++)
            if (is_checked || catches_everything(class->methods[i].info))
                add_lock_records(&class->methods[i]);
        if (is_checked)
            RAISE(EVENT_CLASS_VERIFY, .class = class, .loader = class->loader);
    }
    return true;
}

bool class_link(Class *class)
{
    if (class->state >= CLASS_PREPARED)
        return true;
    Object *mirror = class->mirror;
    KEEP(mirror);
    if (class->super && !class_link(class->super))
        return false;
    for (int i = 0; i < class->interface_count; i++)
        if (!class_link(class->interfaces[i]))
            return false;

    if (class->state == CLASS_LOADED && !verify(class))
        return false;
    if (class->state == CLASS_VERIFIED) {
        if (!prepare(class))
            return false;
        mark_system_methods(class);
        class->state = CLASS_PREPARED;
        RAISE(EVENT_CLASS_PREPARE, .class = class, .loader = class->loader);
    }
    return true;
}
