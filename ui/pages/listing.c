#include "ui/pages/listing.h"

#include "ui/words/bytecodes.h"
#include "ui/words/names.h"

#define VIEWPORT "listing"

enum {
    LINE = 22,
    HEX_WIDTH = 64,
    NARROWEST_WITH_HEX = 330,
    CONTEXT_ROWS = 2, /* kept in view around the PC */
};

typedef struct {
    int next_pc; /* where the frame's PC points */
    int ran_pc;  /* what just ran in this method, or -1 */
    int ran_line;
    bool inside; /* the instruction at next_pc has begun: a call, or work that raises events */
    int pc_width;
} Marks;

static Breakpoint breakpoint_at(const CodeReply *code, int pc)
{
    return (Breakpoint){.class = code->class,
                        .method = code->method,
                        .descriptor = code->descriptor,
                        .pc = pc,
                        .has_pc = true};
}

static int index_of(InstructionRecordList instructions, int pc)
{
    gsize low = 0, high = instructions.count;
    while (high - low > 1) {
        gsize middle = (low + high) / 2;
        *(instructions.items[middle].pc <= pc ? &low : &high) = middle;
    }
    return (int)low;
}

/* After a return, what has just run in the caller is its call. A class initialiser has none: the
 * instruction that waited for it runs again. */
static const InstructionRecord *finished_call(const View *view, const FrameRecord *frame)
{
    const CodeReply *code = view->code;
    if (!code || code->method_id != frame->method_id ||
        text_is(view->overview->ran->method, "<clinit>"))
        return NULL;
    int index = index_of(code->instructions, (int)frame->pc);
    const InstructionRecord *call = index > 0 ? &code->instructions.items[index - 1] : NULL;
    return call && g_str_has_prefix(call->opcode, "invoke") ? call : NULL;
}

static Marks find_marks(const View *view, const FrameRecord *frame)
{
    Marks marks = {.next_pc = frame ? (int)frame->pc : -1, .ran_pc = -1, .inside = true};
    if (!frame)
        return marks;
    const Executed *ran = view->overview->ran;
    const ThreadRecord *thread = view_thread(view);
    marks.inside = view->overview->event || frame != thread->frames.items;
    if (marks.inside || !ran || ran->entered || ran->thread != thread->id)
        return marks;
    bool has_returned = g_str_has_suffix(ran->opcode, "return");
    const InstructionRecord *call = has_returned ? finished_call(view, frame) : NULL;
    if (call || (!has_returned && ran->method_id == frame->method_id)) {
        marks.ran_pc = (int)(call ? call->pc : ran->pc);
        marks.ran_line = (int)(call ? call->line : ran->line);
    }
    return marks;
}

int listing_marked_line(const View *view)
{
    const FrameRecord *frame = view_frame(view);
    Marks marks = find_marks(view, frame);
    if (marks.inside)
        return frame ? (int)frame->line : 0;
    return marks.ran_line;
}

static void add_gutter(Scene *scene, Rect rect, const View *view, int pc, const Marks *marks)
{
    Point centre = rect_centre(rect);
    if (view_has_breakpoint(view, breakpoint_at(view->code, pc)))
        scene_box(scene, scene_format(scene, "break:%d", pc),
                  (Rect){centre.x - 9, centre.y - 6, 12, 12},
                  STYLE(.fill = INK(HUE_ALERT), .radius = 6));
    if (pc == marks->next_pc)
        scene_path(scene, "listing/pc",
                   (Point[]){{centre.x - 2, centre.y - 6},
                             {centre.x + 8, centre.y},
                             {centre.x - 2, centre.y + 6}},
                   3, STYLE(.fill = INK(HUE_THREAD)));
}

const char *brief_comment(Scene *scene, const char *comment)
{
    static GRegex *noise;
    if (!noise)
        noise = g_regex_new("^(\\w*Method|Field|class|\\w*Dynamic) (#\\d+:)?|\\w+/|:[^:]*$|\"", 0,
                            0, NULL);
    if (g_str_has_prefix(comment, "long ")) /* javap's "10l" looks like 101 */
        return scene_format(scene, "%.*s", (int)strlen(comment) - 1, comment);
    if (g_str_has_prefix(comment, "String "))
        return scene_format(scene, "\"%s\"", comment + strlen("String "));
    return scene_take(scene, g_regex_replace_literal(noise, comment, -1, 0, "", 0, NULL));
}

static const char *brief_hex(Scene *scene, const char *hex)
{
    return strlen(hex) > strlen("b6 00 0f") ? scene_format(scene, "%.5s …", hex) : hex;
}

static bool fit(const char *words, const char *comment, double room)
{
    return text_width(FONT_CODE, words) + 8 + text_width(FONT_CODE, comment) <= room;
}

/* A member's name matters most, then its class's, and the number of its constant least. */
static const char *fit_words(const char *words, const char *opcode, const char **comment,
                             double room)
{
    if (!strchr(words, '#') || fit(words, *comment, room))
        return words;
    if (fit(opcode, *comment, room) || **comment == '"' || !strchr(*comment, '.'))
        return opcode;
    *comment = strrchr(*comment, '.') + 1;
    return fit(words, *comment, room) ? words : opcode;
}

