// Runs a scenario and draws it.
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "base/text.h"
#include "render/recorder.h"

typedef enum { RENDER_PICTURE, RENDER_REPLAY } RenderKind;

typedef struct {
    RenderKind kind;
    View view;
    const char *untitled; // the heading for a scenario with no name
    RunOptions run;       // its warnings also hear how a large run was thinned
} RenderOptions;

// Adds the whole SVG or HTML document to `text`.
bool render(Text *text, const Scenario *scenario, const RenderOptions *options, Error *error);

#endif
