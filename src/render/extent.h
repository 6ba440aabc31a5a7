// Frames a film: shows the whole scene, but lets neither a body that flies away for ever nor a
// floor a mile long shrink the rest to a speck.
#ifndef RENDER_EXTENT_H
#define RENDER_EXTENT_H

#include "render/film.h"

// Sets the film's extent, with a note if a path is cropped. False when there is no memory.
bool find_extent(Film *film);

#endif
