// The grid of a picture and the numbers along its edges.
#ifndef RENDER_RULER_H
#define RENDER_RULER_H

#include "render/sheet.h"

void ruler_draw(const Sheet *sheet);

// The greatest power of ten that is not above a positive number.
double decade_of(double number);

#endif
