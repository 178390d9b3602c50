/* One compilation from source to machine code. */
#include "ui/pages/jit/areas.h"
#include "ui/pages/jit/listing.h"

#include <math.h>

enum {
    NARROWEST_LISTING = 260
};

static void add_machine_code(Scene *scene, Rect rect, View *view, const Explanation *explanation)
{
    Listing listing = listing_begin(scene, view, rect, "jit/machine-code", "x86-64",
                                    _("grey: the machine's bookkeeping"));
    FOR_EACH_ITEM(instruction, explanation->machine_code) {
        bool is_work = !instruction->bookkeeping;
        listing_add(&listing,
                    (Line){.gutter = scene_format(scene, "%X", (unsigned)instruction->offset),
                           .text = instruction->text,
                           .origin = instruction->origin,
                           .ink = !is_work               ? COLOUR_DIM
                                  : instruction->inlined ? INK(HUE_ENGINE)
                                                         : COLOUR_TEXT,
                           .bold = is_work});
    }
    gint64 omitted = explanation->bytes_omitted;
    if (omitted)
        listing_add(&listing, (Line){.text = scene_format(scene, _("… and %s more of code"),
                                                          scene_size(scene, omitted)),
                                     .ink = COLOUR_DIM});
    listing_end(&listing);
}

/* Where three listings would be too narrow, the first two share a column. */
void add_code_tab(Scene *scene, Rect rest, View *view, const Explanation *explanation)
{
    const CodeReply *code = &explanation->code;
    const IrGraph *graph = explanation->after;
    bool is_wide = rest.width >= 3 * NARROWEST_LISTING;
    Rect machine = cut_right(&rest, floor(rest.width * (is_wide ? 0.36 : 0.52)), LISTING_GAP);
    Rect bytecode = is_wide ? cut_left(&rest, floor(rest.width * 0.48), LISTING_GAP)
                            : cut_top(&rest, floor(rest.height / 2), LISTING_GAP);
    add_bytecode_listing(scene, bytecode, view, code);
    add_graph_listing(listing_begin(scene, view, rest, "jit/graph", _("Intermediate form"), NULL),
                      graph, NULL);
    add_machine_code(scene, machine, view, explanation);
}
