// The thresholds of piles, as tolerances.h has the rest.
#ifndef SIM_COMMON_PILE_TOLERANCES_H
#define SIM_COMMON_PILE_TOLERANCES_H

// Of the narrower body's width: overlaps in a pile. The solver aims at the first and tries again
// above the second; the third is a hard stop, inside the 2% that is promised.
#define PILE_AIM 0.009
#define PILE_RETRY 0.017
#define PILE_BARRIER 0.019

// Of the narrower body's width: a pair in a pile is released only this far apart, to stop chatter.
#define PILE_RELEASE 0.01

// Of a body's width, and of its travel in a frame: how far a pile may push it off its course.
#define PILE_MARGIN 0.03
#define PILE_SCATTER 0.25

// Of the speed that a body gains in falling half its own width: a slower pile is still.
#define PILE_STILL 0.003

// Of the overlaps of a large pile: the share that is left to one of up to EXACT_GROUP bodies. Past
// that it grows with their number, so that more bodies never cost less.
#define LEAST_LEEWAY 0.05

// Of the narrower body's width, times the leeway: the deepest dent that a pile is not eased out of.
#define PILE_DENT 0.014

// Of a pile's weight: with more friction than this, up or down, it hangs on its walls. And of the
// friction that holds it up: with more than this holding it down, it has yet to settle.
#define PILE_GRIP 0.05

// Of a frame's kick: a pile that steadily gains less speed than this may sleep.
#define PILE_DRIFT 1e-7

// Of a sleeper's weight and a contact's load: it wakes when the force on it has changed by more.
#define PILE_STRAIN 0.25

// Of a pile's weight: the most that its sleepers may take without passing it on, while some of it
// moves, and when all has come to rest.
#define PILE_UNBORNE 0.05
#define PILE_UNBORNE_AT_REST 0.002

// Of the narrower body's width: two of one shape whose centres are nearer than this are twins.
#define PILE_TWINS 0.1

// Of the narrower body's width: a turned pair that slides further in a frame may be passing by.
#define PILE_PASSING 0.1

// In radians a frame: a body whose outline turns faster strikes a pile from outside.
#define PILE_WHIRL 1.0

// Heaps up to this size are solved exactly.
enum { EXACT_HEAP = 16 };

#endif
