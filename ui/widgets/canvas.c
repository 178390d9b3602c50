#include "ui/widgets/canvas.h"

#include "engine/protocol/tools/attach_request.h"
#include "ui/widgets/tile_nodes.h"

#include <adwaita.h>
#include <math.h>

enum {
    SCROLL_STEP = 44,
    DRAG_THRESHOLD = 4
};

static const double ZOOM_STEP = 1.2;

struct _Canvas {
    GtkWidget parent;
    const Page *page;
    View *view;

    const Page *built_page;
    Scene *scene, *earlier;
    double scale; /* pixels to a unit of the scene */
    TileNodes tile_nodes;
    GskRenderNode *picture;
    AdwAnimation *animation;

    GtkWidget *bubble, *search;
    char *focused; /* the id of the shape that Enter would activate */
    Point pointer;
    const Shape *hovered; /* in the last picture drawn; only compared */
    Point drag_start, scroll_at_drag_start;
    bool is_dragging;

    /* What the first click of a double click found. */
    int clicks;
    const Page *clicked_page;
    char *clicked_pane, *clicked_selection;
};

G_DEFINE_FINAL_TYPE(Canvas, canvas, GTK_TYPE_WIDGET)

Theme current_theme(void)
{
    AdwStyleManager *style = adw_style_manager_get_default();
    return (adw_style_manager_get_dark(style) ? THEME_DARK : 0) |
           (adw_style_manager_get_high_contrast(style) ? THEME_HIGH_CONTRAST : 0);
}

static void redraw(Canvas *canvas)
{
    g_clear_pointer(&canvas->picture, gsk_render_node_unref);
    gtk_widget_queue_draw(GTK_WIDGET(canvas));
}

static void on_frame(double progress, gpointer canvas)
{
    redraw(canvas);
}

static void rebuild(Canvas *canvas)
{
    GtkWidget *widget = GTK_WIDGET(canvas);
    double width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    g_clear_pointer(&canvas->earlier, scene_free);
    canvas->earlier = g_steal_pointer(&canvas->scene);
    if (canvas->built_page != canvas->page)
        g_clear_pointer(&canvas->earlier, scene_free);
    canvas->built_page = canvas->page;
    redraw(canvas);
    if (!canvas->view || width < 1 || height < 1)
        return;
    canvas->scene =
        page_scene(canvas->page, canvas->view, width / canvas->scale, height / canvas->scale);

    g_autofree char *words = scene_describe(canvas->scene);
    gtk_accessible_update_property(GTK_ACCESSIBLE(canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(canvas->page->title), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   words, -1);
}

void canvas_update(Canvas *canvas, int duration)
{
    rebuild(canvas);
    if (duration > 0 && canvas->earlier) {
        adw_timed_animation_set_duration(ADW_TIMED_ANIMATION(canvas->animation), duration);
        adw_animation_play(canvas->animation);
    } else {
        adw_animation_skip(canvas->animation);
    }
}

static const Shape *reference_under_pointer(const Canvas *canvas)
{
    const Shape *shape = scene_link_at(canvas->scene, canvas->pointer);
    return shape && shape->refers_to ? shape : NULL;
}

/* Cairo draws into an image of our own, which GTK then only has to copy until something changes. */
static GskRenderNode *render(Canvas *canvas)
{
    GtkWidget *widget = GTK_WIDGET(canvas);
    AnimationFrame frame = {
        .earlier = canvas->earlier,
        .scene = canvas->scene,
        .progress = adw_animation_get_value(canvas->animation),
        .theme = current_theme(),
        .focused = gtk_widget_has_focus(widget) ? scene_find(canvas->scene, canvas->focused) : NULL,
    };
    canvas->hovered = reference_under_pointer(canvas);
    frame.hovered = canvas->hovered ?: frame.focused;
    PictureSize size = {gtk_widget_get_width(widget), gtk_widget_get_height(widget),
                        gtk_widget_get_scale_factor(widget), canvas->scale};
    return tile_nodes_render(&canvas->tile_nodes, &frame, size);
}

static void canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    Canvas *canvas = JVMSCOPE_CANVAS(widget);
    if (!canvas->scene || gtk_widget_get_width(widget) < 1 || gtk_widget_get_height(widget) < 1)
        return;
    if (!canvas->picture)
        canvas->picture = render(canvas);
    gtk_snapshot_append_node(snapshot, canvas->picture);
}

