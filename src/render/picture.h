// A film's last frame as an SVG picture, with the trails and hits that led to it.
#ifndef RENDER_PICTURE_H
#define RENDER_PICTURE_H

#include "base/text.h"
#include "render/film.h"

// With `strobe`, trailed bodies leave a ghost each time so many frames have passed. A note in the
// film says if there had to be fewer.
void picture_write(Text *text, Film *film, const char *title, int64_t strobe);

#endif
