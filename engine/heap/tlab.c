#include "engine/heap/tlab.h"

#include "engine/heap/collector.h"
#include "engine/model/flags.h"
#include "engine/model/text.h"
#include "engine/model/xlog.h"

#include <inttypes.h>

#define LATEST_WEIGHT 0.35

enum {
    SMALLEST_TLAB = 64,
    WASTE_INCREMENT = 32, /* so that a thread does not keep a useless TLAB for ever */
    MAX_NAME = 200,
};

Tlabs tlabs;

static Tlab *open; /* the one that is the window, or NULL */
static size_t given_size, least_size, target_refills, waste_fraction;
static size_t given_up; /* by the refill under way */
static bool resizes;
/* The counts outlive their collection until the next refill, for the picture's sake. */
static bool counts_are_old;

void tlabs_init(bool is_stressed)
{
    /* HotSpot has them by default, so its users give these without -XX:+UseTLAB. */
    if (!flag_is_given(FLAG_UseTLAB))
        flag_set_ergonomic(FLAG_UseTLAB, flag_is_given(FLAG_TLABSize) ||
                                             flag_is_on(FLAG_PrintTLAB) ||
                                             flag_is_given(FLAG_TLABWasteTargetPercent) ||
                                             xlog_is_enabled(XLOG_GC_TLAB, XLOG_DEBUG));
    tlabs.are_on = !is_stressed && flag_is_on(FLAG_UseTLAB);
    if (!tlabs.are_on)
        return;
    tlabs.all = g_ptr_array_new();
    given_size = flag_number(FLAG_TLABSize);
    least_size = MIN(flag_number(FLAG_MinTLABSize), given_size ?: SIZE_MAX);
    /* At a collection a TLAB is half empty on average, and that is the waste aimed at. */
    target_refills = MAX(2, 100 / (2 * flag_number(FLAG_TLABWasteTargetPercent)));
    waste_fraction = flag_number(FLAG_TLABRefillWasteFraction);
    resizes = flag_is_on(FLAG_ResizeTLAB);
}

size_t tlabs_capacity(void)
{
    return collector->to_space ? space_capacity(&memory.spaces[0]) : heap_capacity() / 3;
}

size_t tlab_room(const Tlab *tlab)
{
    return tlab->block.start + tlab->block.size - (tlab == open ? heap.program.top : tlab->top);
}

static void set_desired_size(Tlab *tlab, size_t size)
{
    size = MAX(size, MIN(least_size, tlabs_capacity() / 8));
    tlab->desired_size = MAX(SMALLEST_TLAB, align_down(MIN(size, tlabs_capacity() / 2), 8));
    tlab->waste_limit = align_down(tlab->desired_size / waste_fraction, 8);
}

static size_t size_for_share(const Tlab *tlab)
{
    return (size_t)(tlab->share * (double)tlabs_capacity()) / target_refills;
}

static Tlab *own_tlab(void)
{
    Thread *thread = machine.thread;
    if (thread->tlab)
        return thread->tlab;
    Tlab *tlab = thread->tlab = g_new0(Tlab, 1);
    g_ptr_array_add(tlabs.all, tlab);
    tlab->thread_id = thread->id;
    tlab->thread_name =
        thread->object ? string_to_utf8(REF(thread->object, "name"), MAX_NAME) : NULL;
    tlab->share = 1.0 / tlabs.all->len;
    set_desired_size(tlab, given_size ?: size_for_share(tlab));
    return tlab;
}

static void close_window(void)
{
    Tlab *tlab = g_steal_pointer(&open);
    if (tlab) {
        tlab->top = heap.program.top;
        if (tlab_room(tlab) > 0) {
            make_hole(tlab->top, tlab_room(tlab));
            space_of(tlab->top)->holes += tlab_room(tlab);
        }
    }
    heap.program.top = heap.program.end = NULL;
}

void tlab_resume(void)
{
    Tlab *tlab = machine.thread->tlab;
    if (!tlabs.are_on || (open && open == tlab))
        return;
    close_window();
    if (!tlab || tlab_room(tlab) == 0)
        return;
    space_of(tlab->top)->holes -= tlab_room(tlab);
    memset(tlab->top, 0, sizeof(MarkWord));
    heap.program.top = tlab->top;
    heap.program.end = tlab->block.start + tlab->block.size;
    open = tlab;
}

/* Returns the waste. The window must be closed. */
static size_t retire(Tlab *tlab)
{
    size_t waste = tlab_room(tlab);
    if (tlab->block.size && tlabs.piece_count - tlab->piece <= TLAB_PIECES_KEPT)
        tlabs.pieces[tlab->piece % TLAB_PIECES_KEPT].waste = waste;
    tlab->block = (Block){0};
    tlab->top = NULL;
    return waste;
}

static void forget_old_counts(void)
{
    if (!counts_are_old)
        return;
    counts_are_old = false;
    tlabs.piece_count = 0;
    guint kept = 0;
    for (guint i = 0; i < tlabs.all->len; i++) {
        Tlab *tlab = tlabs.all->pdata[i];
        if (tlab->thread_has_ended) {
            g_free(tlab->thread_name);
            g_free(tlab);
            continue;
        }
        tlab->refills = tlab->outside = tlab->taken = tlab->refill_waste = tlab->gc_waste = 0;
        set_desired_size(tlab, resizes ? size_for_share(tlab) : tlab->desired_size);
        tlabs.all->pdata[kept++] = tlab;
    }
    g_ptr_array_set_size(tlabs.all, (int)kept);
}

size_t tlab_prepare(size_t size)
{
    close_window();
    forget_old_counts();
    Tlab *tlab = own_tlab();
    given_up = 0;
    if (tlab_room(tlab) > tlab->waste_limit)
        return size;
    given_up = retire(tlab);
    tlab->refill_waste += given_up;
    return tlab->desired_size + size;
}

