#include "audit.h"

#include "geom/parts.h"
#include "geom/query.h"
#include "geom/turned.h"
#include "model/schedule.h"
#include "model/turning.h"
#include "model/wrap.h"

// What the log has said so far of a pair of bodies.
typedef struct Bond {
    bool inside, resting, crushed;
    double forgiven; // the depth at which they were placed
    int64_t last_jam;
} Bond;

static const Body *body_at(const Run *run, Rank rank) {
    return &run->scenario->bodies.items[rank];
}

static Bond *bond_of(const Run *run, Rank a, Rank b) {
    size_t low = a < b ? a : b, high = a < b ? b : a;
    return &run->bonds.items[high * (high - 1) / 2 + low];
}

static bool is_finite(Vec vector) {
    return isfinite(vec_dot(vector, vector));
}

static bool was_moved(const Run *run, int64_t frame, Rank rank) {
    for (size_t i = 0; i < run->scenario->timeline.count; i++) {
        const Action *action = &run->scenario->timeline.items[i];
        if (action->body == rank && partial_is_given(&action->position) &&
            action_next_frame(run->scenario, action, frame - 1) == frame)
            return true;
    }
    return false;
}

static void follow_event(const Run *run, int64_t frame, const ContactRecord *contact) {
    Bond *bond = bond_of(run, contact->a, contact->b);
    const char *a = id_of(run, contact->a), *b = id_of(run, contact->b);
    EventKind event = contact->event;
    if (event == EVENT_ENTER || event == EVENT_EXIT) {
        REQUIRE(run, bond->inside == (event == EVENT_EXIT), "%s %s enter or exit twice", a, b);
        bond->inside = !bond->inside;
    } else if (event == EVENT_REST || event == EVENT_RELEASE) {
        REQUIRE(run, bond->resting == (event == EVENT_RELEASE), "%s %s rest or part twice", a, b);
        bond->resting = !bond->resting;
    } else if (event == EVENT_PRESS) {
        REQUIRE(run, bond->resting, "%s %s press without resting", a, b);
    } else if (event == EVENT_JAM) {
        REQUIRE(run, bond->last_jam != frame, "%s %s jam twice in a frame", a, b);
        bond->last_jam = frame;
    } else if (event == EVENT_OVERLAP) {
        bond->forgiven = contact->depth;
        bond->crushed |= body_at(run, contact->a)->traits->type == BODY_KINEMATIC ||
                         body_at(run, contact->b)->traits->type == BODY_KINEMATIC;
    }
}

static void audit_records(const Run *run, Frame frame) {
    double earliest = frame.number ? scenario_time(run->scenario, frame.number - 1) : 0;
    for (size_t i = 0; i < frame.contact_count; i++) {
        const ContactRecord *contact = &frame.contacts[i];
        REQUIRE(run, contact->a < contact->b, "a record's bodies are out of order");
        REQUIRE(run, earliest <= contact->time && contact->time <= frame.time,
                "a record at %.17g follows one at %.17g", contact->time, earliest);
        REQUIRE(run, fabs(vec_length(contact->normal) - 1) < 1e-9, "%s %s have no unit normal",
                id_of(run, contact->a), id_of(run, contact->b));
        REQUIRE(run,
                is_finite(contact->point) && isfinite(contact->speed) &&
                    isfinite(contact->impulse) && contact->impulse >= 0 && contact->depth >= 0,
                "a record holds a bad number");
        earliest = contact->time;
        follow_event(run, frame.number, contact);
    }
}

// A body, or one of its parts.
typedef struct {
    Shape shape;
    Vec center;
    Quat turn;
} Piece;

static Piece whole_at(const Run *run, Rank rank, Vec position) {
    const Form *form = body_at(run, rank)->form;
    Piece piece = {form->shape, vec_add(position, form_center(form)), quat_identity()};
    if (run->scenario->boxes_only && !shape_is_point(&piece.shape))
        piece.shape = (Shape){SHAPE_BOX, piece.shape.dimensions, 0, piece.shape.half, NULL};
    return piece;
}

static Piece piece_in(const Run *run, Rank rank, const BodyState *state) {
    const Body *body = body_at(run, rank);
    Piece piece = whole_at(run, rank, state->position);
    if (!body->turns)
        return piece;
    piece.turn = turn_since_start(run->scenario, body, state);
    Vec fixed = position_turns_with(body) ? vec_negate(form_center(body->form)) : body_pivot(body);
    piece.center = vec_add(piece.center, vec_sub(fixed, quat_rotate(piece.turn, fixed)));
    return piece;
}

