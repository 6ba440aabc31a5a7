#include "geom/reference.h"

#include "geom/shapes.h"

enum { SPECIES = 7, RIM_ARCS = 8 };

static const Species ALL_SPECIES[2][SPECIES] = {{{"point", 2, OUTLINE_POINT, false},
                                                 {"circle", 2, OUTLINE_BALL, false},
                                                 {"rectangle", 2, OUTLINE_BOX, false},
                                                 {"turned rectangle", 2, OUTLINE_BOX, true},
                                                 {"segment", 2, OUTLINE_SEGMENT, true},
                                                 {"2D capsule", 2, OUTLINE_CAPSULE, true},
                                                 {"polygon", 2, OUTLINE_POLYGON, true}},
                                                {{"3D point", 3, OUTLINE_POINT, false},
                                                 {"sphere", 3, OUTLINE_BALL, false},
                                                 {"box", 3, OUTLINE_BOX, false},
                                                 {"turned box", 3, OUTLINE_BOX, true},
                                                 {"capsule", 3, OUTLINE_CAPSULE, false},
                                                 {"cylinder", 3, OUTLINE_CYLINDER, false},
                                                 {"hull", 3, OUTLINE_HULL, true}}};

void species_pair(int index, const Species **a, const Species **b) {
    *a = &ALL_SPECIES[index / (SPECIES * SPECIES)][index / SPECIES % SPECIES];
    *b = &ALL_SPECIES[index / (SPECIES * SPECIES)][index % SPECIES];
}

static int random_below(Random *random, int limit) {
    return (int)(random_next(random) % (uint64_t)limit);
}

static Vec random_vec(Random *random, int dimensions, double low, double high) {
    Vec result = vec_zero();
    for (int i = 0; i < dimensions; i++)
        result.at[i] = random_between(random, low, high);
    return result;
}

Vec random_unit(Random *random, int dimensions) {
    return vec_unit(random_vec(random, dimensions, -1, 1));
}

// One time in three a coordinate axis, so that edges and faces are often parallel.
static Vec random_axis(Random *random, int dimensions) {
    return random_below(random, 3) ? random_unit(random, dimensions)
                                   : vec_axis(random_below(random, dimensions), 1);
}

static Vec turned(Vec point, Vec axis, double degrees) {
    Vec across = vec_across(point, axis);
    double radians = degrees * M_PI / 180;
    return vec_add(vec_add_scaled(point, across, cos(radians) - 1),
                   vec_scale(vec_cross(axis, across), sin(radians)));
}

static int random_vertices(Random *random, Outline *outline, int dimensions, double size,
                           Vec *vertices) {
    int count = dimensions + 1 + random_below(random, 4);
    switch (outline->kind) {
    case OUTLINE_BOX:
        for (int i = 0; i < 8; i++)
            for (int k = 0; k < 3; k++)
                vertices[i].at[k] = outline->size.at[k] * (i >> k & 1 ? 0.5 : -0.5);
        return 1 << dimensions;
    case OUTLINE_SEGMENT:
    case OUTLINE_CAPSULE:
        vertices[0] = outline->from = random_vec(random, dimensions, -size, size);
        vertices[1] = outline->to =
            vec_add_scaled(outline->from, random_axis(random, dimensions), outline->height);
        return 2;
    case OUTLINE_CYLINDER:
        vertices[0] = vec_scale(outline->axis, outline->height / 2);
        vertices[1] = vec_negate(vertices[0]);
        return 2;
    case OUTLINE_POLYGON:
        for (int i = 0; i < count; i++) {
            double angle =
                (i + random_between(random, 0, 0.8)) * (count % 2 ? 2 : -2) * M_PI / count;
            vertices[i] = xy(size + outline->size.x * cos(angle), outline->size.y * sin(angle));
        }
        return count;
    case OUTLINE_HULL:
        for (int i = 0; i < count; i++)
            vertices[i] = random_vec(random, 3, -size, size);
        return count;
    default:
        return 1;
    }
}

