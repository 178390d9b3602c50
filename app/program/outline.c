#include "app/program/outline.h"

#include "app/program/lexer.h"

enum {
    MAX_CLASS_NESTING = 64,
    MAX_ANNOTATIONS = 1000,
};

typedef struct {
    Outline *outline;
    const char *path;
    const char *position;
    Token token, previous;
    const char *counted; /* lines are counted up to here */
    int line;
    char *compact_class;
} Parser;

/* What has been seen of a member before its name. */
typedef struct {
    bool is_public, is_private, is_static, is_abstract, is_test;
} Modifiers;

/* Loading by name */

static Token peek(const Parser *parser)
{
    const char *ahead = parser->position;
    return lexer_next(&ahead);
}

static void note_loading_call(Parser *parser)
{
    const char *ahead = parser->position;
    if (lexer_next(&ahead).kind != '(')
        return;
    Token argument = lexer_next(&ahead), after = lexer_next(&ahead);
    if (argument.kind == TOKEN_STRING && (after.kind == ')' || after.kind == ','))
        g_ptr_array_add(parser->outline->loaded_names, token_to_string(argument));
    else
        parser->outline->loads_any_name = true;
}

static bool is_way_to_load_any_class(Token token)
{
    if (token.kind == TOKEN_STRING)
        return memmem(token.text, token.length, ".class", strlen(".class")) != NULL;
    return token_is(token, "findSystemClass") || token_is(token, "defineClass") ||
           token_is(token, "URLClassLoader") || token_is(token, "readObject") ||
           token_is(token, "readUnshared") || token_is(token, "getBundle") ||
           token_is(token, "Introspector") || token_is(token, "readConfiguration") ||
           token_is(token, "getResources") || token_is(token, "ScriptEngineManager") ||
           token_is(token, "fromMethodDescriptorString") || token_is(token, "setProperty");
}

static void advance(Parser *parser)
{
    Token before_dot = parser->previous;
    parser->previous = parser->token;
    Token token = parser->token = lexer_next(&parser->position);
    if (token.length < (int)strlen(".class"))
        return;
    if ((token_is(token, "forName") && !token_is(before_dot, "Charset")) ||
        token_is(token, "loadClass") || token_is(token, "findClass")) {
        parser->outline->loads_any_name |= parser->previous.kind == ':'; /* Class::forName */
        note_loading_call(parser);
    } else if (is_way_to_load_any_class(token)) {
        parser->outline->loads_any_name = true;
    }
}

/* Skipping */

static int current_line(Parser *parser)
{
    for (; parser->counted < parser->token.text; parser->counted++)
        parser->line += *parser->counted == '\n';
    return parser->line;
}

/* Takes "a.b.C" or "a.b.*". */
static char *take_name(Parser *parser)
{
    g_autoptr(GString) name = g_string_new(NULL);
    while (parser->token.kind == TOKEN_WORD || parser->token.kind == '*') {
        g_string_append_len(name, parser->token.text, parser->token.length);
        advance(parser);
        if (parser->token.kind != '.')
            break;
        g_string_append_c(name, '.');
        advance(parser);
    }
    return g_utf8_make_valid(name->str, -1);
}

/* At the word after "@". Gives whether it marks a test. */
static bool take_annotation(Parser *parser)
{
    static const char *const tests[] = {"Test",        "ParameterizedTest", "RepeatedTest",
                                        "TestFactory", "TestTemplate",      NULL};
    g_autofree char *name = take_name(parser);
    const char *dot = strrchr(name, '.');
    bool is_test = g_strv_contains(tests, dot ? dot + 1 : name);
    GPtrArray *seen = parser->outline->annotations;
    if (seen->len < MAX_ANNOTATIONS &&
        !g_ptr_array_find_with_equal_func(seen, name, g_str_equal, NULL))
        g_ptr_array_add(seen, g_steal_pointer(&name));
    return is_test;
}

