#include "app/web/elements.h"

#include "app/program/json_text.h"
#include "app/web/style_sheet.h"
#include "ui/scene/draw.h"

#include <math.h>

enum {
    SCROLLED_SCREENS = 2, /* what lies further out of view than this is left out */
};

typedef enum {
    ELEMENT_BOX,
    ELEMENT_TEXT,
    ELEMENT_PATH,
    ELEMENT_VIEWPORT,
} ElementKind;

struct ElementTable {
    Redaction *redaction;
    Catalogue *keys, *strings, *elements;
    GString *strings_json, *elements_json;
    StyleSheet styles;
    cairo_t *tracer; /* only its current path is used */
};

/* A scene that is being added. */
typedef struct {
    ElementTable *table;
    GArray *elements;
    GHashTable *keys;      /* those taken */
    GHashTable *viewports; /* those added, each to its key */
    bool in_overlay;
} Pass;

/* One element, which may be a part of a shape: an arrow's head, or a line of a paragraph. */
typedef struct {
    ElementKind kind;
    int part;
    guint style;
    const double *numbers;
    guint number_count;
    const char *text;
} Element;

#define NUMBERS(...) \
    .numbers = (double[]){__VA_ARGS__}, .number_count = G_N_ELEMENTS(((double[]){__VA_ARGS__}))

/* Tables */

static guint string_number(ElementTable *table, const char *text)
{
    bool is_new;
    guint number = catalogue_add(table->strings, text ?: "", &is_new);
    if (is_new)
        json_add_string(table->strings_json, NULL, text ?: "");
    return number;
}

/* An element keeps its key from scene to scene. 0 is none. */
static guint key_of(ElementTable *table, const char *id, int part)
{
    bool is_new;
    g_autofree char *name = id && part ? g_strdup_printf("%s\n%d", id, part) : NULL;
    return id ? 1 + catalogue_add(table->keys, name ?: id, &is_new) : 0;
}

/* Two shapes of a scene may have one id. */
static guint take_key(const Pass *pass, const char *id, int part)
{
    guint key = key_of(pass->table, id, part);
    while (key && !g_hash_table_add(pass->keys, GUINT_TO_POINTER(key)))
        key = key_of(pass->table, id, part += COLOUR_COUNT);
    return key;
}

static void append_decimals(GString *json, const double *numbers, guint count)
{
    for (guint i = 0; i < count; i++) {
        json_add_raw(json, NULL, "");
        append_decimal(json, numbers[i]);
    }
}

static guint style_number(const Pass *pass, Style style, ShapeKind kind)
{
    return style_sheet_add(&pass->table->styles, style, kind, pass->in_overlay);
}

/* Elements */

static guint add_viewport(const Pass *pass, const Viewport *viewport);

/* Returns the element's key. */
static guint add_element(const Pass *pass, const Shape *shape, Element element)
{
    ElementTable *table = pass->table;
    guint parent = add_viewport(pass, shape->viewport);
    guint key = take_key(pass, shape->id, element.part);
    const double fields[] = {
        key,
        parent,
        element.kind,
        element.style,
        string_number(table, element.text),
        string_number(table, redact(table->redaction, shape->tooltip)),
        key_of(table, shape->origin, element.part),
        key_of(table, shape->refers_to, 0),
        key_of(table, shape->arrow, 0),
    };
    g_autoptr(GString) json = g_string_new(NULL);
    append_decimals(json, fields, G_N_ELEMENTS(fields));
    append_decimals(json, element.numbers, element.number_count);

    bool is_new;
    guint number = catalogue_add(table->elements, json->str, &is_new);
    if (is_new)
        json_add_list(table->elements_json, NULL, json);
    g_array_append_val(pass->elements, number);
    return key;
}

/* The part of a viewport's contents that the reader can scroll to. */
static Rect reach_of(const Viewport *viewport)
{
    Rect seen = viewport_visible_rect(viewport);
    return rect_intersection(
        rect_inset(seen, -SCROLLED_SCREENS * seen.width, -SCROLLED_SCREENS * seen.height),
        viewport->built_for);
}

