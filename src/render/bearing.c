#include "render/bearing.h"

#include "geom/tumble.h"

// In radians: far less than can be seen, and more than rounding adds up to.
#define STEADINESS 1e-9
#define TUMBLE_STEP 0.5

Bearing bearing_after(Bearing bearing, Vec rotation) {
    return (Bearing){quat_compose(quat_from_rotation(rotation), bearing.turn),
                     vec_add(bearing.wound, rotation)};
}

static Quat shortest_turn(Quat from, Quat to) {
    Quat q = quat_compose(to, quat_inverse(from));
    return q.w < 0 ? (Quat){-q.w, -q.x, -q.y, -q.z} : q;
}

// It turns steadily by the difference in `wound`, and makes up the rest by the shortest way.
static Bearing bearing_between(Bearing from, Bearing to, double part) {
    Vec rotation = vec_sub(to.wound, from.wound);
    Quat rest = shortest_turn(bearing_after(from, rotation).turn, to.turn);
    Quat share = {1 + (rest.w - 1) * part, rest.x * part, rest.y * part, rest.z * part};
    Bearing bearing = bearing_after(from, vec_scale(rotation, part));
    bearing.turn = quat_compose(quat_unit(share), bearing.turn);
    return bearing;
}

Vec swing_winding(const Swing *swing) {
    double middle = (swing->first + swing->last) / 2;
    return vec_add_scaled(vec_scale(swing->spin_before, middle), swing->spin_after, 1 - middle);
}

Bearing swing_at(const Swing *swing, double part) {
    if (part <= 0)
        return swing->start;
    Bearing last = bearing_after(swing->end, vec_scale(swing->spin_after, swing->last - 1));
    if (part >= swing->last)
        return last;
    Bearing first = bearing_after(swing->start, vec_scale(swing->spin_before, swing->first));
    return bearing_between(first, last, (part - swing->first) / (swing->last - swing->first));
}

int swing_tumble(const Swing *swing, const Inertia *inertia, Bearing steps[MOST_TUMBLE_STEPS]) {
    int count = 1 + (int)lesser(vec_length(swing->spin_after) / TUMBLE_STEP, MOST_TUMBLE_STEPS - 1);
    if (count == 1)
        return 0;
    Tumble back = tumble_free(swing->end.turn, vec_negate(swing->spin_after), inertia->axes,
                              inertia->moments);
    if (tumble_is_steady(&back))
        return 0;
    Vec wound = vec_zero();
    for (int i = count - 1; i >= 0; i--) {
        steps[i] = (Bearing){back.turn, wound};
        Tumble earlier = tumble_after(&back, 1.0 / count);
        wound = vec_add_scaled(wound, vec_add(back.spin, earlier.spin), 0.5 / count);
        back = earlier;
    }
    for (int i = 0; i < count; i++)
        steps[i].wound = vec_add(swing->start.wound, vec_sub(steps[i].wound, wound));
    return count;
}

static Bearing bearing_on_leg(const BearingPoint *from, const BearingPoint *to, double clock) {
    double span = to->clock - from->clock;
    return bearing_between(from->bearing, to->bearing, span > 0 ? (clock - from->clock) / span : 0);
}

static bool is_on_the_way(const BearingPoint *from, const BearingPoint *middle,
                          const BearingPoint *to) {
    if (middle->leap || to->leap)
        return false;
    Bearing steady = bearing_on_leg(from, to, middle->clock);
    return vec_largest(vec_sub(steady.wound, middle->bearing.wound)) <= STEADINESS &&
           vec_largest(quat_vector(shortest_turn(steady.turn, middle->bearing.turn))) <= STEADINESS;
}

bool bearings_extend(Bearings *bearings, BearingPoint point) {
    if (bearings->count > 1) {
        const BearingPoint *last = &bearings->items[bearings->count - 1];
        if (last->kind == WAYPOINT_FRAME && is_on_the_way(last - 1, last, &point))
            bearings->count--;
    }
    return ARRAY_PUSH(bearings, point);
}

void bearings_straighten(Bearings *bearings) {
    BearingPoint *points = bearings->items;
    size_t kept = 0;
    for (size_t i = 0; i < bearings->count; i++) {
        if (kept > 1 && is_on_the_way(&points[kept - 2], &points[kept - 1], &points[i]))
            kept--;
        points[kept++] = points[i];
    }
    bearings->count = kept;
}

Bearing bearings_at(const Bearings *bearings, double clock) {
    size_t low = 0, high = bearings->count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (bearings->items[middle].clock < clock)
            low = middle + 1;
        else
            high = middle;
    }
    const BearingPoint *next = &bearings->items[low];
    return low == 0 || next->clock <= clock ? next->bearing : bearing_on_leg(next - 1, next, clock);
}

size_t bearings_count(const Bearings *bearings, WaypointKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < bearings->count; i++)
        count += bearings->items[i].kind == kind;
    return count;
}

void bearings_drop(Bearings *bearings, WaypointKind kind) {
    size_t before = bearings->count;
    bearings->count = 0;
    for (size_t i = 0; i < before; i++)
        if (bearings->items[i].kind != kind)
            bearings->items[bearings->count++] = bearings->items[i];
}
