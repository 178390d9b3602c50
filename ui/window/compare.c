#include "ui/window/compare.h"

#include "ui/pages/heap/costs.h"
#include "ui/pages/sentence.h"
#include "ui/player/player.h"
#include "ui/widgets/canvas.h"
#include "ui/words/names.h"

#define RESOURCES "/org/jvmscope/Jvmscope/"

enum {
    COLUMNS = 2,
    DURATION = 300
};

typedef struct Comparison Comparison;

/* There is one for each collector. It has a run while its button is pressed. */
typedef struct {
    Comparison *comparison;
    const char *collector;
    GtkToggleButton *button;
    GtkBuilder *widgets;
    Player *player;
    CostsReply *costs; /* the latest */
    char *failure;
} Side;

struct Comparison {
    GtkBuilder *widgets;
    char *engine_path;
    Launch *launch;
    View *view;   /* of the costs, which belong to no one run */
    bool has_run; /* the last move was Run, so a new choice of collectors runs as well */
    Side *sides;
    guint count;
};

#define FOR_EACH_SIDE(side, comparison) \
    for (Side *side = (comparison)->sides; side < (comparison)->sides + (comparison)->count; side++)

static gpointer widget_of(GtkBuilder *widgets, const char *id)
{
    return gtk_builder_get_object(widgets, id);
}

static bool is_chosen(const Side *side)
{
    return gtk_toggle_button_get_active(side->button);
}

/* The costs */

static Comparison **comparison_of(View *view)
{
    return view_memory(view, "comparison", sizeof(Comparison *), NULL);
}

static CostsRow row_of(Scene *scene, const Side *side)
{
    const Overview *overview = OR_EMPTY(Overview, player_get_view(side->player)->overview);
    CostsRow row = {
        .collector = side->collector,
        .costs = OR_EMPTY(CostsReply, side->costs),
        .pause_link = scene_format(scene, LINK_PAUSE "%td:", side - side->comparison->sides),
    };
    if (side->failure)
        row.failure = side->failure;
    else if (overview->reason == REASON_OUT_OF_MEMORY)
        row.failure = _("out of memory");
    else if (overview->reason == REASON_EXCEPTION || overview->exit_status != 0)
        row.failure = _("the program failed");
    else if (player_is_under_way(side->player))
        row.progress = _("running…");
    else if (!overview->ended)
        row.progress = _("F9 runs to the end");
    return row;
}

static void build_costs(Scene *scene, Rect bounds, View *view)
{
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(CostsRow));
    FOR_EACH_SIDE(side, *comparison_of(view)) {
        CostsRow row = row_of(scene, side);
        if (is_chosen(side))
            g_array_append_val(rows, row);
    }
    scene_box(scene, "compare", bounds, STYLE(.fill = TINT(HUE_NEUTRAL), .radius = 12));
    add_costs(scene, rect_inset(bounds, 8, 8), view, (CostsRow *)rows->data, rows->len);
}

/* A click on a pause shows it in its heap. */
static bool activate_costs(View *view, const char *link)
{
    const char *argument = link_argument(link, LINK_PAUSE);
    if (!argument)
        return false;
    Comparison *comparison = *comparison_of(view);
    char *number;
    Side *side = &comparison->sides[g_ascii_strtoull(argument, &number, 10)];
    g_autofree char *moment = g_strconcat("gc.start#", number + 1, NULL);
    gtk_stack_set_visible_child_name(widget_of(comparison->widgets, "views"), "heaps");
    gtk_widget_grab_focus(widget_of(side->widgets, "canvas"));
    player_visit(side->player, request_go(moment), NULL);
    return true;
}

static Request *query_costs(const View *view)
{
    return QUERY_COSTS(NULL);
}

static const Page costs_page = {.name = "costs",
                                .title = N_("What each collector has cost"),
                                .query = query_costs,
                                .build = build_costs,
                                .activate = activate_costs};

static bool shows_costs(const Comparison *comparison)
{
    return text_is(gtk_stack_get_visible_child_name(widget_of(comparison->widgets, "views")),
                   "costs");
}

static void update_costs(gpointer data)
{
    const Comparison *comparison = data;
    if (shows_costs(comparison))
        canvas_update(widget_of(comparison->widgets, "costs"), 0);
}

/* The runs */

