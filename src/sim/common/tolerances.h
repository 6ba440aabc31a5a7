// Every threshold that can change a result, with its unit and its reason.
#ifndef SIM_COMMON_TOLERANCES_H
#define SIM_COMMON_TOLERANCES_H

#include "model/room.h"

// Of a pair's largest coordinate, size or travel in a frame: 256 roundings of a double.
#define SLACK SLACK_PER_SCALE

// Of a speed: what is left of it after a few operations that should have cancelled it.
#define SPEED_ROUNDING 0x1p-48

// Of a frame: only hits this near its end can be within slack of it at any ordinary speed.
#define HAIR 0x1p-20

// No position or speed may pass this, so that products of four of them stay finite.
#define RUNAWAY 1e60

// Of a frame's kick: the automatic bounce threshold.
#define THRESHOLD_KICKS 2.0

// Of a frame's kick: the speed at which sunken bodies are eased apart. The next kick undoes it, so
// it cannot make them hop.
#define EASING_KICKS 0.1

// Of a frame's kick times the lighter mass: a smaller impulse is not leaning.
#define LEAST_LOAD 1e-9

// Of the narrower body's width. A resting pair is released at this gap, or sooner at one that a
// frame's fall would not close.
#define RESTING_GAP 0.05

// Of a body's width: the default `seam_tolerance`. Single precision rounds a level's coordinates
// by less than this, up to a thousand widths from the origin.
#define SEAM_TOLERANCE 1e-4

// The sine of a slope. A gentler face is a surface to follow however little it rises, as in a
// finely divided curve; a steeper one may be the side of a step.
#define GENTLE_SLOPE 0.05

// Of a body's width: the most that it may climb in a frame with energy that it never had.
#define FREE_CLIMB 1e-3

// Of the narrower body's width. Hits that come closer together than this may be a collapse.
#define CRAMPED 1e-3

// In slacks. Elastic hits that come closer together than this may be a wedge.
#define WEDGED 64.0

// The rest of these are for pairs that turn or curve, and are of the narrower body's width.
// Points that are nearer than this bear each other.
#define TOUCHING 2e-5

// Points whose gaps differ by less are struck together.
#define FLUSH 0x1p-32

// A bounce that would rise less than this is a landing, whatever the threshold.
#define LEAST_HOP 1e-6

// The most that a body may fall in a substep; that a loaded point's path may bend in one; that its
// gap may be missed by; and that it is eased out of a depth.
#define SUBSTEP_FALL 0.01
#define SUBSTEP_BEND 3e-4
#define SUBSTEP_MISS 1e-8
#define SUBSTEP_EASING 1e-5

// The most that a body may climb in a frame of substeps with energy that it never had.
#define SUBSTEP_GAIN 5e-5

// In radians: the most that an outline may turn in a substep. Its corners then sag by 1e-4.
#define SUBSTEP_SWING 0.028

// In its own sizes a frame. A faster body is swept in legs, and strikes a pile from outside.
#define FAST 4.0

enum {
    // Groups up to this size are solved exactly; larger ones are piles.
    EXACT_GROUP = 64,
    // The same where something turns, and the fewest substeps that such a group takes in a frame.
    TURNING_GROUP = 16,
    LEAST_SUBSTEPS_OF_GROUP = 4,
    // Cramped hits on one body in a frame before it stops bouncing, and before it is welded.
    JAM_STRAIN = 24,
    WELD_STRAIN = 96,
    // Hits on one body of a pile in a frame before it is welded.
    PILE_WELD_STRAIN = 32,
    // Wedged hits on one body before asking whether it has room to move.
    WEDGE_HITS = 32,
    // Frames in a row with a jam before the user is warned.
    JAM_FRAMES = 20
};

#endif
