#include "render/sheet.h"

#include "log/format.h"
#include "model/turning.h"
#include "model/wrap.h"
#include "render/images.h"
#include "render/markings.h"

// In pixels.
#define DOT_RADIUS 2.5   // of a body with no size
#define LEAST_RADIUS 1.0 // no body is drawn smaller
#define EDGED_RADIUS 3.0 // a narrower body is edged in its own colour, and has no markings
#define LINE_WIDTH 2.5   // of a body with no thickness
#define LEAST_LEG 0.25   // a trail skips a frame that is nearer than this to the last

enum { TOOLTIP_DIGITS = 6 };
enum { MOST_CROSSINGS = 2000 }; // of edges that wrap, after which a trail ends

// Pixels run down the page.
static Vec oriented(const Sheet *sheet, Vec offset) {
    return vec(offset.x, sheet->film->plane.downward ? offset.y : -offset.y, 0);
}

static Vec middle_on_plane(const Sheet *sheet) {
    return plane_project(sheet->film->plane,
                         vec_middle(sheet->film->extent.min, sheet->film->extent.max));
}

Vec sheet_pixel_on_plane(const Sheet *sheet, Vec place) {
    Vec offset = oriented(sheet, vec_sub(place, middle_on_plane(sheet)));
    return vec_add_scaled(vec_middle(sheet->window.min, sheet->window.max), offset, sheet->scale);
}

Vec sheet_pixel(const Sheet *sheet, Vec place) {
    return sheet_pixel_on_plane(sheet, plane_project(sheet->film->plane, place));
}

Vec sheet_place_on_plane(const Sheet *sheet, Vec pixel) {
    Vec offset = oriented(sheet, vec_sub(pixel, vec_middle(sheet->window.min, sheet->window.max)));
    return vec_add(middle_on_plane(sheet), vec_divide(offset, sheet->scale));
}

void sheet_add(const Sheet *sheet, const char *template, const double *numbers) {
    for (const char *at = template; *at; at++) {
        if (*at == '@')
            text_add_number(sheet->text, floor(*numbers++ * 100 + 0.5) / 100, SHORTEST);
        else
            text_add_char(sheet->text, *at);
    }
}

void sheet_attribute(const Sheet *sheet, const char *name, const char *value) {
    text_format(sheet->text, " %s=\"", name);
    text_add_xml(sheet->text, value);
    text_add_char(sheet->text, '"');
}

static void add_circle(const Sheet *sheet, Vec center, double radius) {
    SHEET_ADD(sheet, "M@ @a@ @ 0 0 0 @ 0a@ @ 0 0 0 @ 0Z", center.x - radius, center.y, radius,
              radius, 2 * radius, radius, radius, -2 * radius);
}

static void add_capsule(const Sheet *sheet, Vec from, Vec to, double radius) {
    Vec along = vec_sub(to, from);
    if (vec_is_zero(along)) {
        add_circle(sheet, from, radius);
        return;
    }
    Vec side = vec_scale(vec_unit(vec(-along.y, along.x, 0)), radius);
    SHEET_ADD(sheet, "M@ @L@ @A@ @ 0 0 0 @ @", from.x + side.x, from.y + side.y, to.x + side.x,
              to.y + side.y, radius, radius, to.x - side.x, to.y - side.y);
    SHEET_ADD(sheet, "L@ @A@ @ 0 0 0 @ @Z", from.x - side.x, from.y - side.y, radius, radius,
              from.x + side.x, from.y + side.y);
}

static void add_outline(const Sheet *sheet, const Silhouette *shape, Vec place) {
    Vec center = plane_project(sheet->film->plane, place);
    if (shape->radius > 0) {
        add_capsule(sheet, sheet_pixel_on_plane(sheet, vec_add(center, shape->points[0])),
                    sheet_pixel_on_plane(sheet, vec_add(center, shape->points[1])),
                    shape->radius * sheet->scale);
        return;
    }
    for (size_t i = 0; i < shape->count; i++) {
        Vec corner = sheet_pixel_on_plane(sheet, vec_add(center, shape->points[i]));
        SHEET_ADD(sheet, i == 0 ? "M@ @" : "L@ @", corner.x, corner.y);
    }
    if (shape->closed)
        text_add_char(sheet->text, 'Z');
}