/* One token, or from an opening bracket to its partner. */
static void skip(Parser *parser)
{
    char opening = parser->token.kind, closing = opening == '(' ? ')' : '}';
    int depth = opening == '(' || opening == '{';
    advance(parser);
    while (depth > 0 && parser->token.kind != TOKEN_END) {
        char kind = parser->token.kind;
        depth += (kind == opening) - (kind == closing);
        advance(parser);
        if (kind == '@')
            take_annotation(parser);
    }
}

/* Stops at one of `kinds`, at the end of the class, or at the end of the text. */
static void skip_to(Parser *parser, const char *kinds)
{
    while (!strchr(kinds, parser->token.kind) && parser->token.kind != '}')
        skip(parser);
}

/* Declarations */

static char *add_class(Parser *parser, const char *outer, const char *name, bool is_abstract)
{
    const char *package = parser->outline->package;
    OutlineClass *class = g_new(OutlineClass, 1);
    *class = (OutlineClass){outer ? g_strconcat(outer, "$", name, NULL)
                                  : g_strconcat(package, *package ? "." : "", name, NULL),
                            current_line(parser), outer != NULL, is_abstract};
    g_ptr_array_add(parser->outline->classes, class);
    return class->name;
}

static const char *compact_class(Parser *parser)
{
    if (!parser->compact_class) {
        g_autofree char *name = g_filename_display_basename(parser->path);
        name[strcspn(name, ".")] = '\0';
        parser->compact_class = add_class(parser, NULL, name, false);
    }
    return parser->compact_class;
}

/* At "(": whether all that follows is one array of strings, in any spelling. */
static bool takes_string_array(const Parser *parser)
{
    const char *ahead = parser->position;
    int strings = 0, brackets = 0, dots = 0;
    for (Token token; (token = lexer_next(&ahead)).kind != ')';) {
        if (!strchr("a.[]@", token.kind) || token.kind == TOKEN_END)
            return false;
        dots += token.kind == '.' && strings > 0;
        brackets += token.kind == '[';
        strings += token_is(token, "String");
    }
    return strings > 0 && brackets + dots / 3 == 1;
}

/* At the method's name. `owner` is NULL outside any class. */
static void take_method(Parser *parser, const char *owner, Modifiers modifiers, bool is_test_case)
{
    Token name = parser->token;
    bool is_void = token_is(parser->previous, "void");
    int line = current_line(parser);
    advance(parser);
    bool takes_nothing = peek(parser).kind == ')';
    bool is_main = token_is(name, "main") && is_void && !modifiers.is_private &&
                   (takes_nothing || takes_string_array(parser));
    bool is_test = modifiers.is_test || (is_test_case && modifiers.is_public && takes_nothing &&
                                         is_void && strncmp(name.text, "test", 4) == 0);
    /* Outside a class, anything but main is more likely the mark of a stray brace. */
    if (is_main || (owner && (is_test || (modifiers.is_static && takes_nothing)))) {
        bool is_classic = owner && modifiers.is_public && modifiers.is_static && !takes_nothing;
        OutlineMethod *method = g_new(OutlineMethod, 1);
        *method =
            (OutlineMethod){g_strdup(owner ?: compact_class(parser)), token_to_string(name), line,
                            is_test      ? METHOD_TEST
                            : !is_main   ? METHOD_STATIC
                            : is_classic ? METHOD_MAIN
                                         : METHOD_NEW_MAIN};
        g_ptr_array_add(parser->outline->methods, method);
    }
    skip_to(parser, "{;");
}

static void take_members(Parser *parser, const char *owner, Modifiers implied, bool is_test_case,
                         int depth);

