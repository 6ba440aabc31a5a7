// Looking ahead under gravity and drag. A kick changes every course a little, and is followed by a
// search for support. But while nothing touches, the bodies coast: a path is filed with room for
// the kicks that it will get, so a span outlasts them, and its calendar stands in for that search.
#ifndef SIM_TOI_COAST_H
#define SIM_TOI_COAST_H
#include "sim/toi/forecast.h"

// The only pairs that can be touching at a kick; or null, if that takes a search.
const BodyPairs *coast_near_pairs(Forecast *forecast, Kick kick);

// After a first kick that has met no support. Returns whether the bodies coast from here.
bool coast_begin(Forecast *forecast);

// For when anything but a hit or a kick may change a course.
void coast_end(Forecast *forecast);

// The most frames that a span should have, as it begins.
double coast_longest_span(Forecast *forecast);

#endif