static Posed posed_of(const Piece *piece) {
    return (Posed){&piece->shape, piece->turn, piece->center};
}

static bool next_piece(const Piece *whole, uint32_t index, Piece *piece) {
    *piece = *whole;
    if (!shape_has_parts(&whole->shape))
        return index == 0;
    if (index == shape_part_count(&whole->shape))
        return false;
    const Part *segment = shape_part(&whole->shape, index);
    *piece =
        (Piece){segment->shape, vec_add(whole->center, quat_rotate(whole->turn, segment->center)),
                whole->turn};
    return true;
}

static Aabb box_of(const Piece *whole) {
    Aabb box = aabb_around(whole->center, whole->shape.half);
    Piece piece;
    for (uint32_t i = 0; !quat_is_identity(whole->turn) && next_piece(whole, i, &piece); i++) {
        Posed posed = posed_of(&piece);
        Aabb own = turned_bounds(&posed);
        box = i == 0 ? own : (Aabb){vec_min(box.min, own.min), vec_max(box.max, own.max)};
    }
    return box;
}

static double distance_between(const Piece *a, const Piece *b) {
    double least = INFINITY;
    Piece of_a, of_b;
    for (uint32_t i = 0; next_piece(a, i, &of_a); i++)
        for (uint32_t j = 0; next_piece(b, j, &of_b); j++) {
            Placement pair = {&of_a.shape, &of_b.shape, vec_sub(of_b.center, of_a.center),
                              0x1p-44 * vec_largest(vec_max(of_a.shape.half, of_b.shape.half))};
            Posed first = posed_of(&of_a), second = posed_of(&of_b);
            bool turned = !quat_is_identity(a->turn) || !quat_is_identity(b->turn);
            least = lesser(
                least,
                (turned ? turned_gap(&first, &second, pair.slack) : gap_between(&pair)).distance);
        }
    return least;
}

static bool accepts(const Traits *traits, const Traits *other) {
    bool listed = !traits->accepted;
    for (size_t i = 0; traits->accepted && i < traits->accepted_count; i++)
        listed |= traits->accepted[i] == other->layer;
    return listed;
}

// By a joint that keeps them from colliding. With NO_RANK for `b`, by any to anything.
static bool are_jointed(const Run *run, Rank a, Rank b) {
    for (const Joint *joint = run->scenario->joints.items;
         joint < run->scenario->joints.items + run->scenario->joints.count; joint++)
        if (b == NO_RANK ? joint->a == a || joint->b == a
                         : !joint->collide && ((joint->a == a && joint->b == b) ||
                                               (joint->a == b && joint->b == a)))
            return true;
    return false;
}

static bool interact(const Run *run, Rank a, Rank b) {
    const Body *first = body_at(run, a), *second = body_at(run, b);
    return !are_jointed(run, a, b) && accepts(first->traits, second->traits) &&
           accepts(second->traits, first->traits) &&
           !(shape_is_point(&first->form->shape) && shape_is_point(&second->form->shape));
}

static bool is_always_solid(const Run *run, Rank rank) {
    const Traits *traits = body_at(run, rank)->traits;
    return !traits->sensor && vec_is_zero(traits->one_way);
}

typedef struct {
    int64_t frame;
    double promised; // overlap, as a part of the narrower body's width
    double slack;    // a few of the largest in the scene
} Limits;

static double narrower_width(const Piece *a, const Piece *b) {
    double of_a = shape_least_width(&a->shape), of_b = shape_least_width(&b->shape);
    return of_a > 0 && of_b > 0 ? lesser(of_a, of_b) : of_a + of_b;
}

static double rounding_of(const Limits *limits, const Piece *a, const Piece *b) {
    bool searched = a->shape.kind >= SHAPE_CYLINDER || b->shape.kind >= SHAPE_CYLINDER;
    double size = 2 * vec_largest(vec_max(a->shape.half, b->shape.half));
    return limits->slack + (searched && a->shape.dimensions == 3 ? 1e-6 * size : 0);
}