static void canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    Canvas *canvas = JVMSCOPE_CANVAS(widget);
    const Scene *scene = canvas->scene;
    if (!scene || round(scene->width * canvas->scale) != width ||
        round(scene->height * canvas->scale) != height)
        canvas_update(canvas, 0);
    gtk_popover_present(GTK_POPOVER(canvas->bubble));
    gtk_popover_present(GTK_POPOVER(canvas->search));
}

static Point to_scene(const Canvas *canvas, double x, double y)
{
    return (Point){x / canvas->scale, y / canvas->scale};
}

static Point to_page(const Canvas *canvas, Point point)
{
    const Viewport *page = scene_find_viewport(canvas->scene, PANES_VIEWPORT);
    return page ? transform_point(transform_inverse(page->to_scene), point) : point;
}

static bool page_drags(const Canvas *canvas, Point start, Point point)
{
    return canvas->page->drag && canvas->page->drag(canvas->view, canvas->scene,
                                                    to_page(canvas, start), to_page(canvas, point));
}

static bool page_scrolls(const Canvas *canvas, Point point, double amount)
{
    return canvas->page->wheel &&
           canvas->page->wheel(canvas->view, canvas->scene, to_page(canvas, point), amount);
}

static GdkRectangle to_widget(const Canvas *canvas, const Shape *shape)
{
    Rect rect = shape_visible_rect(shape);
    double scale = canvas->scale;
    return (GdkRectangle){(int)(rect.x * scale), (int)(rect.y * scale),
                          (int)(rect.width * scale) + 1, (int)(rect.height * scale) + 1};
}

static void activate(Canvas *canvas, const char *link)
{
    if (canvas->view && canvas->view->overview &&
        (!canvas->page->activate || !canvas->page->activate(canvas->view, link)))
        view_activate(canvas->view, link);
}

static bool can_search(const Canvas *canvas)
{
    return canvas->scene && scene_find_link(canvas->scene, LINK_FIND);
}

static void on_search_changed(Canvas *canvas, GtkEditable *entry)
{
    g_autofree char *link = g_strconcat(LINK_SEARCH, gtk_editable_get_text(entry), NULL);
    if (can_search(canvas))
        activate(canvas, link);
}

static void on_next_match(Canvas *canvas)
{
    if (can_search(canvas))
        activate(canvas, LINK_NEXT_MATCH);
}

static void on_search_closed(GtkPopover *search)
{
    gtk_editable_set_text(GTK_EDITABLE(gtk_popover_get_child(search)), "");
}

bool canvas_open_search(Canvas *canvas)
{
    if (!can_search(canvas))
        return false;
    GdkRectangle place = to_widget(canvas, scene_find_link(canvas->scene, LINK_FIND));
    place.width = 1;
    gtk_popover_set_pointing_to(GTK_POPOVER(canvas->search), &place);
    gtk_popover_popup(GTK_POPOVER(canvas->search));
    return true;
}

static void follow_link(Canvas *canvas, const Shape *shape)
{
    /* Following a link may replace the scene that owns it. */
    g_autofree char *link = g_strdup(shape->link);
    const char *help = link_argument(link, LINK_HELP);
    if (help) {
        GtkPopover *bubble = GTK_POPOVER(canvas->bubble);
        GdkRectangle place = to_widget(canvas, shape);
        gtk_label_set_text(GTK_LABEL(gtk_popover_get_child(bubble)), help);
        gtk_popover_set_pointing_to(bubble, &place);
        gtk_popover_popup(bubble);
    } else if (g_str_equal(link, LINK_FIND)) {
        canvas_open_search(canvas);
    } else if (g_str_equal(link, LINK_COPY_TOOL)) {
        g_autofree char *text = tool_reply_text(OR_EMPTY(ToolReply, canvas->view->tool));
        gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(canvas)), text);
    } else {
        activate(canvas, link);
    }
}

/* The scene is built again only if it lacks what has come into view. */
static void show_moved_viewport(Canvas *canvas, Viewport *viewport)
{
    viewport_update(viewport);
    view_remember_viewport(canvas->view, viewport);
    if (viewport_is_complete(viewport)) {
        scene_finish(canvas->scene);
        adw_animation_skip(canvas->animation);
        redraw(canvas);
    } else {
        canvas_update(canvas, 0);
    }
}

static void scroll_to(Canvas *canvas, Viewport *viewport, Point offset)
{
    viewport->offset = offset;
    show_moved_viewport(canvas, viewport);
}