/* At "class", "interface", "enum" or "record". */
static void take_class(Parser *parser, const char *outer, Modifiers modifiers, int depth)
{
    bool is_interface = token_is(parser->token, "interface"), is_test_case = false;
    advance(parser);
    g_autofree char *simple = token_to_string(parser->token);
    const char *name = add_class(parser, outer, simple, modifiers.is_abstract || is_interface);
    for (skip(parser); !strchr("{;}", parser->token.kind); skip(parser))
        is_test_case |= token_is(parser->token, "TestCase");
    if (parser->token.kind != '{' || depth >= MAX_CLASS_NESTING)
        return;
    advance(parser);
    take_members(parser, name, (Modifiers){.is_public = is_interface},
                 is_test_case && outline_imports(parser->outline, "junit.framework."), depth + 1);
}

static bool starts_class(const Parser *parser)
{
    Token token = parser->token;
    return (token_is(token, "class") || token_is(token, "interface") || token_is(token, "enum") ||
            token_is(token, "record")) &&
           parser->previous.kind != '.' && peek(parser).kind == TOKEN_WORD;
}

static void take_header_line(Parser *parser)
{
    bool is_package = token_is(parser->token, "package");
    advance(parser);
    if (token_is(parser->token, "static"))
        advance(parser);
    if (is_package) {
        g_free(parser->outline->package);
        parser->outline->package = take_name(parser);
    } else {
        g_ptr_array_add(parser->outline->imports, take_name(parser));
    }
}

static void take_members(Parser *parser, const char *owner, Modifiers implied, bool is_test_case,
                         int depth)
{
    Modifiers modifiers = implied;
    for (Token token; (token = parser->token).kind != TOKEN_END;) {
        if (token.kind == '}' && owner) {
            advance(parser);
            return;
        }
        if (token.kind == '@') {
            advance(parser);
            if (!token_is(parser->token, "interface"))
                modifiers.is_test |= take_annotation(parser);
        } else if (!owner && (token_is(token, "package") || token_is(token, "import"))) {
            take_header_line(parser);
        } else if (starts_class(parser)) {
            take_class(parser, owner, modifiers, depth);
            modifiers = implied;
        } else if (token.kind == TOKEN_WORD && peek(parser).kind == '(') {
            take_method(parser, owner, modifiers, is_test_case);
        } else if (token.kind == '=') {
            skip_to(parser, ";");
        } else {
            modifiers.is_public |= token_is(token, "public");
            modifiers.is_private |= token_is(token, "private");
            modifiers.is_static |= token_is(token, "static");
            modifiers.is_abstract |= token_is(token, "abstract");
            if (token.kind == ';' || token.kind == '{')
                modifiers = implied;
            skip(parser);
        }
    }
}

static void class_free(gpointer class)
{
    g_free(((OutlineClass *)class)->name);
    g_free(class);
}

static void method_free(gpointer data)
{
    OutlineMethod *method = data;
    g_free(method->class_name);
    g_free(method->name);
    g_free(method);
}

Outline *outline_parse(const char *text, const char *path)
{
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){.package = g_strdup(""),
                         .classes = g_ptr_array_new_with_free_func(class_free),
                         .methods = g_ptr_array_new_with_free_func(method_free),
                         .imports = g_ptr_array_new_with_free_func(g_free),
                         .annotations = g_ptr_array_new_with_free_func(g_free),
                         .loaded_names = g_ptr_array_new_with_free_func(g_free)};
    Parser parser = {
        .outline = outline, .path = path, .position = text, .counted = text, .line = 1};
    advance(&parser);
    take_members(&parser, NULL, (Modifiers){0}, false, 0);
    return outline;
}

void outline_free(Outline *outline)
{
    g_free(outline->package);
    g_ptr_array_unref(outline->classes);
    g_ptr_array_unref(outline->methods);
    g_ptr_array_unref(outline->imports);
    g_ptr_array_unref(outline->annotations);
    g_ptr_array_unref(outline->loaded_names);
    g_free(outline);
}

bool outline_imports(const Outline *outline, const char *prefix)
{
    for (guint i = 0; i < outline->imports->len; i++)
        if (g_str_has_prefix(outline->imports->pdata[i], prefix))
            return true;
    return false;
}