// Opens an element with an actor's shape and colours, and returns the element's name.
static const char *open_shape(const Sheet *sheet, const Actor *actor, const Silhouette *shape,
                              Vec place, bool is_ghost) {
    double reach = vec_largest(shape->half) * sheet->scale;
    bool round = shape->count == 1 || reach < LEAST_RADIUS;
    if (round) {
        Vec center = sheet_pixel(sheet, place);
        SHEET_ADD(sheet, "<circle cx=\"@\" cy=\"@\" r=\"@\"", center.x, center.y,
                  reach > 0 ? greater(reach, LEAST_RADIUS) : DOT_RADIUS);
    } else {
        text_add(sheet->text, "<path d=\"");
        add_outline(sheet, shape, place);
        text_add_char(sheet->text, '"');
    }
    if (!round && !shape->filled)
        SHEET_ADD(sheet, " stroke-width=\"@\"", LINE_WIDTH);
    sheet_attribute(sheet, "fill", round || shape->filled ? actor->color : "none");
    // A dark edge, which the group supplies, tells neighbours of one colour apart.
    bool is_broad = lesser(shape->half.x, shape->half.y) * sheet->scale >= EDGED_RADIUS;
    bool dark_edge = is_broad && shape->filled && actor->role != ROLE_SENSOR && !is_ghost;
    if (dark_edge)
        text_add(sheet->text, " stroke-opacity=\"0.3\"");
    else
        sheet_attribute(sheet, "stroke", actor->color);
    return round ? "circle" : "path";
}

typedef struct {
    const Sheet *sheet;
    bool is_down;
    Vec place;
} Pen;

static void add_stretch(void *context, Vec from, Vec to) {
    Pen *pen = context;
    Vec start = sheet_pixel(pen->sheet, from), end = sheet_pixel(pen->sheet, to);
    if (!pen->is_down)
        text_add(pen->sheet->text, "<path class=\"markings\" d=\"");
    if (!pen->is_down || !vec_equal(from, pen->place))
        SHEET_ADD(pen->sheet, "M@ @", start.x, start.y);
    SHEET_ADD(pen->sheet, "L@ @", end.x, end.y);
    *pen = (Pen){pen->sheet, true, to};
}

static void add_markings(const Sheet *sheet, const Actor *actor, const Posed *posed,
                         bool is_ghost) {
    const Body *body = film_body(sheet->film, actor);
    if (!body->turns || posed->shape->radius * sheet->scale < EDGED_RADIUS)
        return;
    Pen pen = {.sheet = sheet};
    draw_markings(posed, &(Marker){form_orientation(body->form), sheet->film->plane.toward,
                                   add_stretch, &pen});
    if (!pen.is_down)
        return;
    text_add(sheet->text, "\" fill=\"none\" pointer-events=\"none\"");
    sheet_attribute(sheet, is_ghost ? "stroke" : "stroke-opacity", is_ghost ? actor->color : "0.6");
    text_add(sheet->text, "/>\n");
}

static void add_element(const Sheet *sheet, const Actor *actor, const Silhouette *shape, Vec place,
                        bool is_ghost) {
    const char *element = open_shape(sheet, actor, shape, place, is_ghost);
    if (is_ghost) {
        text_add(sheet->text, "/>\n");
        return;
    }
    text_add(sheet->text, "><title>");
    text_add_xml(sheet->text, film_body(sheet->film, actor)->id);
    text_format(sheet->text, "</title></%s>\n", element);
}