static void require_shallow(Run *run, const Limits *limits, Rank a, Rank b, double depth,
                            double width) {
    Bond *bond = bond_of(run, a, b);
    // A pair that is placed deeper than it was is not logged again.
    if (bond->forgiven > 0 &&
        (was_moved(run, limits->frame, a) || was_moved(run, limits->frame, b)))
        bond->forgiven = INFINITY;
    depth -= bond->forgiven;
    if (bond->crushed || depth <= 0)
        return;
    REQUIRE(run, depth <= limits->promised * width, "%s %s overlap by %g, of a width of %g",
            id_of(run, a), id_of(run, b), depth, width);
    run->deepest = greater(run->deepest, depth / width);
}

// A body that was placed in one part of a surface may slide into the next, at the same depth.
static void inherit_depth(Run *run, const Limits *limits, const Piece *pieces, Rank rider,
                          Rank part) {
    Bond *bond = bond_of(run, rider, part);
    for (Rank other = 0; other < run->scenario->bodies.count; other++) {
        if (other == rider || other == part ||
            state_at(run, limits->frame, other).type == BODY_DYNAMIC)
            continue;
        double depth = bond_of(run, rider, other)->forgiven;
        if (depth > bond->forgiven &&
            (body_at(run, other)->traits->wall ||
             distance_between(&pieces[part], &pieces[other]) <= limits->slack))
            bond->forgiven = depth;
    }
}

// Moves one body to its image that is nearest to another's surface.
static void bring_near(const Run *run, const Piece *other, Piece *piece) {
    const Bounds *bounds = &run->scenario->bounds;
    Vec period = vec_sub(bounds->room.max, bounds->room.min),
        spare = vec_add_scaled(period, vec_max(other->shape.half, piece->shape.half), -4);
    piece->center =
        vec_add(other->center, bounds_wrap_offset(bounds, vec_sub(piece->center, other->center)));
    for (int axis = 0; axis < 3; axis++) {
        Piece beyond = *piece;
        beyond.center.at[axis] -=
            copysign(period.at[axis], piece->center.at[axis] - other->center.at[axis]);
        if (bounds->wraps[axis] && spare.at[axis] <= 0 &&
            distance_between(other, &beyond) < distance_between(other, piece))
            *piece = beyond;
    }
}

static void audit_pair(Run *run, const Limits *limits, Piece *pieces, Rank a, Rank b) {
    if (bounds_wrap(&run->scenario->bounds))
        bring_near(run, &pieces[a], &pieces[b]);
    const Bond *bond = bond_of(run, a, b);
    Aabb of_a = box_of(&pieces[a]), of_b = box_of(&pieces[b]);
    Vec apart = vec_max(vec_sub(of_a.min, of_b.max), vec_sub(of_b.min, of_a.max));
    if (!bond->inside && !bond->resting && (apart.x > 0 || apart.y > 0 || apart.z > 0))
        return;
    BodyState first = state_at(run, limits->frame, a), second = state_at(run, limits->frame, b);
    if (!first.present || !second.present) {
        REQUIRE(run, !bond->inside && (!bond->resting || limits->frame == 0),
                "%s %s are still in contact", id_of(run, a), id_of(run, b));
        return;
    }
    if (body_at(run, a)->traits->wall || body_at(run, b)->traits->wall)
        return;
    if (!interact(run, a, b)) {
        REQUIRE(run, !bond->inside && !bond->resting, "%s %s should ignore each other",
                id_of(run, a), id_of(run, b));
        return;
    }
    double distance = distance_between(&pieces[a], &pieces[b]);
    double rounding = rounding_of(limits, &pieces[a], &pieces[b]);
    double width = narrower_width(&pieces[a], &pieces[b]);
    REQUIRE(run, !bond->resting || width == 0 || distance <= 0.05 * width + rounding,
            "%s %s rest %g apart", id_of(run, a), id_of(run, b), distance);
    if (body_at(run, a)->traits->sensor || body_at(run, b)->traits->sensor) {
        if (first.type != BODY_STATIC || second.type != BODY_STATIC)
            REQUIRE(run, bond->inside ? distance <= rounding : distance >= -rounding,
                    "%s %s are %g apart, against the log", id_of(run, a), id_of(run, b), distance);
    } else if ((first.type == BODY_DYNAMIC || second.type == BODY_DYNAMIC) &&
               is_always_solid(run, a) && is_always_solid(run, b)) {
        if (first.type != second.type && -distance - rounding > bond->forgiven)
            inherit_depth(run, limits, pieces, first.type == BODY_DYNAMIC ? a : b,
                          first.type == BODY_DYNAMIC ? b : a);
        require_shallow(run, limits, a, b, -distance - rounding, width);
    }
}

