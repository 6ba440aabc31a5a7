// How far apart two shapes are, and in what direction.
#include "geom/kernel.h"

// Faces whose normals have a greater cosine (about a millionth of a radian) form no corner.
#define SAME_FACE_COSINE (1 - 0x1p-40)

void survey_add(Survey *survey, Gap face) {
    for (int i = 0; i < survey->face_count; i++)
        if (vec_dot(face.normal, survey->faces[i].normal) > SAME_FACE_COSINE) {
            if (face.distance > survey->faces[i].distance)
                survey->faces[i] = face;
            return;
        }
    if (survey->face_count < MAX_NEAR_FACES)
        survey->faces[survey->face_count++] = face;
}

Gap survey_lead(const Survey *survey) {
    const Gap *lead = survey->face_count > 0 ? &survey->faces[0] : &survey->nearest;
    for (int i = 1; i < survey->face_count; i++)
        if (survey->faces[i].distance > lead->distance)
            lead = &survey->faces[i];
    return *lead;
}

// The order in which equally short ways out are preferred.
static bool wins_tie(Vec a, Vec b) {
    for (int axis = 0; axis < 3; axis++)
        if (fabs(a.at[axis]) != fabs(b.at[axis]))
            return fabs(a.at[axis]) > fabs(b.at[axis]);
    for (int axis = 0; axis < 3; axis++)
        if (a.at[axis] != b.at[axis])
            return a.at[axis] > b.at[axis];
    return false;
}

static Gap gap_of(const Survey *survey, double slack) {
    Gap lead = survey_lead(survey), gap = {survey->nearest.distance, lead.normal};
    bool deep = gap.distance < -slack;
    for (int i = 0; survey->face_count > 1 && i < survey->face_count; i++)
        if ((deep || !is_behind(survey->faces[i], lead)) &&
            wins_tie(survey->faces[i].normal, gap.normal))
            gap.normal = survey->faces[i].normal;
    return gap;
}

Gap gap_between(const Placement *pair) {
    const Kernel *kernel = kernel_for(pair);
    if (kernel == &BALL_KERNEL)
        return balls_gap(pair);
    Placement focused = pair_in_focus(pair);
    Survey survey;
    kernel->survey(&focused, &survey);
    return gap_of(&survey, focused.slack);
}

bool closed_gap(const Placement *pair, Gap *gap) {
    Gap nearest;
    if (!nearest_in_closed_form(pair, &nearest))
        return false;
    Placement focused = pair_in_focus(pair);
    Survey survey;
    survey_solids_from(&focused, nearest, &survey);
    *gap = gap_of(&survey, focused.slack);
    return true;
}

static double reach_between(const Placement *pair, Vec normal) {
    return shape_reach(pair->a, normal) + shape_reach(pair->b, vec_negate(normal));
}

double gap_along(const Placement *pair, Vec normal) {
    return vec_dot(pair->offset, normal) - reach_between(pair, normal);
}

double pair_thickness(const Placement *pair, Vec normal) {
    return reach_between(pair, normal) + reach_between(pair, vec_negate(normal));
}
