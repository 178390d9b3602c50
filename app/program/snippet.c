#include "app/program/snippet.h"

#include "app/program/lexer.h"
#include "engine/classfile/classfile.h"

/* As in JShell, the common packages need no import. */
#define DEFAULT_IMPORTS                                                                  \
    "import java.io.*; import java.math.*; import java.nio.file.*; import java.util.*; " \
    "import java.util.concurrent.*; import java.util.function.*; import java.util.stream.*;"

typedef enum {
    PIECE_IMPORT,
    PIECE_MEMBER,
    PIECE_STATEMENT,
} PieceKind;

/* One import, declaration or statement at the top level. "else" and "catch" begin new pieces,
 * which does no harm, since statements stay in their order. */
typedef struct {
    PieceKind kind;
    const char *start, *end;
    int line;
    Token name; /* of a class or method */
    bool is_class, is_static, is_finished;
    bool is_malformed; /* a block after words that start no statement, such as "clas Cart" */
} Piece;

static bool is_one_of(Token token, const char *const *words)
{
    while (*words && !token_is(token, *words))
        words++;
    return *words != NULL;
}

static bool starts_statement(Token token)
{
    return token.kind == '{' ||
           is_one_of(token, (const char *[]){"if", "else", "for", "while", "do", "switch", "try",
                                             "catch", "finally", "new", "return", "throw", NULL});
}

static bool starts_class(Token previous, Token token, const char *ahead)
{
    return is_one_of(token, (const char *[]){"class", "interface", "enum", "record", NULL}) &&
           previous.kind != '.' && lexer_next(&ahead).kind == TOKEN_WORD;
}

static const char *skip_brackets(const char *position)
{
    for (int depth = 1; depth > 0;) {
        char kind = lexer_next(&position).kind;
        if (kind == TOKEN_END)
            break;
        depth += (kind == '(' || kind == '{') - (kind == ')' || kind == '}');
    }
    return position;
}

/* `position` is before a token. */
static Piece read_piece(const char *position)
{
    const char *ahead = position;
    Token first = lexer_next(&ahead), previous = {0}, earlier = {0};
    Piece piece = {.kind = token_is(first, "import") ? PIECE_IMPORT : PIECE_STATEMENT,
                   .start = first.text};
    while (piece.start > position && piece.start[-1] == first.kind && strchr("\"'", first.kind))
        piece.start--;
    bool is_code = starts_statement(first), is_assignment = false, has_parentheses = false;
    for (Token token; (token = lexer_next(&position)).kind != TOKEN_END;) {
        bool is_header = !is_code && !is_assignment && piece.kind != PIECE_IMPORT;
        piece.end = position;
        piece.is_static |= token_is(token, "static");
        is_assignment |= token.kind == '=';
        is_code |= token.kind == ':';
        if (is_header && !piece.is_class && starts_class(previous, token, position)) {
            ahead = position;
            piece.name = lexer_next(&ahead);
            piece.is_class = true;
        } else if (is_header && is_one_of(token, (const char *[]){"static", "public", "private",
                                                                  "protected", NULL})) {
            piece.kind = PIECE_MEMBER;
        } else if (is_header && token.kind == '(' && !piece.name.text &&
                   previous.kind == TOKEN_WORD && earlier.kind && strchr("a>]", earlier.kind)) {
            piece.name = previous;
        }
        has_parentheses |= token.kind == '(';
        if (token.kind == '(' || token.kind == '{')
            piece.end = position = skip_brackets(position);
        if (token.kind == '{' && is_header) {
            piece.kind = piece.name.text ? PIECE_MEMBER : piece.kind;
            piece.is_malformed =
                !piece.name.text && !has_parentheses && !token_is(previous, "static");
        }
        piece.is_finished = token.kind == ';' || (token.kind == '{' && !is_assignment);
        if (piece.is_finished)
            break;
        earlier = previous;
        previous = token;
    }
    return piece;
}

static int count_line_ends(const char *start, const char *end)
{
    int count = 0;
    for (; start < end; start++)
        count += *start == '\n';
    return count;
}

/* NULL if the source turns out to be an ordinary one, as most do in their first lines. */
static GArray *split(const char *source, const char *class_name)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    Piece last = {.start = source, .end = source, .line = 1};
    for (;;) {
        const char *ahead = last.end;
        Token first = lexer_next(&ahead);
        if (first.kind == TOKEN_END)
            return g_steal_pointer(&pieces);
        if (token_is(first, "package") || first.kind == '}')
            return NULL;
        Piece piece = read_piece(last.end);
        if (piece.is_malformed || (piece.is_class && token_is(piece.name, class_name)))
            return NULL;
        piece.line = last.line + count_line_ends(last.start, piece.start);
        g_array_append_val(pieces, piece);
        last = piece;
    }
}

static bool is_main(const Piece *piece)
{
    return piece->kind == PIECE_MEMBER && !piece->is_class && token_is(piece->name, "main");
}