static void audit_walls(Run *run, const Limits *limits, const Piece *piece, Rank rank) {
    const Bounds *bounds = &run->scenario->bounds;
    Aabb box = box_of(piece);
    for (int axis = 0; bounds->present && axis < run->scenario->dimensions; axis++) {
        const double depths[2] = {bounds->room.min.at[axis] - box.min.at[axis],
                                  box.max.at[axis] - bounds->room.max.at[axis]};
        for (int side = 0; side < 2 && !bounds->wraps[axis]; side++)
            require_shallow(run, limits, rank, bounds->walls[axis][side],
                            depths[side] - limits->slack, shape_least_width(&piece->shape));
    }
}

// Halfway through its passage a path is at least half as deep as it ever gets.
static void audit_leg(Run *run, const Limits *limits, const Piece *pieces, Rank rank, Vec from,
                      Vec to, Rank obstacle) {
    Piece mover = whole_at(run, rank, from), piece;
    Vec travel = vec_sub(to, from);
    for (uint32_t i = 0; next_piece(&pieces[obstacle], i, &piece); i++) {
        Placement pair = {&piece.shape, &mover.shape, vec_sub(mover.center, piece.center), 0};
        Vec apart = vec_sub(
            vec_abs(vec_add_scaled(pair.offset, travel, 0.5)),
            vec_add_scaled(vec_add(piece.shape.half, mover.shape.half), vec_abs(travel), 0.5));
        if (apart.x > 0 || apart.y > 0 || apart.z > 0)
            continue;
        double rounding = pair.slack = rounding_of(limits, &mover, &piece);
        Passage way = passage(&pair, travel);
        if (!way.exists || way.exit <= 0 || way.enter >= 1)
            continue;
        double closing = fabs(vec_dot(travel, way.enter_normal));
        REQUIRE(run,
                !pair_is_thin(&pair, way.enter_normal) ||
                    bond_of(run, rank, obstacle)->forgiven > 0 ||
                    lesser(way.enter, 1 - way.exit) * closing <= rounding,
                "%s %s cross", id_of(run, rank), id_of(run, obstacle));
        pair.offset =
            vec_add_scaled(pair.offset, travel, (greater(way.enter, 0) + lesser(way.exit, 1)) / 2);
        double depth = -gap_between(&pair).distance - rounding;
        if (depth > bond_of(run, rank, obstacle)->forgiven)
            inherit_depth(run, limits, pieces, rank, obstacle);
        require_shallow(run, limits, rank, obstacle, depth, narrower_width(&mover, &piece));
    }
}

static void audit_path(Run *run, const Limits *limits, const Piece *pieces, Rank rank) {
    BodyState end = state_at(run, limits->frame, rank);
    Vec from = state_at(run, limits->frame - 1, rank).position;
    for (size_t i = 0; i <= run->bends.count; i++) {
        if (i < run->bends.count && run->bends.items[i].rank != rank)
            continue;
        Vec to = i < run->bends.count ? run->bends.items[i].position : end.position;
        for (Rank other = 0; other < run->scenario->bodies.count && !vec_equal(from, to); other++) {
            const Body *body = body_at(run, other);
            if (body->traits->type == BODY_STATIC && !body->traits->wall &&
                is_always_solid(run, other) && interact(run, rank, other) &&
                state_at(run, limits->frame, other).present &&
                !was_moved(run, limits->frame, other))
                audit_leg(run, limits, pieces, rank, from, to, other);
        }
        from = to;
    }
}

static bool is_steered(const Run *run, Rank rank) {
    for (size_t i = 0; i < run->scenario->timeline.count; i++)
        if (run->scenario->timeline.items[i].body == rank)
            return true;
    return false;
}