static void add_instruction(Scene *scene, Rect row, const View *view,
                            const InstructionRecord *instruction, const Marks *marks,
                            bool starts_line)
{
    int pc = (int)instruction->pc, line = (int)instruction->line;
    const char *opcode = instruction->opcode;
    const char *comment = instruction->comment;
    const char *words = scene_format(scene, "%s %s", opcode, instruction->operands);
    const char *id = scene_format(scene, "%s@%d", view->code->signature, pc);
    bool running = marks->inside && pc == marks->next_pc, marked = running || pc == marks->ran_pc;
    if (marked)
        scene_box(scene, "listing/mark", row, STYLE(.fill = COLOUR_HIGHLIGHT, .radius = 5));
    Shape *back = scene_box(scene, id, row, (Style){0});
    back->link = scene_format(scene, LINK_PC "%d", pc);
    back->tooltip = scene_format(scene, "%s %s\n%s\n\n%s", words, comment, instruction->hex,
                                 opcode_help(opcode));
    if (starts_line && pc > 0)
        scene_box(scene, NULL, (Rect){row.x + 4, row.y, row.width - 8, 1},
                  STYLE(.fill = COLOUR_FAINT, .fade = 0.55));

    comment = strstr(opcode, "switch") ? comment : brief_comment(scene, comment);
    bool has_hex = row.width >= NARROWEST_WITH_HEX;
    Rect gutter = cut_left(&row, 18, 0);
    Style dim = {.fill = COLOUR_DIM, .font = FONT_CODE, .align = ALIGN_RIGHT};
    scene_text(scene, NULL, cut_left(&row, marks->pc_width, 8), dim, scene_count(scene, pc));
    if (has_hex)
        scene_text(scene, NULL, cut_left(&row, HEX_WIDTH, 6),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_CODE_SMALL),
                   brief_hex(scene, instruction->hex))
            ->tooltip = NULL;
    words = fit_words(words, opcode, &comment, row.width);
    Shape *text = scene_text(scene, NULL, row, STYLE(.font = FONT_CODE), words);
    cut_left(&row, text->rect.width, g_str_has_suffix(words, " ") ? 0 : 8);

    /* A note gives way to the instruction's own words. */
    const char *note = running                   ? _("running")
                       : marked                  ? _("just ran")
                       : starts_line && line > 0 ? scene_format(scene, _("line %d"), line)
                                                 : "";
    cut_right(&row, 3, 0);
    Rect spare = row;
    cut_left(&spare, text_width(FONT_CODE, comment), 6);
    dim.font = FONT_SMALL;
    Rect note_rect = {0};
    if (*note && spare.width >= text_width(FONT_SMALL, note) + 4)
        note_rect = cut_right(&row, text_width(FONT_SMALL, note) + 4, 6);
    scene_text(scene, NULL, row, STYLE(.fill = INK(HUE_METHOD), .font = FONT_CODE), comment)
        ->tooltip = NULL;
    if (note_rect.width > 0)
        scene_text(scene, scene_format(scene, "%s/%s", id, note), rect_inset(note_rect, 2, 0), dim,
                   note);
    add_gutter(scene, gutter, view, pc, marks);
}

/* Only the rows in view, and those that scrolling to the PC may bring into view, are made. */
static void add_instructions(Scene *scene, Rect rect, View *view, Marks marks)
{
    InstructionRecordList instructions = view->code->instructions;
    int count = (int)instructions.count, screenful = (int)(rect.height / LINE) + 2;
    int first = (int)(view_scroll(view, VIEWPORT).y / LINE),
        next = index_of(instructions, marks.next_pc);
    gint64 last_pc = count > 0 ? instructions.items[count - 1].pc : 0;
    marks.pc_width = (int)text_width(FONT_CODE, scene_count(scene, MAX(last_pc, 10)));

    scene_begin_viewport(scene, VIEWPORT, rect);
    scene_box(scene, "listing/all", (Rect){rect.x, rect.y, 1, count * LINE}, (Style){0});
    int context = screenful > 4 * CONTEXT_ROWS ? CONTEXT_ROWS : 1;
    int top = MAX(next - context, 0), bottom = MIN(next + context + 1, count);
    /* Selecting another frame changes the id, which scrolls to it. */
    const char *around_pc = scene_format(scene, "listing/context/%" G_GINT64_FORMAT "@%d",
                                         view->code->method_id, marks.next_pc);
    scene_box(scene, around_pc, (Rect){rect.x, rect.y + top * LINE, 1, (bottom - top) * LINE},
              (Style){0});
    for (int i = 0; i < count; i++) {
        if (abs(i - first) > screenful && abs(i - next) > screenful)
            continue;
        const InstructionRecord *instruction = &instructions.items[i];
        add_instruction(scene, (Rect){rect.x, rect.y + i * LINE, rect.width, LINE}, view,
                        instruction, &marks, i == 0 || instruction[-1].line != instruction->line);
    }
    Viewport *viewport = view_end_viewport(view, scene, around_pc);
    if (count > screenful)
        viewport->built_for = viewport_visible_rect(viewport);
}

static void build(Scene *scene, Rect rest, View *view)
{
    const FrameRecord *frame = view_frame(view);
    rest = rect_inset(rest, 0, -4);
    scene_text(scene, "listing/title", cut_top(&rest, LINE, 2),
               STYLE(.fill = COLOUR_DIM, .font = FONT_LABEL),
               view->code ? scene_take(scene, method_title(&view->code->listed)) : _("Bytecode"));
    rest.x -= 5;
    rest.width += 5;
    rest.height = MAX((int)((rest.height + 4) / LINE), 1) * LINE;
    if (view->code)
        add_instructions(scene, rest, view, find_marks(view, frame));
    else
        scene_text(scene, "listing/empty", rest, STYLE(.fill = COLOUR_DIM, .align = ALIGN_CENTRE),
                   _("None of the program's methods is running"));
}

static bool activate(View *view, const char *link)
{
    const char *pc = link_argument(link, LINK_PC);
    if (pc && view->code)
        view_toggle_breakpoint(view, breakpoint_at(view->code, (int)g_ascii_strtoll(pc, NULL, 10)));
    return pc != NULL;
}

const Page listing_page = {
    .name = "listing",
    .title = N_("Bytecode"),
    .build = build,
    .activate = activate,
};