static void on_shown(Side *side, gboolean moved)
{
    View *view = player_get_view(side->player);
    if (MESSAGE_AS(CostsReply, view->answer)) {
        message_unref(side->costs);
        side->costs = message_ref(view->answer);
    }
    if (shows_costs(side->comparison)) {
        update_costs(side->comparison);
        return;
    }
    g_autofree char *sentence = explain_moment(view);
    g_autofree char *step = format_count(view_moment(view).step);
    g_autofree char *moment = g_strdup_printf(_("step %s"), step);
    g_autofree char *text = g_strdup_printf("%s · %s", moment, sentence);
    gtk_label_set_text(widget_of(side->widgets, "sentence"), text);
    canvas_update(widget_of(side->widgets, "canvas"), moved ? DURATION : 0);
}

static void on_failed(Side *side, const GError *error)
{
    gtk_label_set_text(widget_of(side->widgets, "sentence"), error->message);
    g_free(side->failure);
    side->failure = g_strdup(error->message);
    update_costs(side->comparison);
}

static void stop_side(Side *side)
{
    player_set_session(side->player, NULL);
    g_clear_pointer(&side->costs, message_unref);
    g_clear_pointer(&side->failure, g_free);
}

static void start_side(Side *side, guint runs)
{
    g_autoptr(Launch) launch = launch_copy(side->comparison->launch);
    g_free(launch->collector);
    launch->collector = g_strdup(side->collector);
    launch->history = launch->history * COLUMNS / MAX(runs, COLUMNS);
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session =
        session_new(side->comparison->engine_path, launch, SESSION_CONSOLE, &error);
    player_set_session(side->player, session);
    if (!session) {
        on_failed(side, error);
        return;
    }
    session_send_input(session, NULL);
    player_move(side->player, request_begin());
    if (side->comparison->has_run)
        player_move(side->player, request_move(GRANULARITY_LINE, MOVE_RUN, MOVE_FORWARD));
}

/* All begin again, so that they stay in step. */
static void restart(Comparison *comparison)
{
    GtkGrid *grid = widget_of(comparison->widgets, "heaps");
    guint runs = 0;
    FOR_EACH_SIDE(side, comparison) {
        GtkWidget *box = widget_of(side->widgets, "side");
        stop_side(side);
        if (gtk_widget_get_parent(box))
            gtk_grid_remove(grid, box);
        if (is_chosen(side)) {
            gtk_grid_attach(grid, box, (int)(runs % COLUMNS), (int)(runs / COLUMNS), 1, 1);
            runs++;
        }
    }
    FOR_EACH_SIDE(side, comparison)
        if (is_chosen(side))
            start_side(side, runs);
    update_costs(comparison);
}

/* The last collector cannot be left out. */
static void on_toggled(Side *toggled)
{
    bool has_any = false;
    FOR_EACH_SIDE(side, toggled->comparison)
        has_any |= is_chosen(side);
    if (has_any)
        restart(toggled->comparison);
    else
        gtk_toggle_button_set_active(toggled->button, TRUE);
}

static void on_view_changed(Comparison *comparison)
{
    FOR_EACH_SIDE(side, comparison)
        player_set_page(side->player, shows_costs(comparison) ? &costs_page : page_find("heap"));
    update_costs(comparison);
}

static Request *request_named(const char *name)
{
    MoveFlags direction = g_str_has_suffix(name, "-back") ? MOVE_BACK : MOVE_FORWARD;
    if (g_str_has_prefix(name, "collection"))
        return request_move_to_event("gc.end", direction);
    if (g_str_has_prefix(name, "event"))
        return request_move_to_event("gc", direction);
    return request_move(GRANULARITY_LINE, g_str_has_prefix(name, "run") ? MOVE_RUN : MOVE_INTO,
                        direction);
}

static void on_move(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    Comparison *comparison = data;
    const char *name = g_variant_get_string(parameter, NULL);
    comparison->has_run = g_str_equal(name, "run");
    FOR_EACH_SIDE(side, comparison)
        if (is_chosen(side))
            player_move(side->player, request_named(name));
}

static void on_pause(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Comparison *comparison = data;
    comparison->has_run = false;
    FOR_EACH_SIDE(side, comparison)
        player_pause(side->player);
}

