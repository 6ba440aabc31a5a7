// Draws the joints that last to the end of a film.
#include "render/sheet.h"

#include "model/names.h"
#include "model/wrap.h"
#include "render/images.h"
#include "render/links.h"

// In pixels.
#define PIN_RADIUS 3.5
#define END_RADIUS 1.5
#define ANCHOR_HALF 3.5 // of the square where a joint meets the world
#define COIL_HALF 5.0

enum { COIL_BENDS = 14 };
#define COIL_LEAD 0.12 // the share of a spring that is straight at each end

static void add_rope(const Sheet *sheet, Vec from, Vec to, double length) {
    Vec points[ROPE_POINTS];
    hang_rope(sheet->film, from, to, length, points);
    for (int i = 1; i < ROPE_POINTS - 1; i++) {
        Vec pixel = sheet_pixel(sheet, points[i]);
        SHEET_ADD(sheet, "L@ @", pixel.x, pixel.y);
    }
}

static void add_coil(const Sheet *sheet, Vec from, Vec to) {
    Vec along = vec_sub(to, from);
    if (vec_is_zero(along))
        return;
    Vec side = vec_scale(vec_unit(vec(-along.y, along.x, 0)), COIL_HALF);
    for (int i = -1; i <= COIL_BENDS; i++) {
        double part = clamp((i + 0.5) / COIL_BENDS, 0, 1);
        Vec pixel = vec_add_scaled(from, along, COIL_LEAD + (1 - 2 * COIL_LEAD) * part);
        if (i >= 0 && i < COIL_BENDS)
            pixel = vec_add_scaled(pixel, side, i % 2 ? -1 : 1);
        SHEET_ADD(sheet, "L@ @", pixel.x, pixel.y);
    }
}

static void draw_span(const Sheet *sheet, const Link *link, Vec from, Vec to) {
    const Joint *joint = link_joint(sheet->film, link);
    const Vec pixels[2] = {sheet_pixel(sheet, from), sheet_pixel(sheet, to)};
    SHEET_ADD(sheet, "<path d=\"M@ @", pixels[0].x, pixels[0].y);
    if (joint->kind == JOINT_ROPE)
        add_rope(sheet, from, to, joint->length);
    if (joint->kind == JOINT_SPRING)
        add_coil(sheet, pixels[0], pixels[1]);
    SHEET_ADD(sheet, "L@ @\" fill=\"none\" stroke-width=\"@\"/>", pixels[1].x, pixels[1].y,
              joint->kind == JOINT_ROD ? 2.2 : 1.2);
    for (int end = 0; end < 2; end++)
        if (sheet->film->actors.items[link->ends[end].actor].role == ROLE_WALL)
            SHEET_ADD(sheet, "<rect x=\"@\" y=\"@\" width=\"@\" height=\"@\"/>",
                      pixels[end].x - ANCHOR_HALF, pixels[end].y - ANCHOR_HALF, 2 * ANCHOR_HALF,
                      2 * ANCHOR_HALF);
        else
            SHEET_ADD(sheet, "<circle cx=\"@\" cy=\"@\" r=\"@\"/>", pixels[end].x, pixels[end].y,
                      END_RADIUS);
}

static void draw_pin(const Sheet *sheet, const Link *link, Vec at) {
    Vec pixel = sheet_pixel(sheet, at);
    for (const LinkEnd *end = link->ends; end < link->ends + 2; end++) {
        if (!end->outside)
            continue;
        Vec center = actor_last_stance(&sheet->film->actors.items[end->actor]).center;
        center = sheet_pixel(sheet, bounds_image_near(&sheet->film->scenario->bounds, center, at));
        SHEET_ADD(sheet, "<path d=\"M@ @L@ @\" stroke-dasharray=\"2 4\"/>", center.x, center.y,
                  pixel.x, pixel.y);
    }
    SHEET_ADD(sheet, "<circle cx=\"@\" cy=\"@\" r=\"@\" fill=\"#ffffff\" stroke-width=\"1.5\"/>",
              pixel.x, pixel.y, PIN_RADIUS);
}

static void draw_link(const Sheet *sheet, const Link *link) {
    const Bounds *bounds = &sheet->film->scenario->bounds;
    Vec to = link_last_end(sheet->film, link, 1),
        from = bounds_image_near(bounds, link_last_end(sheet->film, link, 0), to);
    Images images;
    find_images(&images, bounds, (Aabb){vec_min(from, to), vec_max(from, to)});
    for (const Vec *shift = images.shifts; shift < images.shifts + images.count; shift++)
        if (link_joint(sheet->film, link)->kind == JOINT_PIN)
            draw_pin(sheet, link, vec_add(to, *shift));
        else
            draw_span(sheet, link, vec_add(from, *shift), vec_add(to, *shift));
}

void sheet_links(const Sheet *sheet) {
    const Film *film = sheet->film;
    if (film->links.count == 0)
        return;
    text_add(sheet->text, "<g id=\"joints\" fill=\"#3e4c59\" stroke=\"#3e4c59\">\n");
    for (size_t i = 0; i < film->links.count; i++) {
        const Link *link = &film->links.items[i];
        const Joint *joint = link_joint(film, link);
        if (!link_is_present(link))
            continue;
        text_format(sheet->text, "<g class=\"%s\"><title>", JOINT_NAMES[joint->kind]);
        text_add_xml(sheet->text, joint->id);
        text_add(sheet->text, "</title>");
        draw_link(sheet, link);
        text_add(sheet->text, "</g>\n");
    }
    text_add(sheet->text, "</g>\n");
}
