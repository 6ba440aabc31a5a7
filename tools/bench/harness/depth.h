// How far two pieces are inside each other, by the plainest methods and none of collsim's.
#ifndef BENCH_DEPTH_H
#define BENCH_DEPTH_H

#include "harness/scene.h"

// `offset` is from a's centre to b's. Not positive if they are apart.
double depth_between(const Piece *a, const Piece *b, Vec offset, int dimensions);

#endif