/* Returns its key, having added it if it is new to the scene. */
static guint add_viewport(const Pass *pass, const Viewport *viewport)
{
    guint key = GPOINTER_TO_UINT(g_hash_table_lookup(pass->viewports, viewport));
    if (key || !viewport->parent)
        return key;
    Transform from_scene = transform_inverse(viewport->parent->to_scene);
    Transform place = transform_then(viewport->to_scene, from_scene);
    Rect clip = rect_inset(viewport->rect, -2, -2);
    Rect window = viewport->rect, reach = transform_rect(place, reach_of(viewport));
    Point offset = viewport->offset, limit = viewport->limit;
    g_autofree char *id = g_strconcat("viewport\n", viewport->id, NULL);
    key = add_element(
        pass, &(Shape){.id = id, .viewport = viewport->parent},
        (Element){ELEMENT_VIEWPORT,
                  /* The scale is in thousandths, since numbers keep only two decimals. */
                  NUMBERS(clip.x, clip.y, clip.width, clip.height, place.offset.x, place.offset.y,
                          1000 * place.scale, CLAMP(window.x - reach.x, 0, offset.x),
                          CLAMP(window.y - reach.y, 0, offset.y),
                          CLAMP(rect_right(reach) - rect_right(window), 0, limit.x - offset.x),
                          CLAMP(rect_bottom(reach) - rect_bottom(window), 0, limit.y - offset.y))});
    g_hash_table_insert(pass->viewports, (gpointer)viewport, GUINT_TO_POINTER(key));
    return key;
}

static void add_box(const Pass *pass, const Shape *shape)
{
    double radius;
    Rect rect = place_box(shape, THEME_LIGHT, &radius);
    bool is_seen = shape->style.fill != COLOUR_NONE || shape->style.stroke != COLOUR_NONE;
    if (rect.width > 0 && rect.height > 0 && (is_seen || shape->tooltip || shape->refers_to))
        add_element(pass, shape,
                    (Element){ELEMENT_BOX, .style = style_number(pass, shape->style, SHAPE_BOX),
                              NUMBERS(rect.x, rect.y, rect.width, rect.height, radius)});
}

/* As far as it is shown. */
static char *text_of_line(const PangoLayoutLine *line)
{
    const char *text = pango_layout_get_text(line->layout) + line->start_index;
    for (const GSList *run = line->runs; run; run = run->next) {
        const PangoItem *item = ((const PangoGlyphItem *)run->data)->item;
        if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
            return g_strdup_printf("%.*s…", item->offset - line->start_index, text);
    }
    char *whole = g_strndup(text, line->length);
    /* The space at which a line is wrapped has no width. */
    return text[line->length] ? g_strchomp(whole) : whole;
}

static void add_text(const Pass *pass, const Shape *given)
{
    Shape shape = *given;
    shape.text = redact(pass->table->redaction, shape.text);
    if (!*shape.text || shape.rect.width < font_size(shape.style.font) / 3)
        return;
    guint style = style_number(pass, shape.style, SHAPE_TEXT);
    Point corner;
    g_autoptr(PangoLayoutIter) lines = pango_layout_get_iter(place_text(&shape, &corner));
    int part = 0;
    do {
        PangoRectangle extents;
        pango_layout_iter_get_line_extents(lines, NULL, &extents);
        double baseline = pango_units_to_double(pango_layout_iter_get_baseline(lines));
        g_autofree char *text = text_of_line(pango_layout_iter_get_line_readonly(lines));
        add_element(pass, &shape,
                    (Element){ELEMENT_TEXT, part++, style, .text = text,
                              NUMBERS(corner.x + pango_units_to_double(extents.x),
                                      corner.y + baseline, pango_units_to_double(extents.width))});
    } while (pango_layout_iter_next_line(lines));
}

/* The text of a path has a "#" for each number, so that the numbers can move. */
static void add_traced(const Pass *pass, const Shape *shape, int part, Style style,
                       void (*trace)(cairo_t *, const Shape *, Theme))
{
    static const char *const commands[] = {[CAIRO_PATH_MOVE_TO] = "M",
                                           [CAIRO_PATH_LINE_TO] = "L",
                                           [CAIRO_PATH_CURVE_TO] = "C",
                                           [CAIRO_PATH_CLOSE_PATH] = "Z"};
    cairo_new_path(pass->table->tracer);
    trace(pass->table->tracer, shape, THEME_LIGHT);
    cairo_path_t *path = cairo_copy_path(pass->table->tracer);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        g_string_append(text, commands[path->data[i].header.type]);
        for (int j = 1; j < path->data[i].header.length; j++) {
            g_string_append(text, " # #");
            g_array_append_val(numbers, path->data[i + j].point.x);
            g_array_append_val(numbers, path->data[i + j].point.y);
        }
    }
    cairo_path_destroy(path);
    add_element(pass, shape,
                (Element){ELEMENT_PATH, part, style_number(pass, style, SHAPE_PATH),
                          (const double *)numbers->data, numbers->len, text->str});
}