/* `steps` is positive for zooming in. */
static bool zoom_at(Canvas *canvas, Point point, double steps)
{
    Viewport *viewport = scene_viewport_at(canvas->scene, point);
    if (!viewport || viewport->least_zoom == viewport->most_zoom)
        return false;
    viewport_zoom_about(viewport, viewport->zoom * pow(ZOOM_STEP, steps), point);
    show_moved_viewport(canvas, viewport);
    return true;
}

static void on_drag_begin(Canvas *canvas, double x, double y)
{
    gtk_widget_grab_focus(GTK_WIDGET(canvas));
    g_clear_pointer(&canvas->focused, g_free);
    canvas->is_dragging = false;
    if (!canvas->scene)
        return;
    canvas->drag_start = to_scene(canvas, x, y);
    const Viewport *viewport = scene_viewport_at(canvas->scene, canvas->drag_start);
    canvas->scroll_at_drag_start = viewport ? viewport->offset : (Point){0};
}

/* Dragging the contents pulls them along; dragging beside them, on the scroll bar, moves the bar.
 */
static void on_drag_update(Canvas *canvas, double dx, double dy)
{
    canvas->is_dragging |= hypot(dx, dy) > DRAG_THRESHOLD;
    if (!canvas->scene || !canvas->is_dragging)
        return;
    Point start = canvas->drag_start, way = to_scene(canvas, dx, dy);
    if (page_drags(canvas, start, (Point){start.x + way.x, start.y + way.y})) {
        canvas_update(canvas, 0);
        return;
    }
    Viewport *viewport = scene_viewport_at(canvas->scene, start);
    if (!viewport)
        return;
    way = transform_point((Transform){.scale = 1 / viewport->parent->to_scene.scale}, way);
    Point rate = {-1, -1}, from = canvas->scroll_at_drag_start;
    if (!rect_contains(viewport->clip, start))
        rate = (Point){1 + viewport->limit.x / viewport->rect.width,
                       1 + viewport->limit.y / viewport->rect.height};
    scroll_to(canvas, viewport, (Point){from.x + way.x * rate.x, from.y + way.y * rate.y});
}

static void toggle_filling(Canvas *canvas, const char *pane)
{
    const char *page = canvas->page->name;
    bool is_filled =
        filling_pane(canvas->view, page) && scene_find(canvas->scene, PANES_WHOLE_PAGE);
    g_autofree char *next = is_filled ? NULL : g_strdup(pane);
    fill_page_with(canvas->view, page, next);
}

void canvas_toggle_filling(Canvas *canvas)
{
    if (!canvas->scene || !scene_main_pane(canvas->scene))
        return;
    const Shape *focused = scene_find(canvas->scene, canvas->focused);
    Point point = focused ? rect_centre(shape_visible_rect(focused)) : canvas->pointer;
    toggle_filling(canvas, scene_pane_at(canvas->scene, point) ?: scene_main_pane(canvas->scene));
}

/* A button may be pressed twice, so only a click on nothing, or one that selects, can be the first
 * of a double click. */
static void note_first_click(Canvas *canvas, const Shape *shape)
{
    bool may_fill = !shape || link_selects(shape->link);
    g_free(canvas->clicked_pane);
    g_free(canvas->clicked_selection);
    canvas->clicked_page = canvas->page;
    canvas->clicked_pane =
        may_fill ? g_strdup(scene_pane_at(canvas->scene, canvas->drag_start)) : NULL;
    canvas->clicked_selection = g_strdup(shape ? shape->link : canvas->view->selection);
}

static void on_pressed(Canvas *canvas, int clicks)
{
    canvas->clicks = clicks;
}

static void on_drag_end(Canvas *canvas)
{
    if (!canvas->scene || canvas->is_dragging)
        return;
    Point point = canvas->drag_start;
    const Shape *shape = scene_link_at(canvas->scene, point);
    if (canvas->clicks == 2 && canvas->clicked_pane && canvas->clicked_page == canvas->page) {
        view_select(canvas->view, canvas->clicked_selection);
        toggle_filling(canvas, canvas->clicked_pane);
        return;
    }
    note_first_click(canvas, shape);
    if (shape) {
        follow_link(canvas, shape);
    } else if (page_drags(canvas, point, point)) {
        g_clear_pointer(&canvas->clicked_pane, g_free);
    } else if (canvas->view->selection) {
        view_select(canvas->view, NULL);
        view_changed(canvas->view);
    }
}