static void add_piece(const Sheet *sheet, const Actor *actor, const Piece *piece, Stance stance,
                      bool is_ghost) {
    Posed posed = piece_posed(piece, stance);
    Silhouette shape = piece->silhouette;
    Arena scratch = {0};
    if (quat_is_identity(stance.turn) ||
        silhouette_build(&shape, &piece->shape, stance.turn, shape.closed, sheet->film->plane,
                         &scratch))
        add_element(sheet, actor, &shape, posed.center, is_ghost);
    else
        sheet->text->failed = true;
    arena_free(&scratch);
    add_markings(sheet, actor, &posed, is_ghost);
}

static Stance shifted(Stance stance, Vec shift) {
    return (Stance){vec_add(stance.center, shift), stance.turn};
}

void sheet_piece(const Sheet *sheet, const Actor *actor, const Piece *piece, Vec shift) {
    add_piece(sheet, actor, piece, shifted(actor_last_stance(actor), shift), false);
}

void sheet_ghost(const Sheet *sheet, const Actor *actor, Stance stance) {
    const Figure *figure = film_figure(sheet->film, actor);
    for (const Piece *piece = figure->pieces; piece < figure->pieces + figure->piece_count;
         piece++) {
        Posed posed = piece_posed(piece, stance);
        Images images;
        find_images(&images, &sheet->film->scenario->bounds, turned_bounds(&posed));
        for (int i = 0; i < images.count; i++)
            add_piece(sheet, actor, piece, shifted(stance, images.shifts[i]), true);
    }
}

// Draws a stretch up to the last edge that it crosses. False once there have been too many.
static bool cross_edges(const Sheet *sheet, Stretch *stretch, int *crossings) {
    for (Vec edge; stretch_cross(&sheet->film->scenario->bounds, stretch, &edge);) {
        Vec out = sheet_pixel(sheet, edge), in = sheet_pixel(sheet, stretch->from);
        SHEET_ADD(sheet, "L@ @M@ @", out.x, out.y, in.x, in.y);
        if (++*crossings == MOST_CROSSINGS)
            return false;
    }
    return true;
}

void sheet_trail(const Sheet *sheet, const Actor *actor) {
    const Track *track = &actor->track;
    Vec last = vec_zero(), shift = vec_zero();
    int crossings = 0;
    text_add(sheet->text, "<path d=\"");
    for (size_t i = 0; i < track->waypoints.count; i++) {
        const Waypoint *waypoint = &track->waypoints.items[i];
        bool starts = i == 0 || waypoint->leap;
        Vec place = bounds_wrap_point(&sheet->film->scenario->bounds, waypoint->place);
        if (!starts) {
            Stretch stretch = {vec_add(waypoint[-1].place, shift), vec_add(waypoint->place, shift)};
            if (!cross_edges(sheet, &stretch, &crossings))
                break;
            place = stretch.to;
        }
        shift = vec_sub(place, waypoint->place);
        Vec pixel = sheet_pixel(sheet, place);
        if (starts || waypoint->kind == WAYPOINT_TURN ||
            vec_largest(vec_sub(pixel, last)) >= LEAST_LEG) {
            SHEET_ADD(sheet, starts ? "M@ @" : "L@ @", pixel.x, pixel.y);
            last = pixel;
        }
    }
    text_add_char(sheet->text, '"');
    sheet_attribute(sheet, "stroke", actor->color);
    text_add(sheet->text, "/>\n");
}

void sheet_mark(const Sheet *sheet, const Mark *mark) {
    const Film *film = sheet->film;
    const ContactRecord *contact = &mark->contact;
    Vec pixel = sheet_pixel(sheet, contact->point);
    SHEET_ADD(sheet, "<circle cx=\"@\" cy=\"@\" r=\"@\"", pixel.x, pixel.y, DOT_RADIUS);
    text_format(sheet->text, "><title>%s: ", log_event_names[contact->event]);
    text_add_xml(sheet->text, film_body(film, &film->actors.items[contact->a])->id);
    text_add(sheet->text, " and ");
    text_add_xml(sheet->text, film_body(film, &film->actors.items[contact->b])->id);
    text_add(sheet->text, " at ");
    text_add_number(sheet->text, contact->time, TOOLTIP_DIGITS);
    text_add(sheet->text, "</title></circle>\n");
}
