// What every engine can make of a scenario: balls, boxes and polygons of one material.
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include "base/array.h"
#include "geom/vec.h"

typedef enum { PIECE_BALL, PIECE_BOX, PIECE_POLYGON } PieceKind;

enum { MAX_PIECE_VERTICES = 8 };

typedef struct {
    Vec position, velocity; // of the centre
} State;

typedef struct {
    PieceKind kind;
    bool sensor;
    bool wall; // a box of WALL_THICKNESS outside one side of the room
    double mass, least_width;
    Vec half;            // of the bounding box; a ball's radius in each component
    const Vec *vertices; // of a polygon, anticlockwise
    size_t vertex_count;
    Vec center; // from the position that the scenario and the log give
    State start;
} Piece;

#define WALL_THICKNESS 1.0

typedef ARRAY(Piece) Pieces;

typedef struct {
    int dimensions;
    long frames;
    double dt, restitution, friction;
    Vec gravity;
    bool bounded;
    Aabb room;
    Pieces moving, fixed; // each in order of id
    const void *source;   // owns the vertices
} Scene;

// Reads it through collsim's loader, so that all engines start from the same numbers. Each
// setting is as for --set. The scene lasts as long as the process.
Scene scene_load(const char *path, const char *const *settings, size_t setting_count);

#endif