static void on_motion(Canvas *canvas, double x, double y)
{
    if (!canvas->scene)
        return;
    canvas->pointer = to_scene(canvas, x, y);
    gtk_widget_set_cursor_from_name(
        GTK_WIDGET(canvas), scene_link_at(canvas->scene, canvas->pointer) ? "pointer" : NULL);
    if (reference_under_pointer(canvas) != canvas->hovered)
        redraw(canvas);
}

static void on_leave(Canvas *canvas)
{
    on_motion(canvas, -1, -1);
}

static gboolean on_scroll(Canvas *canvas, double dx, double dy, GtkEventControllerScroll *wheel)
{
    if (!canvas->scene)
        return FALSE;
    if (gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_SURFACE) {
        dx /= SCROLL_STEP;
        dy /= SCROLL_STEP;
    }
    if (page_scrolls(canvas, canvas->pointer, dy))
        return TRUE;
    GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(wheel));
    if (keys & GDK_CONTROL_MASK)
        return zoom_at(canvas, canvas->pointer, -dy);
    Viewport *viewport = scene_viewport_at(canvas->scene, canvas->pointer);
    if (!viewport)
        return FALSE;
    bool goes_down = viewport->limit.y > 0 && !(keys & GDK_SHIFT_MASK);
    Point way = goes_down ? (Point){dx, dy} : (Point){dx + dy, 0};
    scroll_to(canvas, viewport,
              (Point){viewport->offset.x + way.x * SCROLL_STEP,
                      viewport->offset.y + way.y * SCROLL_STEP});
    return TRUE;
}

/* The nearest link in that direction, where straying sideways counts three times. */
static const Shape *neighbour(const Scene *scene, const Shape *from, Point direction)
{
    Rect origin = from ? shape_scene_rect(from) : (Rect){0};
    const Shape *best = NULL;
    double least = INFINITY;
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        Rect rect = shape_scene_rect(shape);
        double dx = rect.x - origin.x, dy = rect.y - origin.y;
        double ahead = from ? dx * direction.x + dy * direction.y : fabs(dx) + fabs(dy) + 9;
        double cost = ahead + 3 * fabs(dx * direction.y + dy * direction.x);
        if (shape->link && ahead > (direction.x != 0 ? 8 : 1) && cost < least) {
            least = cost;
            best = shape;
        }
    }
    return best;
}

static void focus_on(Canvas *canvas, const Shape *shape)
{
    g_free(canvas->focused);
    canvas->focused = g_strdup(shape->id);
    redraw(canvas);
    Viewport *viewport = (Viewport *)shape->viewport;
    if (viewport->parent)
        scroll_to(canvas, viewport, viewport_offset_to_show(viewport, shape->rect));
}