// Catches a sleeper that was not woken when its support went.
static void audit_support(const Run *run, int64_t frame, Rank rank) {
    BodyState now = state_at(run, frame, rank);
    if (frame < 2 || vec_is_zero(vec_add(run->scenario->gravity, now.acceleration)) ||
        !vec_equal(now.position, state_at(run, frame - 2, rank).position) ||
        !vec_is_zero(now.velocity) || is_steered(run, rank) || are_jointed(run, rank, NO_RANK))
        return;
    for (Rank other = 0; other < run->scenario->bodies.count; other++)
        if (other != rank && bond_of(run, rank, other)->resting)
            return;
    Frame latest = sim_frame(run->sim);
    bool met = false;
    for (size_t i = 0; i < latest.contact_count; i++)
        met |= latest.contacts[i].a == rank || latest.contacts[i].b == rank;
    REQUIRE(run, met, "%s hangs in the air", id_of(run, rank));
}

// Verlet's second kick could leave a speed that the next first kick takes back, frame after frame.
// Only the frame that follows tells whether a speed was real.
static void audit_standing(const Run *run, int64_t frame, Rank rank) {
    BodyState now = state_at(run, frame, rank);
    double kick = vec_length(vec_add(run->scenario->gravity, now.acceleration)) * run->scenario->dt;
    if (frame < 3 || kick == 0 || is_steered(run, rank) ||
        !vec_equal(now.position, state_at(run, frame - 3, rank).position))
        return;
    for (int64_t recent = frame - 2; recent < frame; recent++) {
        BodyState state = state_at(run, recent, rank);
        if (!vec_equal(state.position, now.position) || vec_length(state.velocity) <= 1e-6 * kick)
            return;
    }
    for (size_t i = run->records.count; i-- > 0 && run->records.items[i].frame >= frame - 2;) {
        const ContactRecord *contact = &run->records.items[i].contact;
        if (contact->event == EVENT_HIT && (contact->a == rank || contact->b == rank))
            return;
    }
    REQUIRE(run, false, "%s stands still at a speed of %g", id_of(run, rank),
            vec_length(state_at(run, frame - 1, rank).velocity));
}

static Limits limits_now(const Run *run, Piece *pieces, int64_t frame) {
    double scale = 0;
    size_t dynamic = 0;
    for (Rank rank = 0; rank < run->scenario->bodies.count; rank++) {
        BodyState state = state_at(run, frame, rank), before = state_at(run, frame - !!frame, rank);
        REQUIRE(run, is_finite(state.position) && is_finite(state.velocity), "%s is not finite",
                id_of(run, rank));
        pieces[rank] = piece_in(run, rank, &state);
        dynamic += body_at(run, rank)->traits->type == BODY_DYNAMIC;
        scale = greater(scale, vec_largest(state.position) + vec_largest(pieces[rank].shape.half) +
                                   (vec_largest(state.velocity) + vec_largest(before.velocity)) *
                                       run->scenario->dt);
    }
    return (Limits){frame, dynamic > (run->scenario->turns ? 16 : 64) ? 0.02 : 0.001,
                    8 * 0x1p-44 * scale};
}

static bool flies_straight(const Run *run) {
    return !bounds_wrap(&run->scenario->bounds) && !run->scenario->turns &&
           run->scenario->joints.count == 0 && run->scenario->integrator != INTEGRATOR_EXACT;
}

void audit_frame(Run *run) {
    size_t count = run->scenario->bodies.count;
    Frame frame = sim_frame(run->sim);
    if (frame.number == 0)
        run->bonds.items = calloc(count * count / 2 + 1, sizeof(Bond));
    Piece *pieces = malloc(count * sizeof *pieces);
    REQUIRE(run, pieces && run->bonds.items, "out of memory");
    audit_records(run, frame);
    Limits limits = limits_now(run, pieces, frame.number);
    for (Rank rank = 0; rank < count; rank++) {
        for (Rank other = rank + 1; other < count; other++)
            audit_pair(run, &limits, pieces, rank, other);
        BodyState state = state_at(run, frame.number, rank);
        if (!state.present || state.type != BODY_DYNAMIC || body_at(run, rank)->traits->sensor)
            continue;
        audit_walls(run, &limits, &pieces[rank], rank);
        audit_support(run, frame.number, rank);
        audit_standing(run, frame.number, rank);
        if (frame.number > 0 && flies_straight(run) && is_always_solid(run, rank) &&
            !was_moved(run, frame.number, rank))
            audit_path(run, &limits, pieces, rank);
    }
    free(pieces);
}