static bool logs_as_java8(void)
{
    return xlog_has_java8() && flag_is_on(FLAG_PrintTLAB);
}

/* Java 8 has no line for a refill, and one more kind of waste, which its C1 compiler made. */
static void log_line(XlogLevel level, const char *text, const char *java8_end)
{
    xlog_at(XLOG_GC_TLAB, level, "%s", text);
    if (java8_end && logs_as_java8()) {
        g_autofree char *line = g_strconcat(text, java8_end, NULL);
        xlog_write_java8(line);
    }
}

static void log_thread(const Tlab *tlab, bool is_at_collection)
{
    if (!xlog_is_enabled(XLOG_GC_TLAB, XLOG_TRACE) && !logs_as_java8())
        return;
    double waste = (double)(tlab->refill_waste + tlab->gc_waste);
    g_autofree char *text = g_strdup_printf(
        "TLAB: %s thread: 0x%016x [id: %u] desired_size: %zuKB slow allocs: %" PRIu64
        "  refill waste: %zuB alloc:%8.5f %8zuKB refills: %" PRIu64
        " waste %4.1f%% gc: %zuB slow: %zuB",
        is_at_collection ? "gc" : "fill", tlab->thread_id, tlab->thread_id, tlab->desired_size / KB,
        tlab->outside, tlab->waste_limit, tlab->share, tlab->taken / KB, tlab->refills,
        100 * waste / (double)MAX(tlab->taken, 1), tlab->gc_waste, tlab->refill_waste);
    log_line(XLOG_TRACE, text, is_at_collection ? " fast: 0B" : NULL);
}

static void refill(Tlab *tlab, Block block, Class *class, size_t size)
{
    open = tlab;
    tlab->block = block;
    tlab->piece = tlabs.piece_count - 1;
    tlab->taken += block.size;
    tlab->refills++;
    size_t limit = tlab->waste_limit;
    set_desired_size(tlab, tlab->desired_size);
    log_thread(tlab, false);
    RAISE(EVENT_GC_TLAB, .thread = machine.thread, .class = class,
          .cause = tlab->refills == 1 ? "first"
                   : given_up         ? "wasteful"
                                      : "full",
          .facts = {{FACT(size), .number = size},
                    {FACT(capacity), .number = block.size},
                    {FACT(rest), .number = given_up},
                    {FACT(limit), .number = limit}});
}

void tlab_receive(Block block, Class *class, size_t size)
{
    /* A safepoint on the way may have opened the window again, or a collection retired it. */
    close_window();
    forget_old_counts();
    Tlab *tlab = own_tlab();
    heap.program.top = block.start;
    heap.program.end = block.start + block.size;
    tlabs.pieces[tlabs.piece_count++ % TLAB_PIECES_KEPT] =
        (TlabPiece){tlab->thread_id, block, .is_outside = block.size == size};
    if (block.size > size) {
        tlab->refill_waste += retire(tlab); /* a free list may hand out more than was asked for */
        refill(tlab, block, class, size);
        return;
    }
    tlab->outside++;
    if (tlab_room(tlab) == 0)
        return;
    RAISE(EVENT_GC_TLAB, .thread = machine.thread, .class = class, .cause = "outside",
          .facts = {{FACT(size), .number = size},
                    {FACT(rest), .number = tlab_room(tlab)},
                    {FACT(limit), .number = tlab->waste_limit}});
    tlab->waste_limit += WASTE_INCREMENT;
}

void tlab_release(void)
{
    Tlab *tlab = g_steal_pointer(&machine.thread->tlab);
    if (!tlab)
        return;
    close_window();
    tlab->gc_waste += retire(tlab);
    tlab->thread_has_ended = true;
}

static void add_counts(Tlab *sum, Tlab *most, const Tlab *tlab)
{
#define COUNT(member) (sum->member += tlab->member, most->member = MAX(most->member, tlab->member))
    COUNT(taken);
    COUNT(refills);
    COUNT(outside);
    COUNT(gc_waste);
    COUNT(refill_waste);
#undef COUNT
}

static void log_totals(unsigned threads, const Tlab *sum, const Tlab *most)
{
    double waste = (double)(sum->gc_waste + sum->refill_waste);
    g_autofree char *text = g_strdup_printf(
        "TLAB totals: thrds: %u  refills: %" PRIu64 " max: %" PRIu64 " slow allocs: %" PRIu64
        " max %" PRIu64 " waste: %4.1f%% gc: %zuB max: %zuB slow: %zuB max: %zuB",
        threads, sum->refills, most->refills, sum->outside, most->outside,
        100 * waste / (double)sum->taken, sum->gc_waste, most->gc_waste, sum->refill_waste,
        most->refill_waste);
    log_line(XLOG_DEBUG, text, " fast: 0B max: 0B");
}

void tlabs_retire_all(void)
{
    close_window();
    if (counts_are_old)
        return;
    counts_are_old = true;
    Tlab sum = {0}, most = {0};
    unsigned threads = 0;
    for (guint i = 0; i < tlabs.all->len; i++) {
        Tlab *tlab = tlabs.all->pdata[i];
        tlab->gc_waste += retire(tlab);
        add_counts(&sum, &most, tlab);
        threads += tlab->refills > 0;
    }
    if (threads == 0)
        return;
    for (guint i = 0; i < tlabs.all->len; i++) {
        Tlab *tlab = tlabs.all->pdata[i];
        tlab->share += LATEST_WEIGHT * ((double)tlab->taken / (double)sum.taken - tlab->share);
        if (tlab->refills > 0)
            log_thread(tlab, true);
    }
    log_totals(threads, &sum, &most);
}
