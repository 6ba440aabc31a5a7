// How one body has turned, through a run. An orientation alone cannot say which way a body went
// round, nor how often, so each comes with a running sum of the turning.
#ifndef RENDER_BEARING_H
#define RENDER_BEARING_H

#include "geom/inertia.h"
#include "render/track.h"

typedef struct {
    Quat turn; // since the start
    Vec wound; // the integral of the spin, in radians: in 2D exact, and in 3D a guide
} Bearing;

#define FIRST_BEARING ((Bearing){.turn = quat_identity()})

// After turning steadily about a vector, by its length.
Bearing bearing_after(Bearing bearing, Vec rotation);

// One frame's turning. The spin is known until the first change of course, and from the last on.
typedef struct {
    Bearing start, end;
    Vec spin_before, spin_after; // in radians a frame
    double first, last;          // parts of the frame; 0 and 1 if the course never changed
} Swing;

// What a swing adds to `wound`, by its spins.
Vec swing_winding(const Swing *swing);

Bearing swing_at(const Swing *swing, double part);

// A fast tumble is far from steady within one frame. This retraces it from the swing's end, gives
// its bearings at equal steps, the last of them that end, and returns how many: 0 if none is
// needed.
enum { MOST_TUMBLE_STEPS = 32 };
int swing_tumble(const Swing *swing, const Inertia *inertia, Bearing steps[MOST_TUMBLE_STEPS]);

// As a Waypoint.
typedef struct {
    double clock;
    Bearing bearing;
    WaypointKind kind;
    bool leap;
} BearingPoint;

typedef ARRAY(BearingPoint) Bearings;

// These do what their namesakes in track.h do.
bool bearings_extend(Bearings *bearings, BearingPoint point);
void bearings_straighten(Bearings *bearings);
Bearing bearings_at(const Bearings *bearings, double clock);
size_t bearings_count(const Bearings *bearings, WaypointKind kind);
void bearings_drop(Bearings *bearings, WaypointKind kind);

#endif