static void add_arrow(const Pass *pass, const Shape *shape)
{
    if (shape->point_count < 2)
        return;
    Style shaft = shape->style, head = {.fill = shaft.stroke, .fade = shaft.fade};
    shaft.fill = COLOUR_NONE;
    add_traced(pass, shape, 0, shaft, trace_shaft);
    add_traced(pass, shape, 1, head, trace_head);
}

static void append_rectangle(GString *path, Rect rect)
{
    const double numbers[] = {rect.x, rect.y, rect_right(rect), rect_bottom(rect), rect.x};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        g_string_append_c(path, "M HVH"[i]);
        append_decimal(path, numbers[i]);
    }
}

/* A path for each colour, with a rectangle for each run of cells in a row. */
static void add_cells(const Pass *pass, const Shape *shape)
{
    GString *paths[COLOUR_COUNT] = {0};
    double width = shape->rect.width / shape->columns, height = shape->rect.height / shape->rows;
    for (int row = 0; row < shape->rows; row++) {
        const guint8 *cells = shape->cells + (gsize)row * shape->columns;
        for (int start = 0, end = 0; start < shape->columns; start = end) {
            while (end < shape->columns && cells[end] == cells[start])
                end++;
            GString **path = &paths[cells[start] % COLOUR_COUNT];
            *path = *path ?: g_string_new(NULL);
            append_rectangle(*path,
                             (Rect){shape->rect.x + start * width, shape->rect.y + row * height,
                                    (end - start) * width, height});
        }
    }
    for (int colour = 0; colour < COLOUR_COUNT; colour++) {
        g_autoptr(GString) path = paths[colour];
        if (path && colour != COLOUR_NONE)
            add_element(pass, shape,
                        (Element){ELEMENT_PATH, colour,
                                  style_number(pass, STYLE(.fill = colour), SHAPE_CELLS),
                                  .text = path->str});
    }
}

static void add_shape(const Pass *pass, const Shape *shape)
{
    if (shape->style.fade >= 1 ||
        !rect_overlaps(rect_inset(shape->rect, -2, -2), reach_of(shape->viewport)))
        return;
    switch (shape->kind) {
    case SHAPE_BOX:
        add_box(pass, shape);
        break;
    case SHAPE_TEXT:
        add_text(pass, shape);
        break;
    case SHAPE_PATH:
        add_traced(pass, shape, 0, shape->style, trace_path);
        break;
    case SHAPE_ARROW:
    case SHAPE_CURVE:
        add_arrow(pass, shape);
        break;
    case SHAPE_CELLS:
        add_cells(pass, shape);
        break;
    }
}

static void add_shapes(ElementTable *table, const Shape *const *shapes, guint count,
                       guint overlay_start, GArray *elements)
{
    g_autoptr(GHashTable) keys = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) viewports = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++)
        add_shape(&(Pass){table, elements, keys, viewports, i >= overlay_start}, shapes[i]);
}

void element_table_add_scene(ElementTable *table, const Scene *scene, GArray *elements)
{
    add_shapes(table, (const Shape *const *)scene->shapes->pdata, scene->shapes->len,
               scene->overlay_start, elements);
}

void element_table_add_shape(ElementTable *table, const Shape *shape, GArray *elements)
{
    add_shapes(table, &shape, 1, 1, elements);
}

ElementTable *element_table_new(Redaction *redaction)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    ElementTable *table = g_new(ElementTable, 1);
    *table = (ElementTable){
        .redaction = redaction,
        .keys = catalogue_new(),
        .strings = catalogue_new(),
        .styles = {catalogue_new(), g_string_new(NULL)},
        .elements = catalogue_new(),
        .strings_json = g_string_new(NULL),
        .elements_json = g_string_new(NULL),
        .tracer = cairo_create(surface),
    };
    cairo_surface_destroy(surface);
    return table;
}

void element_table_free(ElementTable *table)
{
    g_hash_table_unref(table->keys);
    g_hash_table_unref(table->strings);
    g_hash_table_unref(table->styles.classes);
    g_hash_table_unref(table->elements);
    g_string_free(table->strings_json, TRUE);
    g_string_free(table->elements_json, TRUE);
    g_string_free(table->styles.css, TRUE);
    cairo_destroy(table->tracer);
    g_free(table);
}

void element_table_write(const ElementTable *table, GString *json)
{
    json_add_list(json, "strings", table->strings_json);
    json_add_list(json, "elements", table->elements_json);
}

const char *element_table_styles(const ElementTable *table)
{
    return table->styles.css->str;
}
