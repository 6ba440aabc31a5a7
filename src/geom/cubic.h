// A bound on a height over time, and when it first falls to zero. Private to this folder.
#ifndef GEOM_CUBIC_H
#define GEOM_CUBIC_H

#include "base/inline.h"
#include "geom/advance.h"

// In radians: the bounds hold for so much turning, and no step is longer.
#define WINDOW 2.0

// value + rate t + bend t^2 / 2 - jerk t^3 / 6
typedef struct {
    double value, rate, bend, jerk;
} Cubic;

static inline double window_for(double speed) {
    return speed > WINDOW / FOREVER ? WINDOW / speed : FOREVER;
}

// Up to a time, the cubic is above a parabola.
INLINE double fall_within(const Cubic *cubic, double time) {
    return time_to_fall(cubic->value, cubic->rate, cubic->bend - cubic->jerk * time / 3);
}

static inline double narrow_fall(const Cubic *cubic, double limit) {
    double safe = fall_within(cubic, limit);
    for (int round = 0; round < 4 && safe < 0.9 * limit && cubic->jerk > 0; round++) {
        double trial = lesser(fall_within(cubic, safe), sqrt(safe * limit));
        double fall = fall_within(cubic, trial);
        safe = greater(safe, lesser(fall, trial));
        limit = fall < trial ? trial : limit;
        if (fall >= 0.9 * trial && fall <= 1.1 * trial)
            break;
    }
    return lesser(safe, limit);
}

// A time, up to `limit`, before which the cubic stays above zero.
INLINE double first_fall(Cubic cubic, double limit) {
    cubic.value = greater(cubic.value, 0);
    double bend = lesser(cubic.bend - cubic.jerk * limit / 3, 0);
    if (cubic.value + limit * (cubic.rate + limit * bend / 2) > 0)
        return limit;
    return narrow_fall(&cubic, limit);
}

#endif
