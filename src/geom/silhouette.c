// The shapes as they look from along b's path, which tells a hit from a graze and a miss.
#include "geom/kernel.h"

// Each split at least halves the error of a curved outline, so this is ample.
enum { MAX_SPLITS = 40, MAX_SAMPLES = 256 };

// In 3D the silhouette is a convex outline that is known only by its furthest points. The search
// for its best normal splits the arcs between samples that could still hold a better one.
typedef struct {
    const Placement *pair;
    double least, enough; // gaps that are of no interest, and that end the search
    double tolerance;
    Gap best; // between the cores
    Vec right, up;
    int samples_left;
} View;

// In the plane of the view, with b's path at the origin.
typedef struct {
    Vec normal, point;
} Sample;

static Sample take_sample(View *view, Vec normal) {
    Vec in_space = vec_add_scaled(vec_scale(view->right, normal.x), view->up, normal.y);
    Vec point = vec_sub(pair_support(view->pair, in_space), view->pair->offset);
    double gap = -vec_dot(point, in_space);
    if (gap > view->best.distance)
        view->best = (Gap){gap, in_space};
    view->samples_left--;
    return (Sample){normal, vec(vec_dot(point, view->right), vec_dot(point, view->up), 0)};
}

static bool lies_between(Vec direction, Vec from, Vec to) {
    return vec_cross_2d(from, direction) > 0 && vec_cross_2d(direction, to) > 0;
}

static void search_arc(View *view, Sample from, Sample to, int splits_left) {
    if (splits_left == 0 || view->samples_left <= 0 || view->best.distance > view->enough)
        return;

    // No normal in the arc does better than it would against the chord alone.
    Vec chord = vec_sub(to.point, from.point), nearest = from.point;
    bool at_end = vec_dot(from.point, chord) >= 0;
    if (!at_end && vec_dot(to.point, chord) <= 0) {
        nearest = to.point;
        at_end = true;
    }
    Vec normal = vec_direction(vec_negate(nearest), from.normal);
    if (!at_end || !lies_between(normal, from.normal, to.normal))
        normal = vec_direction(vec_negate(vec_left(chord)), from.normal);
    if (!lies_between(normal, from.normal, to.normal))
        return;
    double hope = -greater(vec_dot(from.point, normal), vec_dot(to.point, normal));
    if (hope < view->least || hope <= view->best.distance + view->tolerance)
        return;

    Sample middle = take_sample(view, normal);
    search_arc(view, from, middle, splits_left - 1);
    search_arc(view, middle, to, splits_left - 1);
}

static void search_all_round(View *view, Vec direction) {
    view->right = vec_perpendicular(direction);
    view->up = vec_cross(direction, view->right);
    view->samples_left = MAX_SAMPLES;
    Sample samples[4];
    Vec normal = vec_axis(0, 1);
    for (int i = 0; i < 4; i++) {
        samples[i] = take_sample(view, normal);
        if (view->best.distance > view->enough)
            return;
        normal = vec_left(normal);
    }
    for (int i = 0; i < 4; i++)
        search_arc(view, samples[i], samples[(i + 1) % 4], MAX_SPLITS);
}

Gap widest_gap_across(const Placement *pair, Vec direction, Gap known, double tolerance) {
    View view = {.pair = pair,
                 .least = -INFINITY,
                 .enough = INFINITY,
                 .tolerance = tolerance,
                 .best = known};
    search_all_round(&view, direction);
    return view.best;
}

static Gap silhouette_gap_3d(const Placement *pair, Vec direction) {
    double rounding = pair_rounding(pair);
    View view = {.pair = pair,
                 .least = rounding - pair->slack,
                 .enough = rounding + pair->slack,
                 .tolerance = pair->slack / 64,
                 .best.distance = -INFINITY};
    search_all_round(&view, direction);
    return (Gap){view.best.distance - rounding, view.best.normal};
}

Gap silhouette_gap(const Placement *pair, Vec direction) {
    if (pair->a->dimensions == 3)
        return silhouette_gap_3d(pair, direction);
    Vec left = vec_left(direction), right = vec_negate(left);
    Gap to_left = {gap_along(pair, left), left}, to_right = {gap_along(pair, right), right};
    return to_left.distance >= to_right.distance ? to_left : to_right;
}

int sliding_sides(const Placement *pair, Vec velocity, Vec sides[2]) {
    if (vec_is_zero(velocity))
        return 0;
    Placement focused = pair_in_focus(pair);
    Vec direction = vec_direction(velocity, vec_zero());
    Gap edge = silhouette_gap(&focused, direction);
    if (edge.distance < -focused.slack)
        return 0;

    Survey survey;
    kernel_for(pair)->survey(&focused, &survey);
    Gap lead = survey_lead(&survey);
    int count = 0;
    for (int i = 0; i < survey.face_count && count < 2; i++) {
        Gap face = survey.faces[i];
        if (fabs(vec_dot(face.normal, direction)) > 0x1p-20 || is_behind(face, lead))
            continue;
        Vec side = vec_unit(vec_across(face.normal, direction));
        if (gap_along(pair, side) >= -focused.slack)
            sides[count++] = side;
    }
    if (count == 0)
        sides[count++] = edge.normal;
    return count;
}
