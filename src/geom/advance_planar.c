// The advancement of advance.c in 2D, where every spin is steady and about z. Most of its terms
// vanish, and the host's own reach follows from the gap.
#include "geom/cubic.h"

// That of the guest's pivot, but for its value.
static Cubic pivot_height(const Flyer *host, const Flyer *guest, Vec normal, double window) {
    Vec offset = vec_sub(guest->pivot, host->pivot),
        velocity = vec_sub(guest->velocity, host->velocity),
        acceleration = relative_acceleration(host, guest);
    Cubic height = {0, vec_dot(normal, velocity), vec_dot(normal, acceleration), 0};
    if (!flyer_turns(host))
        return height;
    double spin = host->tumble.spin.z, square = spin * spin, pull = vec_length(acceleration),
           speed = vec_length(velocity) + pull * window;
    height.rate += spin * vec_cross_2d(normal, offset);
    height.bend += 2 * spin * vec_cross_2d(normal, velocity) - square * vec_dot(normal, offset);
    height.jerk = fabs(spin) * (square * (vec_length(offset) + speed * window) + 3 * pull) +
                  3 * square * speed;
    return height;
}

double planar_step(const Flyer *host, const Flyer *guest, Gap plane, double least) {
    double limit = window_for(greater(host->limits.speed, guest->limits.speed)),
           spin = host->tumble.spin.z - guest->tumble.spin.z;
    Cubic base = pivot_height(host, guest, plane.normal, limit);
    base.value = plane.distance - least;
    if (spin == 0 || !guest->posed.shape)
        return first_fall(base, limit);

    Vec room[8], arm = guest->trajectory->arm,
                 normal = unturned_about_z(guest->posed.turn, plane.normal);
    int count, lowest = 0;
    const Vec *vertices = core_vertices(guest->posed.shape, room, &count);
    Cubic heights[MAX_CONVEX_VERTICES];
    double bottom = INFINITY, square = spin * spin,
           jerk = base.jerk + square * fabs(spin) * (guest->radius - guest->posed.shape->radius);
    for (int i = 0; i < count; i++) {
        Vec at = vec_add(arm, vertices[i]);
        double height = normal.x * at.x + normal.y * at.y;
        heights[i] = (Cubic){height, base.rate + spin * vec_cross_2d(normal, at),
                             base.bend - square * height, jerk};
        lowest = height < bottom ? i : lowest;
        bottom = lesser(height, bottom);
    }
    for (int i = 0; i < count; i++)
        heights[i].value = base.value + (heights[i].value - bottom);
    // The lowest is the likeliest to fall first, which spares the rest most of the work.
    for (int i = 0, at = lowest; i < count; i++, at = at + 1 == count ? 0 : at + 1)
        limit = first_fall(heights[at], limit);
    return limit;
}