static bool needs_class(const GArray *pieces)
{
    bool has_code = false, has_class_with_errors = false;
    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        const char *ahead = piece->name.text;
        /* The new forms of main are Java 25's own way to leave the class out. */
        if (is_main(piece) && (!piece->is_static || (lexer_next(&ahead), lexer_next(&ahead),
                                                     lexer_next(&ahead).kind == ')')))
            return false;
        bool is_code = piece->kind != PIECE_IMPORT && !piece->is_class && *piece->start != ';';
        has_code |= is_code && piece->is_finished;
        has_class_with_errors |= piece->is_class && !piece->is_finished;
    }
    return has_code && !has_class_with_errors;
}

/* Writing */

static void add_line(Snippet *snippet, const char *text, int source_line)
{
    g_string_append_printf(snippet->text, "%s\n", text);
    g_array_append_val(snippet->lines, source_line);
}

/* Gives the piece's last line. */
static int add_piece(Snippet *snippet, const Piece *piece, const char *source)
{
    enum {
        FURTHEST_COLUMN = 500 /* or a program on one line would grow with the square of its size */
    };
    const char *line_start = piece->start;
    while (line_start > source && line_start[-1] != '\n' &&
           piece->start - line_start < FURTHEST_COLUMN)
        line_start--;
    for (; line_start < piece->start; line_start++)
        if ((*line_start & 0xc0) != 0x80)
            g_string_append_c(snippet->text, *line_start == '\t' ? '\t' : ' ');
    g_string_append_len(snippet->text, piece->start, piece->end - piece->start);
    int last = piece->line + count_line_ends(piece->start, piece->end);
    for (int line = piece->line; line < last; line++)
        g_array_append_val(snippet->lines, line);
    add_line(snippet, "", last);
    return last;
}

/* Gives the last line of the last such piece, or 1. */
static int add_pieces(Snippet *snippet, const GArray *pieces, PieceKind kind, const char *source)
{
    int last = 1;
    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        bool is_field = piece->kind == PIECE_STATEMENT && snippet->has_own_main;
        if ((is_field ? PIECE_MEMBER : piece->kind) != kind)
            continue;
        if (kind == PIECE_MEMBER && !piece->is_static && *piece->start != ';')
            add_line(snippet, "static", piece->line);
        last = add_piece(snippet, piece, source);
    }
    return last;
}

static int first_statement_line(const GArray *pieces)
{
    for (guint i = 0; i < pieces->len; i++)
        if (g_array_index(pieces, Piece, i).kind == PIECE_STATEMENT)
            return g_array_index(pieces, Piece, i).line;
    return 0;
}

static char *class_name_for(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    name[strcspn(name, ".")] = '\0';
    for (char *each = name; *each; each++)
        if ((guchar)*each < 0x80 && !g_ascii_isalnum(*each))
            *each = '_';
    return g_strconcat(g_ascii_isdigit(*name) || !*name ? "_" : "", name, NULL);
}

Snippet *snippet_wrap(const char *source, const char *path)
{
    g_autofree char *name = class_name_for(path);
    g_autoptr(GArray) pieces = g_str_has_suffix(path, "-info.java") ? NULL : split(source, name);
    if (!pieces || !needs_class(pieces))
        return NULL;
    Snippet *snippet = g_new(Snippet, 1);
    *snippet = (Snippet){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(int)), false};
    for (guint i = 0; i < pieces->len; i++)
        snippet->has_own_main |= is_main(&g_array_index(pieces, Piece, i));

    add_line(snippet, DEFAULT_IMPORTS, 1);
    add_pieces(snippet, pieces, PIECE_IMPORT, source);
    g_autofree char *header = g_strdup_printf("class %s {", name);
    add_line(snippet, header, 1);
    int last = add_pieces(snippet, pieces, PIECE_MEMBER, source);
    if (!snippet->has_own_main && first_statement_line(pieces)) {
        add_line(snippet, "public static void main(String[] args) throws Exception {",
                 first_statement_line(pieces));
        last = add_pieces(snippet, pieces, PIECE_STATEMENT, source);
        add_line(snippet, "}", last);
    }
    add_line(snippet, "}", last);
    return snippet;
}

void snippet_free(Snippet *snippet)
{
    g_string_free(snippet->text, TRUE);
    g_array_unref(snippet->lines);
    g_free(snippet);
}

int snippet_source_line(const Snippet *snippet, int generated_line)
{
    if (!snippet || generated_line < 1)
        return generated_line;
    return g_array_index(snippet->lines, int, MIN((guint)generated_line, snippet->lines->len) - 1);
}

void snippet_fix_line_numbers(const Snippet *snippet, guchar *class_file, gsize size)
{
    g_autoptr(ClassFile) file =
        classfile_parse(class_file, size, &(ParseOptions){.newest_major = G_MAXUINT16}, NULL);
    for (int i = 0; file && i < file->method_count; i++) {
        const MethodInfo *method = &file->methods[i];
        for (Attribute each = {0};
             method->code && attribute_next(file, method->code_attributes, &each);) {
            if (each.name != SYMBOL("LineNumberTable"))
                continue;
            guchar *table = class_file + (each.body.bytes - file->bytes);
            for (uint32_t at = 4; at < each.body.length; at += 4) {
                int line = snippet_source_line(snippet, read_u2(table + at));
                table[at] = line >> 8;
                table[at + 1] = line & 0xff;
            }
        }
    }
}