Model random_model(Random *random, const Species *species, double size) {
    int dimensions = species->dimensions;
    Model model = {0};
    Outline outline = {.kind = species->kind, .vertices = model.vertices};
    outline.axis = dimensions == 3 ? random_axis(random, 3) : vec_axis(2, 1);
    if (species->turned)
        outline.angle = random_below(random, 3) ? random_between(random, -400, 400) : 30;
    outline.size = random_vec(random, dimensions, 0.2 * size, 2 * size);
    outline.height = random_between(random, 0.2 * size, 2 * size);
    outline.radius = random_between(random, 0.1 * size, size);
    model.vertex_count = random_vertices(random, &outline, dimensions, size, model.vertices);
    outline.vertex_count = (size_t)model.vertex_count;
    model.shape = *built(dimensions, outline);

    for (int i = 0; i < model.vertex_count; i++)
        model.vertices[i] = vec_sub(turned(model.vertices[i], outline.axis, outline.angle),
                                    shape_center(&model.shape));
    if (species->kind == OUTLINE_BALL || species->kind == OUTLINE_CAPSULE)
        model.rounding = outline.radius;
    model.disc = species->kind == OUTLINE_CYLINDER ? outline.radius : 0;
    model.axis = outline.axis;
    return model;
}

Vec random_edge(Random *random, const Model *model) {
    int count = model->vertex_count;
    if (count == 1)
        return random_unit(random, model->shape.dimensions);
    int from = random_below(random, count),
        to = (from + 1 + random_below(random, count - 1)) % count;
    return vec_unit(vec_sub(model->vertices[to], model->vertices[from]));
}

static double vertex_reach(const Model *model, Vec direction) {
    double reach = -INFINITY;
    for (int i = 0; i < model->vertex_count; i++)
        reach = greater(reach, vec_dot(model->vertices[i], direction));
    return reach;
}

static Vec square_to(Vec direction, Vec axis) {
    return vec_cross(vec_cross(axis, direction), axis);
}

Vec random_front_point(Random *random, const Model *model, Vec facing) {
    double least = vertex_reach(model, facing) - vec_largest(model->shape.half) * 0x1p-49,
           total = 0;
    Vec sum = vec_zero();
    for (int i = 0; i < model->vertex_count; i++)
        if (vec_dot(model->vertices[i], facing) >= least) {
            double weight = random_between(random, 0.01, 1);
            sum = vec_add_scaled(sum, model->vertices[i], weight);
            total += weight;
        }
    Vec spoke = square_to(facing, model->axis);
    spoke = vec_length(spoke) > 0x1p-49 ? vec_unit(spoke)
                                        : square_to(random_unit(random, 3), model->axis);
    return vec_add_scaled(vec_add_scaled(vec_divide(sum, total), spoke, model->disc), facing,
                          model->rounding);
}

Vec model_inside_point(const Model *model) {
    Vec sum = vec_zero();
    for (int i = 0; i < model->vertex_count; i++)
        sum = vec_add(sum, model->vertices[i]);
    return vec_divide(sum, model->vertex_count);
}

static double reach_of(const Model *model, Vec direction) {
    double of_disc =
        model->disc > 0 ? model->disc * vec_length(vec_cross(direction, model->axis)) : 0;
    return vertex_reach(model, direction) + model->rounding + of_disc;
}

double reference_gap_along(const Model *a, const Model *b, Vec offset, Vec normal) {
    return vec_dot(offset, normal) - reach_of(a, normal) - reach_of(b, vec_negate(normal));
}

// Golden-section search.
static double least_of(double (*function)(const void *context, double x), const void *context,
                       double low, double high, int steps) {
    const double ratio = 0.6180339887498949;
    double left = high - ratio * (high - low), right = low + ratio * (high - low);
    double at_left = function(context, left), at_right = function(context, right);
    while (steps-- > 0)
        if (at_left < at_right) {
            high = right, right = left, at_right = at_left;
            left = high - ratio * (high - low);
            at_left = function(context, left);
        } else {
            low = left, left = right, at_left = at_right;
            right = low + ratio * (high - low);
            at_right = function(context, right);
        }
    return (low + high) / 2;
}

typedef struct {
    const Model *a, *b;
    Vec offset;
    double widest;
} Trial;

static void try_direction(Trial *trial, Vec direction) {
    if (vec_largest(direction) == 0)
        return;
    Vec normal = vec_unit(vec_divide(direction, vec_largest(direction)));
    for (int side = 0; side < 2; side++, normal = vec_negate(normal))
        trial->widest =
            greater(trial->widest, reference_gap_along(trial->a, trial->b, trial->offset, normal));
}

// A line or circle near a cylinder at the origin: `center + x first`, or turning to `second`.
typedef struct {
    const Model *cylinder;
    Vec center, first, second;
} Curve;

static Vec point_on(const Curve *curve, double x) {
    if (vec_is_zero(curve->second))
        return vec_add_scaled(curve->center, curve->first, x);
    return vec_add_scaled(vec_add_scaled(curve->center, curve->first, cos(x)), curve->second,
                          sin(x));
}

