#include "app/program/outline.h"

#include "app/program/lexer.h"
#include "app/program/snippet.h"
#include "app/project/files.h"

enum {
    MAX_CLASS_NESTING = 64,
    MAX_ANNOTATIONS = 1000,
};

typedef struct {
    Outline *outline;
    const char *path;
    const Snippet *snippet; /* whose generated class is what is being read; or NULL */
    const char *position;
    Token token, previous;
    const char *counted; /* lines are counted up to here */
    int line;
    char *compact_class;
    bool has_code; /* besides its package and imports */
} Parser;

/* What has been seen of a member before its name. */
typedef struct {
    bool is_public, is_private, is_static, is_abstract, is_test;
} Modifiers;

/* The class whose members are being read. */
typedef struct {
    const char *name;
    const char *simple_name;
    bool is_interface;
    bool is_test_case; /* of JUnit 3 */
    bool has_constructor, has_plain_constructor;
    int depth;
} Owner;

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
           token_is(token, "fromMethodDescriptorString");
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
    return snippet_source_line(parser->snippet, parser->line);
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
    if (seen->len < MAX_ANNOTATIONS)
        strings_add(seen, name);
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

static void add_method(Parser *parser, const char *class_name, Token name, int line,
                       MethodKind kind)
{
    OutlineMethod *method = g_new(OutlineMethod, 1);
    *method = (OutlineMethod){g_strdup(class_name), token_to_string(name), line, kind};
    g_ptr_array_add(parser->outline->methods, method);
}

/* At the method's name. Outside any class, where `owner` is NULL, only main counts: anything else
 * is more likely the mark of a stray brace. */
static void take_method(Parser *parser, Owner *owner, Modifiers modifiers)
{
    Token name = parser->token;
    bool is_void = token_is(parser->previous, "void");
    int line = current_line(parser);
    advance(parser);
    bool takes_nothing = peek(parser).kind == ')';
    bool is_main = token_is(name, "main") && is_void && !modifiers.is_private &&
                   (takes_nothing || takes_string_array(parser));
    if (!owner) {
        if (is_main)
            add_method(parser, compact_class(parser), name, line, METHOD_NEW_MAIN);
    } else if (token_is(name, owner->simple_name) && !is_void) {
        owner->has_constructor = true;
        owner->has_plain_constructor |= takes_nothing;
    } else if (modifiers.is_test || (owner->is_test_case && modifiers.is_public && takes_nothing &&
                                     is_void && strncmp(name.text, "test", 4) == 0)) {
        add_method(parser, owner->name, name, line, METHOD_TEST);
    } else if (is_main) {
        bool is_public = modifiers.is_public || owner->is_interface;
        bool is_classic = is_public && modifiers.is_static && !takes_nothing;
        add_method(parser, owner->name, name, line, is_classic ? METHOD_MAIN : METHOD_NEW_MAIN);
    } else if (takes_nothing) {
        add_method(parser, owner->name, name, line,
                   modifiers.is_static ? METHOD_STATIC : METHOD_INSTANCE);
    }
    skip_to(parser, "{;");
}

static void drop_instance_methods(GPtrArray *methods, guint first, const char *class_name)
{
    for (guint i = methods->len; i-- > first;) {
        const OutlineMethod *method = methods->pdata[i];
        if (method->kind == METHOD_INSTANCE && g_str_equal(method->class_name, class_name))
            g_ptr_array_remove_index(methods, i);
    }
}

static void take_members(Parser *parser, Owner *owner);

/* At "class", "interface", "enum" or "record". */
static void take_class(Parser *parser, const Owner *outer, Modifiers modifiers)
{
    bool can_be_made = token_is(parser->token, "class") && !modifiers.is_abstract &&
                       (!outer || outer->is_interface || modifiers.is_static);
    Owner owner = {.is_interface = token_is(parser->token, "interface"),
                   .depth = outer ? outer->depth + 1 : 0};
    advance(parser);
    g_autofree char *simple_name = token_to_string(parser->token);
    owner.simple_name = simple_name;
    owner.name = add_class(parser, outer ? outer->name : NULL, simple_name,
                           modifiers.is_abstract || owner.is_interface);
    for (skip(parser); !strchr("{;}", parser->token.kind); skip(parser))
        owner.is_test_case |= token_is(parser->token, "TestCase") &&
                              outline_imports(parser->outline, "junit.framework.");
    if (parser->token.kind != '{' || owner.depth >= MAX_CLASS_NESTING)
        return;
    advance(parser);
    guint first = parser->outline->methods->len;
    take_members(parser, &owner);
    if (!can_be_made || (owner.has_constructor && !owner.has_plain_constructor))
        drop_instance_methods(parser->outline->methods, first, owner.name);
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
    const char *start = parser->token.text;
    advance(parser);
    if (token_is(parser->token, "static"))
        advance(parser);
    if (is_package) {
        g_free(parser->outline->package);
        parser->outline->package = take_name(parser);
    } else {
        g_ptr_array_add(parser->outline->imports, take_name(parser));
        if (parser->token.kind == ';')
            g_string_append_printf(parser->outline->import_lines, "%.*s;\n",
                                   (int)(parser->token.text - start), start);
    }
}

static void take_members(Parser *parser, Owner *owner)
{
    Modifiers modifiers = {0};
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
            take_class(parser, owner, modifiers);
            modifiers = (Modifiers){0};
        } else if (token.kind == TOKEN_WORD && peek(parser).kind == '(') {
            take_method(parser, owner, modifiers);
        } else if (token.kind == '=') {
            skip_to(parser, ";");
        } else {
            parser->has_code |= token.kind == TOKEN_WORD;
            modifiers.is_public |= token_is(token, "public");
            modifiers.is_private |= token_is(token, "private");
            modifiers.is_static |= token_is(token, "static");
            modifiers.is_abstract |= token_is(token, "abstract");
            if (token.kind == ';' || token.kind == '{')
                modifiers = (Modifiers){0};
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
                         .import_lines = g_string_new(NULL),
                         .annotations = g_ptr_array_new_with_free_func(g_free),
                         .loaded_names = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(Snippet) snippet = snippet_wrap(text, path);
    text = snippet ? snippet->text->str : text;
    Parser parser = {.outline = outline,
                     .snippet = snippet,
                     .path = path,
                     .position = text,
                     .counted = text,
                     .line = 1};
    advance(&parser);
    take_members(&parser, NULL);
    /* With "clas" for "class", the error should be found in this file, not in those that use it. */
    if (parser.has_code && outline->classes->len == 0 && !g_str_has_suffix(path, "-info.java"))
        compact_class(&parser);
    return outline;
}

void outline_free(Outline *outline)
{
    g_free(outline->package);
    g_ptr_array_unref(outline->classes);
    g_ptr_array_unref(outline->methods);
    g_ptr_array_unref(outline->imports);
    g_string_free(outline->import_lines, TRUE);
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

bool outline_declares(const Outline *outline, const char *class_name)
{
    for (guint i = 0; i < outline->classes->len; i++)
        if (g_str_equal(((const OutlineClass *)outline->classes->pdata[i])->name, class_name))
            return true;
    return false;
}