static void set_up_side(Comparison *comparison, Side *side, const char *collector, bool is_on)
{
    const char *title = collector_title(collector);
    *side = (Side){.comparison = comparison,
                   .collector = collector,
                   .button = GTK_TOGGLE_BUTTON(gtk_toggle_button_new_with_label(title)),
                   .widgets = gtk_builder_new_from_resource(RESOURCES "compare-side.ui"),
                   .player = player_new()};
    gtk_label_set_text(widget_of(side->widgets, "title"), title);
    gtk_toggle_button_set_active(side->button, is_on);
    gtk_widget_set_focus_on_click(GTK_WIDGET(side->button), FALSE);
    gtk_box_append(widget_of(comparison->widgets, "collectors"), GTK_WIDGET(side->button));
    player_set_page(side->player, page_find("heap"));
    canvas_set_page(widget_of(side->widgets, "canvas"), page_find("heap"),
                    player_get_view(side->player));
    g_signal_connect_swapped(side->player, "shown", G_CALLBACK(on_shown), side);
    g_signal_connect_swapped(side->player, "failed", G_CALLBACK(on_failed), side);
    g_signal_connect_swapped(side->player, "activity", G_CALLBACK(update_costs), comparison);
    g_signal_connect_swapped(side->button, "toggled", G_CALLBACK(on_toggled), side);
}

static void comparison_free(Comparison *comparison)
{
    g_signal_handlers_disconnect_by_data(widget_of(comparison->widgets, "views"), comparison);
    canvas_set_page(widget_of(comparison->widgets, "costs"), NULL, NULL);
    FOR_EACH_SIDE(side, comparison) {
        g_signal_handlers_disconnect_by_data(side->button, side);
        g_signal_handlers_disconnect_by_data(side->player, side);
        g_signal_handlers_disconnect_by_data(side->player, comparison);
        canvas_set_page(widget_of(side->widgets, "canvas"), NULL, NULL);
        stop_side(side);
        g_object_unref(side->player);
        g_object_unref(side->widgets);
    }
    view_free(comparison->view);
    g_object_unref(comparison->widgets);
    launch_free(comparison->launch);
    g_free(comparison->engine_path);
    g_free(comparison->sides);
    g_free(comparison);
}

/* The runs share a seed, so that the collector is all that differs. */
static Launch *common_launch(const Launch *original)
{
    Launch *launch = launch_copy(original);
    launch->seeded = TRUE;
    for (guint i = launch->options->len; i-- > 0;)
        if (g_pattern_match_simple("-XX:+Use*GC", launch->options->pdata[i]))
            g_ptr_array_remove_index(launch->options, i);
    return launch;
}

/* At first there are two: the collector in use, and another. */
static void set_up_sides(Comparison *comparison, const char *in_use)
{
    comparison->count = g_strv_length((char **)collector_names);
    comparison->sides = g_new0(Side, comparison->count);
    guint first = 0;
    for (guint i = 0; i < comparison->count; i++)
        first = text_is(in_use, collector_names[i]) ? i : first;
    guint second = first == 1 ? 2 : 1;
    for (guint i = 0; i < comparison->count; i++)
        set_up_side(comparison, &comparison->sides[i], collector_names[i],
                    i == first || i == second);
}

void compare_window_open(GtkWindow *parent, const char *engine_path, const Launch *launch)
{
    static const GActionEntry entries[] = {
        {.name = "move", .activate = on_move, .parameter_type = "s"},
        {.name = "pause", .activate = on_pause},
    };
    static const ViewListener listener = {.changed = update_costs};
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){.widgets = gtk_builder_new_from_resource(RESOURCES "compare.ui"),
                               .engine_path = g_strdup(engine_path),
                               .launch = common_launch(launch),
                               .view = view_new(&listener, comparison)};
    comparison->view->overview = MESSAGE_NEW(Overview, .ended = false);
    *comparison_of(comparison->view) = comparison;
    set_up_sides(comparison, launch->collector);
    canvas_set_page(widget_of(comparison->widgets, "costs"), &costs_page, comparison->view);
    g_signal_connect_swapped(widget_of(comparison->widgets, "views"), "notify::visible-child",
                             G_CALLBACK(on_view_changed), comparison);

    GtkWindow *window = widget_of(comparison->widgets, "window");
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries),
                                    comparison);
    gtk_widget_insert_action_group(GTK_WIDGET(window), "all", G_ACTION_GROUP(actions));
    g_signal_connect_swapped(window, "unrealize", G_CALLBACK(comparison_free), comparison);
    gtk_window_set_transient_for(window, parent);
    gtk_window_set_default_size(window, gtk_widget_get_width(GTK_WIDGET(parent)),
                                gtk_widget_get_height(GTK_WIDGET(parent)));
    gtk_window_present(window);
    restart(comparison);
}
