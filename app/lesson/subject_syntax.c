#include "app/lesson/subject_syntax.h"

static const struct {
    const char *name, *argument;
} kinds[] = {
#define X(name, argument, read) {name, argument},
    SUBJECT_KINDS(X)
#undef X
};

const SchemaField *schema_follow_key(const Schema *type, const char *key, const void **record)
{
    g_autofree char *name = g_strndup(key, strcspn(key, "."));
    const SchemaField *field = type->kind == SCHEMA_RECORD ? schema_find_field(type, name) : NULL;
    if (!field || field->is_list)
        return NULL;
    *record = *record ? schema_field_contents(field, *record) : NULL;
    const char *rest = strchr(key, '.');
    return rest                                 ? schema_follow_key(field->type, rest + 1, record)
           : field->type->kind == SCHEMA_RECORD ? NULL
                                                : field;
}

bool schema_has_key(const Schema *type, const char *key)
{
    return schema_follow_key(type, key, &(const void *){NULL}) != NULL;
}

const char *subject_argument(const char *subject)
{
    return strchr(subject, '.') ? strchr(subject, '.') + 1 : "";
}

int subject_kind(const char *subject)
{
    g_autofree char *name = g_strndup(subject, strcspn(subject, "."));
    for (int i = 0; i < (int)G_N_ELEMENTS(kinds); i++)
        if (g_str_equal(kinds[i].name, name))
            return i;
    return -1;
}

const char *subject_comparison(const char *text)
{
    return text + strcspn(text, "=~!<>");
}

bool subject_is_claim(const char *text)
{
    return *subject_comparison(text) != '\0';
}

char *subject_of(const char *subject_or_claim)
{
    return g_strstrip(
        g_strndup(subject_or_claim, subject_comparison(subject_or_claim) - subject_or_claim));
}

bool subject_is_valid(const char *subject_or_claim)
{
    g_autofree char *subject = subject_of(subject_or_claim);
    if (strlen(subject_or_claim) > SUBJECT_MAX_BYTES ||
        !g_regex_match_simple("^(=(?!=).*|!?~.+|[<>] *-?\\d{1,18})?\\z",
                              subject_comparison(subject_or_claim), 0, 0))
        return false;
    int kind = subject_kind(subject);
    if (kind < 0)
        return schema_has_key(SCHEMA_OF(FrameRecord), subject) ||
               schema_has_key(SCHEMA_OF(Overview), subject);
    g_autofree char *pattern = g_strconcat("^(", kinds[kind].argument, ")\\z", NULL);
    return g_regex_match_simple(pattern, subject_argument(subject), 0, 0);
}
