#include "engine/natives/assertions.h"

#include "engine/model/options.h"
#include "engine/model/roots.h"
#include "engine/natives/values.h"

/* One of -ea:Name, -ea:some.package... or their opposites. */
typedef struct {
    char *name;
    bool is_package, enabled;
} AssertionRule;

static GArray *rules; /* of AssertionRule, in the order given */
static bool in_program, in_system;

/* `scope` is what follows -ea or -da: nothing, ":Name" or ":some.package...". */
static bool read_assertion_scope(const char *scope, bool enabled)
{
    if (!*scope)
        in_program = enabled;
    if (*scope != ':')
        return !*scope;
    bool is_package = g_str_has_suffix(scope, "...");
    AssertionRule rule = {g_strndup(scope + 1, strlen(scope) - (is_package ? 4 : 1)), is_package,
                          enabled};
    g_array_append_val(rules, rule);
    return true;
}

static bool read_assertion_option(const char *option)
{
    static const char *const user[] = {"-ea", "-enableassertions", "-da", "-disableassertions"};
    static const char *const system[] = {"-esa", "-enablesystemassertions", "-dsa",
                                         "-disablesystemassertions"};
    for (size_t i = 0; i < G_N_ELEMENTS(user); i++) {
        bool enabled = user[i][1] == 'e';
        if (g_str_has_prefix(option, user[i]))
            return read_assertion_scope(option + strlen(user[i]), enabled);
        if (g_str_equal(option, system[i])) {
            in_system = enabled;
            return true;
        }
    }
    return false;
}

/* How closely a rule names a class: by itself, by a longer or shorter package, or not (-1). */
static int closeness(const AssertionRule *rule, const char *class_name)
{
    int length = (int)strlen(rule->name);
    if (!rule->is_package)
        return g_str_equal(rule->name, class_name) ? INT_MAX : -1;
    if (length == 0)
        return strchr(class_name, '.') ? -1 : 0;
    return g_str_has_prefix(class_name, rule->name) && class_name[length] == '.' ? length : -1;
}

static bool is_wanted(const char *class_name, bool is_system)
{
    bool enabled = is_system ? in_system : in_program;
    int closest = 0;
    for (guint i = 0; i < rules->len; i++) {
        const AssertionRule *rule = &g_array_index(rules, AssertionRule, i);
        if (closeness(rule, class_name) >= closest) {
            closest = closeness(rule, class_name);
            enabled = rule->enabled;
        }
    }
    return enabled;
}

void assertions_read_options(void)
{
    rules = g_array_new(false, false, sizeof(AssertionRule));
    for (const char *const *option = options_all(); *option; option++)
        if (read_assertion_option(*option))
            options_has(*option);
}

static Slot desired_assertion_status(Slot *args)
{
    const Class *class = mirror_class(args[0].ref);
    g_autofree char *name = class_dotted_name(class);
    return int_slot(is_wanted(name, class->loader->kind == LOADER_BOOTSTRAP));
}

static bool export_rules(bool packages, Object **names, Object **choices)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_autoptr(GByteArray) enabled = g_byte_array_new();
    for (guint i = 0; i < rules->len; i++) {
        const AssertionRule *rule = &g_array_index(rules, AssertionRule, i);
        if (rule->is_package == packages) {
            g_ptr_array_add(texts, rule->name);
            g_byte_array_append(enabled, (const guint8 *)&rule->enabled, 1);
        }
    }
    *names = TRY_NULL(string_array(texts));
    *choices = TRY_NULL(primitive_array('Z', enabled->data, (int32_t)enabled->len));
    return true;
}

static Slot retrieve_directives(Slot *args)
{
    Object *names = NULL, *choices = NULL;
    Object *directives = TRY(call_new("java/lang/AssertionStatusDirectives", "()V"));
    KEEP(names);
    KEEP(directives);
    TRY(export_rules(false, &names, &choices));
    SET_REF(directives, "classes", names);
    SET_REF(directives, "classEnabled", choices);
    TRY(export_rules(true, &names, &choices));
    SET_REF(directives, "packages", names);
    SET_REF(directives, "packageEnabled", choices);
    FIELD(bool, directives, "deflt") = in_program;
    return ref_slot(directives);
}

const Native assertion_natives[] = {
    {"java/lang/Class", NULL},
    {"desiredAssertionStatus0(L)Z", desired_assertion_status},

    {"java/lang/ClassLoader", NULL},
    {"retrieveDirectives()L", retrieve_directives},
    {0},
};