static Vec away_from_cylinder(const Model *cylinder, Vec point) {
    double along = vec_dot(point, cylinder->axis), half = vec_length(cylinder->vertices[0]);
    Vec radial = square_to(point, cylinder->axis);
    double length = vec_length(radial);
    return vec_add_scaled(vec_scale(cylinder->axis, along - clamp(along, -half, half)), radial,
                          length > cylinder->disc ? 1 - cylinder->disc / length : 0);
}

static double distance_on_curve(const void *context, double x) {
    const Curve *curve = context;
    return vec_length(away_from_cylinder(curve->cylinder, point_on(curve, x)));
}

static void try_curve(Trial *trial, const Curve *curve, double from, double to) {
    double x = least_of(distance_on_curve, curve, from, to, 52);
    Vec away = away_from_cylinder(curve->cylinder, point_on(curve, x));
    try_direction(trial, away);
    if (vec_is_zero(curve->second) && !vec_is_zero(curve->first))
        try_direction(trial, square_to(away, curve->first));
}

// Directions from a's vertices and edges to b's vertices, and from a cylinder to b's outline.
static void try_features(Trial *trial) {
    const Model *a = trial->a, *b = trial->b;
    for (int k = 0; k < b->vertex_count; k++) {
        Vec vertex = vec_add(trial->offset, b->vertices[k]);
        for (int i = 0; i < a->vertex_count; i++) {
            Vec away = vec_sub(vertex, a->vertices[i]);
            try_direction(trial, away);
            for (int j = 0; j < i; j++)
                try_direction(trial, square_to(away, vec_sub(a->vertices[j], a->vertices[i])));
        }
        for (int j = 0; a->disc > 0 && j <= k; j++)
            try_curve(trial,
                      &(Curve){a, vertex, vec_sub(b->vertices[j], b->vertices[k]), vec_zero()}, 0,
                      1);
        for (int arc = 0; a->disc > 0 && b->disc > 0 && arc < RIM_ARCS; arc++) {
            Vec spoke = vec_scale(vec_unit(vec_cross(b->axis, vec(1, M_E, M_PI))), b->disc);
            try_curve(trial, &(Curve){a, vertex, spoke, vec_cross(b->axis, spoke)},
                      arc * 2 * M_PI / RIM_ARCS, (arc + 1) * 2 * M_PI / RIM_ARCS);
        }
    }
}

// Directions square to an edge of a and to another edge, of either shape.
static void try_planes(Trial *trial, bool with_edges_of_b) {
    const Model *a = trial->a, *b = trial->b;
    for (int i = 0; i < a->vertex_count; i++)
        for (int j = 0; j < i; j++) {
            Vec edge = vec_sub(a->vertices[j], a->vertices[i]);
            if (a->disc > 0)
                try_direction(trial, edge);
            if (a->shape.dimensions == 2) {
                try_direction(trial, xy(-edge.y, edge.x));
                continue;
            }
            for (int k = 0; k < j; k++)
                try_direction(trial, vec_cross(edge, vec_sub(a->vertices[k], a->vertices[i])));
            for (int k = 0; with_edges_of_b && k < b->vertex_count; k++)
                for (int m = 0; m < k; m++)
                    try_direction(trial, vec_cross(edge, vec_sub(b->vertices[m], b->vertices[k])));
        }
}

double reference_distance(const Model *a, const Model *b, Vec offset) {
    Trial forward = {a, b, offset, -INFINITY}, backward = {b, a, vec_negate(offset), -INFINITY};
    try_direction(&forward, vec_axis(0, 1));
    try_features(&forward);
    try_features(&backward);
    try_planes(&forward, true);
    try_planes(&backward, false);
    return greater(forward.widest, backward.widest);
}

typedef struct {
    const Model *a, *b;
    Vec offset, velocity;
} Path;

static double distance_at(const void *context, double time) {
    const Path *path = context;
    return reference_distance(path->a, path->b, vec_add_scaled(path->offset, path->velocity, time));
}

double reference_closest_time(const Model *a, const Model *b, Vec offset, Vec velocity, double from,
                              double to) {
    return least_of(distance_at, &(Path){a, b, offset, velocity}, from, to, 32);
}

double reference_touch_time(const Model *a, const Model *b, Vec offset, Vec velocity, double apart,
                            double inside) {
    Path path = {a, b, offset, velocity};
    for (int step = 0; step < 54; step++) {
        double middle = (apart + inside) / 2;
        *(distance_at(&path, middle) > 0 ? &apart : &inside) = middle;
    }
    return apart;
}