static gboolean on_key(Canvas *canvas, guint key, guint code, GdkModifierType modifiers)
{
    if (key == GDK_KEY_f && modifiers & GDK_CONTROL_MASK)
        return canvas_open_search(canvas);
    if (!canvas->scene || gtk_widget_get_visible(canvas->search) ||
        modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    const Shape *focused = scene_find(canvas->scene, canvas->focused);
    Point direction = {(key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                       (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
    if (direction.x != 0 || direction.y != 0) {
        const Shape *next = neighbour(canvas->scene, focused, direction);
        if (next)
            focus_on(canvas, next);
        return TRUE;
    }
    if (focused && focused->link && (key == GDK_KEY_Return || key == GDK_KEY_space)) {
        follow_link(canvas, focused);
        return TRUE;
    }
    if (key != GDK_KEY_plus && key != GDK_KEY_equal && key != GDK_KEY_minus)
        return FALSE;
    double steps = key == GDK_KEY_minus ? -1 : 1;
    Point centre = focused ? rect_centre(shape_visible_rect(focused))
                           : (Point){canvas->scene->width / 2, canvas->scene->height / 2};
    return page_scrolls(canvas, centre, -steps) || zoom_at(canvas, centre, steps);
}

static gboolean canvas_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                                     GtkTooltip *tooltip)
{
    Canvas *canvas = JVMSCOPE_CANVAS(widget);
    if (!canvas->scene || gtk_widget_get_visible(canvas->bubble))
        return FALSE;
    const Shape *shape = keyboard ? scene_find(canvas->scene, canvas->focused)
                                  : scene_tooltip_at(canvas->scene, to_scene(canvas, x, y));
    if (!shape || !shape->tooltip)
        return FALSE;
    GdkRectangle area = to_widget(canvas, shape);
    g_autofree char *text = g_utf8_make_valid(shape->tooltip, -1);
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &area);
    return TRUE;
}

void canvas_set_page(Canvas *canvas, const Page *page, View *view)
{
    canvas->page = page;
    canvas->view = view;
    if (!view)
        rebuild(canvas);
}

void canvas_set_zoom(Canvas *canvas, double zoom)
{
    canvas->scale = zoom;
    canvas_update(canvas, 0);
}

const Scene *canvas_get_scene(Canvas *canvas)
{
    return canvas->scene;
}

static void canvas_dispose(GObject *object)
{
    Canvas *canvas = JVMSCOPE_CANVAS(object);
    canvas->view = NULL;
    if (canvas->animation)
        adw_animation_skip(canvas->animation);
    g_clear_object(&canvas->animation);
    g_clear_pointer(&canvas->bubble, gtk_widget_unparent);
    g_clear_pointer(&canvas->search, gtk_widget_unparent);
    g_clear_pointer(&canvas->scene, scene_free);
    g_clear_pointer(&canvas->earlier, scene_free);
    g_clear_pointer(&canvas->focused, g_free);
    g_clear_pointer(&canvas->clicked_pane, g_free);
    g_clear_pointer(&canvas->clicked_selection, g_free);
    g_clear_pointer(&canvas->picture, gsk_render_node_unref);
    tile_nodes_clear(&canvas->tile_nodes);
    G_OBJECT_CLASS(canvas_parent_class)->dispose(object);
}

static void canvas_class_init(CanvasClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = canvas_dispose;
    widget_class->snapshot = canvas_snapshot;
    widget_class->size_allocate = canvas_size_allocate;
    widget_class->query_tooltip = canvas_query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static gpointer listen(Canvas *canvas, gpointer controller, const char *signal, GCallback handler)
{
    g_signal_connect_swapped(controller, signal, handler, canvas);
    gtk_widget_add_controller(GTK_WIDGET(canvas), controller);
    return controller;
}

static GtkWidget *search_new(Canvas *canvas)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                                    _("A value, a variable, or a[100]"), "width-chars", 26, NULL);
    GtkWidget *search = g_object_new(GTK_TYPE_POPOVER, "child", entry, "position", GTK_POS_LEFT,
                                     "has-arrow", FALSE, NULL);
    g_signal_connect_swapped(entry, "search-changed", G_CALLBACK(on_search_changed), canvas);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_next_match), canvas);
    g_signal_connect_swapped(entry, "stop-search", G_CALLBACK(gtk_popover_popdown), search);
    g_signal_connect(search, "closed", G_CALLBACK(on_search_closed), NULL);
    gtk_widget_set_parent(search, GTK_WIDGET(canvas));
    return search;
}

static void canvas_init(Canvas *canvas)
{
    GtkWidget *widget = GTK_WIDGET(canvas);
    canvas->scale = 1;
    canvas->pointer = (Point){-1, -1};
    canvas->animation = adw_timed_animation_new(
        widget, 0, 1, 1, adw_callback_animation_target_new(on_frame, canvas, NULL));
    adw_timed_animation_set_easing(ADW_TIMED_ANIMATION(canvas->animation), ADW_LINEAR);
    GtkWidget *help =
        g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "max-width-chars", 52, "xalign", 0.0, NULL);
    canvas->bubble = g_object_new(GTK_TYPE_POPOVER, "child", help, NULL);
    gtk_widget_add_css_class(canvas->bubble, "help");
    gtk_widget_set_parent(canvas->bubble, widget);
    canvas->search = search_new(canvas);
    g_object_set(canvas, "focusable", TRUE, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                 NULL);

    GtkGesture *drag =
        listen(canvas, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_drag_begin));
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), canvas);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), canvas);
    gtk_gesture_group(listen(canvas, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_pressed)),
                      drag);
    GtkEventController *pointer =
        listen(canvas, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    g_signal_connect_swapped(pointer, "leave", G_CALLBACK(on_leave), canvas);
    listen(canvas, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
           G_CALLBACK(on_scroll));
    listen(canvas, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    g_signal_connect(canvas, "notify::has-focus", G_CALLBACK(redraw), NULL);
    g_signal_connect(canvas, "notify::scale-factor", G_CALLBACK(redraw), NULL);
    g_signal_connect_object(adw_style_manager_get_default(), "notify", G_CALLBACK(redraw), canvas,
                            G_CONNECT_SWAPPED);
}
