#include "ui/words/statements.h"

#include <glib/gi18n.h>

enum {
    MOST_CLAUSES = 3
};

static char *store_clause(const LineEffect *effect)
{
    if (!effect->before)
        /* Translators: a variable and its first value. */
        return g_strdup_printf(_("%s is now %s"), effect->subject, effect->value);
    if (g_strcmp0(effect->before, effect->value) == 0)
        return g_strdup_printf(_("%s was set to %s again"), effect->subject, effect->value);
    return g_strdup_printf(_("%s went from %s to %s"), effect->subject, effect->before,
                           effect->value);
}

static char *clause_of(const LineEffect *effect)
{
    const char *value = effect->value ?: "…";
    switch (effect->kind) {
    case EFFECT_STORE:
        return effect->value ? store_clause(effect) : NULL;
    case EFFECT_CONDITION:
    case EFFECT_CHOICE:
        if (effect->only_look_alike)
            /* Translators: "a == b is false: they are two objects that only look alike". */
            return g_strdup_printf(_("%s is %s: they are two objects that only look alike"),
                                   effect->subject, value);
        /* Translators: "i < n is false: 99 < 99". */
        return effect->comparison
                   ? g_strdup_printf(_("%s is %s: %s"), effect->subject, value, effect->comparison)
                   : g_strdup_printf(_("%s is %s"), effect->subject, value);
    case EFFECT_CALL:
    case EFFECT_CREATION:
        return effect->value ? g_strdup_printf(_("%s returned %s"), effect->subject, value)
                             : g_strdup_printf(_("%s has finished"), effect->subject);
    case EFFECT_EXHAUSTION:
        return g_strdup(_("the loop has no more elements"));
    default:
        return g_strdup_printf(_("%s was thrown, and is caught"), value);
    }
}

/* Joins the words for the last few effects. Minor ones count only if there are no others. */
static char *join_effects(const LineRun *line, char *(*words_of)(const LineEffect *),
                          const char *separator)
{
    bool has_major = false;
    FOR_EACH_ITEM(effect, line->effects)
        has_major |= !effect->is_minor;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_ITEM(effect, line->effects) {
        char *words = has_major && effect->is_minor ? NULL : words_of(effect);
        if (words)
            g_ptr_array_add(parts, words);
    }
    if (parts->len > MOST_CLAUSES || (line->effects_omitted && parts->len > 0)) {
        g_ptr_array_remove_range(parts, 0, parts->len - MIN(parts->len, MOST_CLAUSES));
        g_ptr_array_insert(parts, 0, g_strdup("…"));
    }
    g_ptr_array_add(parts, NULL);
    return g_strjoinv(separator, (char **)parts->pdata);
}

char *explain_statement(const StatementReply *statement)
{
    if (statement->entered)
        return statement->caller_line > 0
                   ? g_strdup_printf(_("Line %d called %s."), (int)statement->caller_line,
                                     statement->entered)
                   : g_strdup_printf(_("%s has been called."), statement->entered);
    const LineRun *line = LIST_AT(statement->lines, 0);
    if (!line)
        return NULL;
    g_autofree char *clauses = join_effects(line, clause_of, C_("between clauses", "; "));
    return *clauses ? g_strdup_printf(_("Line %d: %s."), (int)line->line, clauses)
                    : g_strdup_printf(_("Line %d ran."), (int)line->line);
}

static char *note_of(const LineEffect *effect)
{
    if (!effect->value)
        return NULL;
    switch (effect->kind) {
    case EFFECT_CONDITION:
        return g_strdup_printf("%s: %s",
                               effect->comparison && !effect->only_look_alike ? effect->comparison
                                                                              : effect->subject,
                               effect->value);
    case EFFECT_CALL:
        return g_strdup_printf("%s → %s", effect->subject, effect->value);
    case EFFECT_CATCH:
        return g_strdup(effect->value);
    default:
        return g_strdup_printf("%s = %s", effect->subject, effect->value);
    }
}

char *line_note(const LineRun *line)
{
    g_autofree char *whole = join_effects(line, note_of, ", ");
    const LineEffect *last = NULL;
    FOR_EACH_ITEM(effect, line->effects)
        last = effect->value && (!effect->is_minor || !last || last->is_minor) ? effect : last;
    if (!*whole || !last)
        return g_strdup("");
    g_autofree char *part = note_of(last);
    return g_strdup_printf("%s\n%s\n%s%s", whole, part,
                           last->kind == EFFECT_CALL    ? "→ "
                           : last->kind == EFFECT_STORE ? "= "
                                                        : "",
                           last->value);
}
