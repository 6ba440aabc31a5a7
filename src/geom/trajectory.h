// When two convex shapes that fly on parabolas and tumble meet, and when they part.
#ifndef GEOM_TRAJECTORY_H
#define GEOM_TRAJECTORY_H

#include "geom/tumble.h"
#include "geom/turned.h"

// All as at the time `start`. The shape's centre is at pivot + turn * arm.
typedef struct {
    const Shape *shape;
    double start;
    Vec pivot, velocity, acceleration;
    Vec arm;
    Tumble tumble;
} Trajectory;

typedef struct {
    double from;
    double horizon;     // later events are left out; it never changes an earlier one
    double level;       // the gap to look for: 0 for a hit, below that for a barrier
    double slack;       // distances no larger than this are rounding; above zero
    double speed_slack; // and so are closing speeds no larger than this
} Lookout;

typedef enum {
    ARRIVAL_NONE, // up to the horizon
    ARRIVAL_FOUND,
    ARRIVAL_UNFINISHED // none before `time`, from which the search must be taken up again
} ArrivalKind;

typedef struct {
    ArrivalKind kind;
    int steps; // that the search took
    double time;
    Vec normal;     // from a toward b
    Vec point;      // in the world
    double closing; // the speed of that point along the normal
} Arrival;

// The first time at which the gap is down to the level, to within slack, and some point that is so
// near closes faster than `speed_slack`.
//  - Shapes that start at the level or below meet at once if they are closing. If not, they meet
//    by the time that they have sunk one slack below where they started.
//  - A path that stays within slack of a separating plane that it slides along is no hit.
//  - The level is raised to where the shapes cannot swap sides: to minus a quarter of their least
//    widths together or, if they have none, to THIN_SKIN slacks.
Arrival trajectories_meet(const Trajectory *a, const Trajectory *b, const Lookout *lookout);
Arrival trajectory_meets_half_space(const HalfSpace *a, const Trajectory *b,
                                    const Lookout *lookout);

// A quick proof, along a unit vector from a toward b, that trajectories_meet would find nothing.
bool trajectories_miss_along(const Trajectory *a, const Trajectory *b, const Lookout *lookout,
                             Vec normal);

// For sensors, which have no use for the level. Shapes that are only flush do not overlap, and each
// call may start from the time that the other found. Either finds `from` if it is already so.
Arrival overlap_begins(const Trajectory *a, const Trajectory *b, const Lookout *lookout);

// Gives only the time and normal. It may pass over a parting that closes again before it is 1/256
// as wide as the smaller shape.
Arrival overlap_ends(const Trajectory *a, const Trajectory *b, const Lookout *lookout);

#endif
