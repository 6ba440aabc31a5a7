// Sets a pile before the soft solver.
#ifndef SIM_ISLAND_PILE_ROWS_H
#define SIM_ISLAND_PILE_ROWS_H
#include "sim/island/forest.h"
#include "sim/island/manifolds.h"
#include "sim/island/pile_links.h"
#include "sim/life/sleep.h"
#include "sim/solver/soft.h"

// A pile with its sleepers.
typedef struct {
    size_t size;   // when it was last all awake, or since
    double weight; // likewise
    Rank name;     // the first of its bodies
} WholePile;

// What a body remembers of its pile.
typedef struct {
    uint32_t number;   // in the solver; it counts only where `ranks` agrees
    float demand;      // the most substeps that the pile has lately wanted
    uint16_t substeps; // for the next frame
    bool held_up;      // in the last frame
    Trend own, shared; // of its velocity, and of the mean of the still bodies'
    WholePile whole;
    Vec strain; // how the force on it has changed since it fell asleep
    bool is_strained;
    // For the pile that is named after it.
    int64_t moved_at; // the last frame after which part of it stayed awake
    Vec unborne;      // its sleepers' strain, summed
} PileMember;

typedef struct {
    uint8_t unrest; // higher the nearer it is to a body that moves
    bool is_ready;  // to sleep
} Repose;

typedef struct {
    Life *life;
    Manifolds *manifolds;
    PileMember *members;       // by rank; null until a pile has formed
    bool was_in_parts;         // any of them, in the last frame
    Indices strained;          // sleepers
    Indices alarms;            // sleepers to wake in the next frame, with their neighbours
    ARRAY(ShapePair) props;    // loaded contacts with a sleeper, which wakes if one ends
    ARRAY(ContactRecord) hits; // of the piles that have been moved in this frame

    // The pile in hand.
    WholePile whole;
    SoftSolver solver;
    PileLinks links;
    double leeway;               // its share of a large pile's overlaps
    Indices ranks;               // by the solver's bodies; anchors come after them
    Indices rows;                // the manifold of each; those of one stand together
    Indices listed;              // its manifolds, if it turns
    ARRAY(ManifoldPoint) points; // `most_points` for each manifold
    Indices anchored;            // the rows on bodies that cannot be pushed
    Indices bedded;              // of those, the ones on sleepers
    Indices eventful; // the first of each pair that may need a new contact, or have a hit to report
    ARRAY(Vec) borne; // by body: the force of its contacts in the last frame
    ARRAY(double) spread;  // by body: the share of its kick that is spread over the frame
    ARRAY(Vec) gains;      // by body: how its velocity changes in the frame
    ARRAY(Repose) reposes; // by body
} Piles;

// False when there is no memory.
bool pile_set_out(Piles *piles, const Node *island);

static inline const Manifold *manifold_of_row(const Piles *piles, size_t row) {
    return &piles->manifolds->all.items[piles->rows.items[row]];
}

INLINE void prefetch_contact_ahead(const Piles *piles, size_t row) {
    if (row + CONTACTS_AHEAD < piles->rows.count)
        prefetch_contact(piles->life->contacts,
                         manifold_of_row(piles, row + CONTACTS_AHEAD)->contact);
}

static inline bool is_first_of_pair(const Piles *piles, size_t row) {
    return !piles->solver.turns || row == 0 || piles->rows.items[row - 1] != piles->rows.items[row];
}

// By place in `bedded`.
static inline Rank sleeper_under(const Piles *piles, size_t index) {
    return sleeper_in(piles->life->bodies,
                      &manifold_of_row(piles, piles->bedded.items[index])->pair);
}

// Of an anchored row: the body that can move.
static inline Rank rider_of(const Bodies *bodies, const ShapePair *pair) {
    return is_movable(bodies, pair->a) ? pair->a : pair->b;
}

static inline bool is_on_joint(const Bodies *bodies, Rank rank) {
    return mover_of(bodies, rank)->jointed && is_linked(bodies, rank);
}

static inline double weight_of(const Bodies *bodies, Rank rank) {
    return mass_of(bodies, rank) * vec_length(acceleration_of(bodies, rank));
}

// In widths.
static inline double barrier_in(const Piles *piles) {
    return PILE_BARRIER * (piles->solver.turns ? 1 : piles->leeway);
}

// Most rows have a contact already and no hit to report, and those touch nothing of each other's.
static inline bool is_routine(const Manifold *manifold) {
    return manifold->lasting && !manifold->struck;
}

#endif
