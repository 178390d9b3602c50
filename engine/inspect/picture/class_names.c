#include "engine/inspect/picture/class_names.h"

#include "engine/inspect/picture/lambdas.h"
#include "engine/inspect/reply.h"
#include "engine/loader/loading.h"
#include "engine/natives/nesting.h"

/* NULL for an anonymous class. */
static const char *simple_name(const Class *class)
{
    Nesting nesting = class_nesting(class);
    const char *name = class->file ? class->file->name : class->name;
    const char *slash = strrchr(name, '/');
    return nesting.inner ? nesting.simple_name : slash ? slash + 1 : name;
}

const Class *class_enclosing(const Class *class)
{
    Symbol outer = class_nesting(class).outer;
    /* Names get shorter on the way out, unless the attribute lies. */
    return outer && strlen(outer) < strlen(class->name) ? class_find_loaded(class->loader, outer)
                                                        : NULL;
}

static bool has_namesake(const Class *class, const char *name)
{
    FOR_EACH_CLASS(other)
        if (other->is_user && other->name != class->name && g_str_has_suffix(other->name, name) &&
            g_strcmp0(simple_name(other), name) == 0)
            return true;
    return false;
}

const char *class_student_name(const Class *class)
{
    if (class->component)
        return reply_keep(g_strconcat(class_student_name(class->component), "[]", NULL));
    if (class_is_lambda(class) || (class_is_proxy(class) && class->interface_count > 0))
        return class_student_name(class->interfaces[0]);

    const char *name = simple_name(class);
    if (!name) {
        const Class *base = class->interface_count > 0 ? class->interfaces[0] : class->super;
        return reply_keep(g_strdup_printf("new %s(){…}", simple_name(base) ?: "Object"));
    }
    Symbol outer = class_nesting(class).outer;
    if (!outer || (class->is_user && !has_namesake(class, name)))
        return name;
    const char *slash = strrchr(outer, '/');
    return reply_keep(
        g_strdelimit(g_strconcat(slash ? slash + 1 : outer, ".", name, NULL), "$", '.'));
}
