#include "load/advice.h"

#include "base/glob.h"
#include "load/rank.h"
#include "model/room.h"

enum { LEAST_SLACKS = 1000 };

// The search for a like id goes through every body.
enum { MOST_HINTS = 20 };

// Losing the bounces that would rise less than this much of a body's width goes unnoticed.
#define UNNOTICED_BOUNCE 0.5

// The first of the bodies that deserve one warning, and how many do.
typedef struct {
    Rank first;
    size_t count;
    double width;
} Suspects;

static const Warnings *warnings_of(const Loader *loader) {
    return &loader->document.options->warnings;
}

static Phrase find_nearest(const Scenario *scenario, const char *id, bool takes_glob) {
    Guess guess = guess_for(id, strlen(id));
    size_t length = strlen(id);
    for (size_t rank = 0; rank < scenario->bodies.count; rank++) {
        const char *other = scenario->bodies.items[rank].id;
        if (stands_for_world(scenario, (Rank)rank))
            continue;
        if (strncmp(other, id, length) == 0 && other[length] == '.')
            return takes_glob ? phrase("; for %s and its like, write %s", quoted(other).text,
                                       quoted(phrase("%s.*", id).text).text)
                              : phrase("; name one of its copies, such as %s", quoted(other).text);
        guess_consider(&guess, other);
    }
    return guess_text(&guess);
}

Phrase nearest_id(const Scenario *scenario, const char *id) {
    return find_nearest(scenario, id, true);
}

Phrase nearest_single_id(const Scenario *scenario, const char *id) {
    return find_nearest(scenario, id, false);
}

void warn_of_no_match(Loader *loader, Place place, const char *glob) {
    if (!warnings_of(loader)->report)
        return;
    bool hinted = !is_glob(glob) && loader->unmatched_ids++ < MOST_HINTS;
    place_warning(place, warnings_of(loader), "%s matches no body%s", quoted(glob).text,
                  hinted ? nearest_id(loader->scenario, glob).text : "");
}

static void check_layers(const Loader *loader) {
    for (size_t i = 0; i < loader->layers.count; i++) {
        const Layer *layer = loader->layers.items[i];
        if (layer->has_bodies || !layer->named_at.file)
            continue;
        Guess guess = guess_for(layer->name, strlen(layer->name));
        for (size_t other = 0; other < loader->layers.count; other++)
            if (loader->layers.items[other]->has_bodies)
                guess_consider(&guess, loader->layers.items[other]->name);
        place_warning(layer->named_at, warnings_of(loader),
                      "\"collides_with\" names the layer %s, but no body is in it%s",
                      quoted(layer->name).text, guess_text(&guess).text);
    }
}

static bool is_lost_in_rounding(const Scenario *scenario, const Body *body, double width) {
    double scale = greater(vec_largest(body->position), 2 * vec_largest(body->form->shape.half));
    scale = greater(scale, vec_largest(body->velocity) * scenario->dt);
    return width < LEAST_SLACKS * SLACK_PER_SCALE * scale;
}

// A bounce at the automatic threshold, 2 a dt, would rise 2 a dt^2.
static bool loses_large_bounces(const Scenario *scenario, const Body *body, double width) {
    const Traits *traits = body->traits;
    if (scenario->bounce_threshold != UNSET || traits->type != BODY_DYNAMIC || traits->sensor ||
        traits->restitution == 0)
        return false;
    double acceleration = vec_length(vec_add(scenario->gravity, traits->acceleration));
    return 2 * acceleration * scenario->dt * scenario->dt > UNNOTICED_BOUNCE * width;
}

static void suspect(Suspects *suspects, Rank rank, double width) {
    if (suspects->count++ == 0) {
        suspects->first = rank;
        suspects->width = width;
    }
}

static void warn_of(const Loader *loader, Suspects suspects, const char *trouble) {
    if (suspects.count == 0)
        return;
    Origin origin = group_of(loader, suspects.first)->origin;
    Phrase who = origin_label(origin, loader->scenario->bodies.items[suspects.first].id);
    if (suspects.count > 1)
        phrase_add(&who, " and %zu more", suspects.count - 1);
    place_warning(origin.place, warnings_of(loader), "%s: at a width of %.3g, %s", who.text,
                  suspects.width, trouble);
}

static void check_sizes(const Loader *loader) {
    const Scenario *scenario = loader->scenario;
    Suspects tiny = {0}, dull = {0};
    double width = 0;
    for (Rank rank = 0; rank < scenario->bodies.count; rank++) {
        const Body *body = &scenario->bodies.items[rank];
        if (rank == 0 || body->form != body[-1].form)
            width = shape_least_width(&body->form->shape);
        if (width > 0 && is_lost_in_rounding(scenario, body, width))
            suspect(&tiny, rank, width);
        if (width > 0 && loses_large_bounces(scenario, body, width))
            suspect(&dull, rank, width);
    }
    warn_of(loader, tiny,
            "the size is under 1,000 slacks, so rounding will blur its contacts; move it nearer "
            "the origin, or make it larger or slower");
    warn_of(loader, dull,
            "the automatic bounce threshold is large for the size, and will stop bounces half as "
            "high as the body; use a smaller \"dt\", or set \"bounce_threshold\"");
}

void give_advice(const Loader *loader) {
    if (!warnings_of(loader)->report)
        return;
    check_layers(loader);
    check_sizes(loader);
}
