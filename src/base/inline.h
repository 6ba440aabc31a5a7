// For the few loops whose speed rests on what the compiler inlines.
#ifndef BASE_INLINE_H
#define BASE_INLINE_H

// Always inlined, so that a constant argument specialises it. A function that only prefetches must
// be, too: gcc drops calls to one as having no effect.
#define INLINE static inline __attribute__((always_inline))

// For the general case beside such a loop, whose registers it would otherwise take.
#define OUT_OF_LINE static __attribute__((noinline))

// For a function whose usual path lies behind many tests, which gcc would take to be seldom passed.
#define HOT __attribute__((hot))

#endif
