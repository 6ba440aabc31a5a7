// The box of a body, and the bodies in a box.
#include "base/indices.h"
#include "sim/broad/region.h"
#include "sim/parts.h"
#include "sim/pieces.h"
#include "sim/space.h"

static Aabb piece_box(const Bodies *bodies, Rank rank, uint32_t part) {
    Posed posed = posed_part(bodies, rank, part, 0);
    return quat_is_identity(posed.turn) ? aabb_around(posed.center, posed.shape->half)
                                        : turned_bounds(&posed);
}

static Aabb body_box(const Bodies *bodies, Rank rank) {
    if (!mover_of(bodies, rank)->swings)
        return aabb_around(center_of(bodies, rank), true_shape(bodies, rank)->half);
    Aabb box = piece_box(bodies, rank, 0);
    for (uint32_t part = 1; part < piece_count(bodies, rank); part++)
        box = aabb_union(box, piece_box(bodies, rank, part));
    return box;
}

// In a room that wraps, it is that of the image whose position is reported.
Aabb sim_bounding_box(const Sim *sim, Rank number) {
    Aabb box = body_box(&sim->bodies, present_rank(&sim->stage, number));
    Vec middle = vec_middle(box.min, box.max),
        shift = shortening(&sim->env.torus, vec_sub(middle, sim_body(sim, number).position), 3);
    return (Aabb){vec_add(box.min, shift), vec_add(box.max, shift)};
}

// A box that is far larger than a piece would drown it in slack, so it is cut down first.
static bool reaches_into(const Posed *piece, Aabb box) {
    Aabb own = turned_bounds(piece);
    double room = greater(vec_largest(vec_sub(own.max, own.min)),
                          HAIR * greater(vec_largest(piece->center), HAIR));
    box.min = vec_max(box.min, vec_sub(own.min, vec(room, room, room)));
    box.max = vec_min(box.max, vec_add(own.max, vec(room, room, room)));
    Vec half = vec_scale(vec_sub(box.max, box.min), 0.5);
    if (half.x < 0 || half.y < 0 || half.z < 0)
        return false;
    Shape shape = {vec_is_zero(half) ? SHAPE_BALL : SHAPE_BOX, piece->shape->dimensions, 0, half,
                   NULL};
    Pose pose = pose_of_shapes(&(Posed){&shape, quat_identity(), vec_add(box.min, half)}, piece);
    return pose_gap(&pose).distance < -pose_slack(&pose);
}

// On an axis that wraps, two rooms of a box hold all that the rest would.
static Aabb within_two_rooms(const Torus *torus, Aabb box) {
    for (int axis = 0; axis < 3; axis++)
        if (box.max.at[axis] - box.min.at[axis] > 4 * torus->half.at[axis]) {
            box.min.at[axis] = torus->room.min.at[axis] - torus->half.at[axis];
            box.max.at[axis] = torus->room.max.at[axis] + torus->half.at[axis];
        }
    return box;
}

bool sim_overlap_box(Sim *sim, const Aabb *asked, Indices *ranks) {
    Aabb cut = within_two_rooms(&sim->env.torus, *asked), *box = &cut;
    Vec half = vec_scale(vec_sub(box->max, box->min), 0.5);
    double rounding = SLACK * vec_largest(vec_max(vec_abs(box->min), vec_abs(box->max)));
    SweptBox still = {vec_add(box->min, half), vec_add(half, vec(rounding, rounding, rounding)),
                      vec_zero()};
    Pieces pieces = {0};
    bool complete = broad_within(&sim->broad, box, ranks);
    size_t kept = 0;
    for (size_t i = 0; complete && i < ranks->count; i++) {
        pieces.count = 0;
        complete = find_pieces(&sim->bodies, ranks->items[i], &still, &pieces);
        size_t piece = 0;
        while (piece < pieces.count && !reaches_into(&pieces.items[piece].posed, *box))
            piece++;
        if (piece < pieces.count)
            ranks->items[kept++] = number_of(&sim->env, ranks->items[i]);
    }
    ranks->count = kept;
    ARRAY_SORT(ranks, compare_indices);
    ARRAY_FREE(&pieces);
    return complete;
}
