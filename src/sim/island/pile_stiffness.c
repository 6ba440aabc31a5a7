#include "sim/island/pile_stiffness.h"

#include "sim/solver/soft_lift.h"

enum {
    LEAST_SUBSTEPS = 24,
    CROSSINGS = 4,
    MOST_SUBSTEPS = 1024,
    MOST_DEMAND = 5 * MOST_SUBSTEPS,
    // Rows times substeps: up to this, a new pile is made stiffer than it has to be.
    CHEAP_WORK = 60000
};

// From frame to frame. A stiffness that followed the load would pump a swaying pile like a swing.
#define DEMAND_KEPT 0.9995

// The same in a frame in which the pile flows: that is no sway.
#define DEMAND_KEPT_IN_FLOW 0.95

// Times PILE_AIM: what a pile that turns aims at then, since its deepest rows are passing blows.
#define AIM_IN_FLOW 1.8

// Where bodies turn, rows stray from their planes and cost more. So they are lifted sooner, but
// from deeper before the pile is solved again.
#define TURNING_ROOM 0.75
#define TURNING_RETRY 2.5

// In units of each pair's width.
typedef struct {
    double deepest; // of the pairs that went deeper
    double give;    // the most that a pair gave in this frame, or gives under its load
    double sag;     // the same, as far as the pile's weight could explain it
} Sinking;

typedef struct {
    const Piles *piles;
    Sinking chunks[MOST_CHUNKS];
} Survey;

static Sinking worse(Sinking a, Sinking b) {
    return (Sinking){greater(a.deepest, b.deepest), greater(a.give, b.give), greater(a.sag, b.sag)};
}

static void measure_chunk(void *context, Chunk chunk) {
    Survey *survey = context;
    const SoftSolver *solver = &survey->piles->solver;
    Sinking worst = {0, 0, 0};
    for (size_t i = chunk.first; i < chunk.end; i++) {
        const SoftRow *row = &solver->rows.items[i];
        double opened = soft_opened(solver, row), depth = -(row->gap + opened);
        if (depth <= 0 || row->width == 0)
            continue;
        double per_load = soft_give(solver, row, 1), per_width = 1 / row->width,
               give = lesser(depth, per_load * row->load - opened);
        worst = worse(
            worst, (Sinking){opened < 0 || solver->turns ? depth * per_width : 0, give * per_width,
                             lesser(give, per_load * survey->piles->whole.weight) * per_width});
    }
    survey->chunks[chunk.number] = worst;
}

static Sinking measure_sinking(const Piles *piles) {
    Survey survey = {.piles = piles};
    Sinking worst = {0, 0, 0};
    size_t rows = piles->solver.rows.count;
    for (size_t i = parallel_for(piles->solver.pool, rows, measure_chunk, &survey); i-- > 0;)
        worst = worse(worst, survey.chunks[i]);
    return worst;
}

// Springs rebound, as rigid bodies do not, and friction on a silo's walls would then hold the pile
// down for good. So a pile that hangs on its walls does not rise out of a dent, and it settles for
// as long as they pull it down.
static void let_settle(Piles *piles) {
    const Bodies *bodies = piles->life->bodies;
    SoftSolver *solver = &piles->solver;
    double up = 0, down = 0;
    for (size_t i = 0; i < piles->anchored.count; i++) {
        uint32_t row = piles->anchored.items[i];
        const ShapePair *pair = &manifold_of_row(piles, row)->pair;
        Rank owner = rider_of(bodies, pair);
        Vec acceleration = acceleration_of(bodies, owner),
            friction = pair_toward(pair, owner, solver->rows.items[row].tangent_load);
        double pull = vec_is_zero(acceleration) ? 0 : vec_dot(vec_unit(acceleration), friction);
        *(pull > 0 ? &down : &up) += fabs(pull);
    }
    // What holds the sleepers is not known, and they are better left as they lie.
    bool in_part = piles->bedded.count > 0;
    solver->dent =
        in_part || up + down > PILE_GRIP * piles->whole.weight ? PILE_DENT * piles->leeway : 0;
    if (solver->turns)
        solver->dent *= TURNING_ROOM;
    solver->settles = !in_part && down > PILE_GRIP * up;
}

// Returns the substeps of the run that stands.
static int run_within_overlap(Piles *piles, int substeps, Sinking *sinking) {
    bool turns = piles->solver.turns;
    double deepest = PILE_RETRY * (turns ? TURNING_ROOM : piles->leeway);
    for (;; substeps = 2 * substeps < MOST_SUBSTEPS ? 2 * substeps : MOST_SUBSTEPS) {
        soft_run(&piles->solver, substeps);
        *sinking = measure_sinking(piles);
        bool is_last = substeps == MOST_SUBSTEPS,
             may_lift = is_last || sinking->deepest <= PILE_RETRY * (turns ? TURNING_RETRY : 1);
        if (sinking->deepest <= deepest || (may_lift && soft_lift(&piles->solver, deepest)) ||
            is_last)
            return substeps;
    }
}

// A lone strike may be that of one restless body. Where bodies turn, it is mostly a toppling.
static bool flows(const Piles *piles) {
    int wanted = piles->solver.turns ? 1 : 2;
    for (size_t i = 0; i < piles->eventful.count && wanted > 0; i++) {
        uint32_t index = piles->eventful.items[i];
        const SoftRow *row = &piles->solver.rows.items[index];
        wanted -= manifold_of_row(piles, index)->near && row->impulse > 0 &&
                  row->gap > PILE_RELEASE * row->width;
    }
    return wanted == 0;
}

// Rows stiffen as the square of the number of substeps. A pile's demand is for those that would
// hold it to the overlap of a small one, so that it lasts while the pile grows or shrinks.
void pile_solve(Piles *piles) {
    double planned = 0, demand = 0, members = (double)piles->whole.size;
    for (size_t i = 0, awake = piles->ranks.count; i < awake + piles->bedded.count; i++) {
        const PileMember *member =
            &piles->members[i < awake ? piles->ranks.items[i] : sleeper_under(piles, i - awake)];
        planned = greater(planned, member->substeps);
        demand = greater(demand, member->demand);
    }
    // A new pile bears nothing yet, and its weight must cross it several times in the first frame,
    // be it a square or a tower.
    if (planned == 0) {
        demand = lesser(CROSSINGS * members, CHEAP_WORK / (double)piles->solver.rows.count);
        planned = greater(demand, 3 * CROSSINGS * sqrt(members));
    }
    piles->leeway =
        clamp(LEAST_LEEWAY * members / (piles->solver.turns ? TURNING_GROUP : EXACT_GROUP),
              LEAST_LEEWAY, 1);
    let_settle(piles);
    Sinking sinking;
    int substeps =
        run_within_overlap(piles, (int)clamp(planned, LEAST_SUBSTEPS, MOST_SUBSTEPS), &sinking);
    soft_finish(&piles->solver);

    // Lifting takes care of a blow, unless it is too deep even for a large pile.
    double excess = greater(sinking.sag, piles->leeway * sinking.give) / (LEAST_LEEWAY * PILE_AIM);
    bool in_flow = flows(piles);
    if (in_flow && piles->solver.turns)
        excess /= AIM_IN_FLOW;
    demand =
        greater(substeps * sqrt(excess), (in_flow ? DEMAND_KEPT_IN_FLOW : DEMAND_KEPT) * demand);
    // A sudden softening shakes a pile that stands, and gains nothing in one that turns.
    double least = in_flow && !piles->solver.turns ? 0.5 : 0.9;
    planned = clamp(demand * sqrt(LEAST_LEEWAY / piles->leeway), least * substeps, 1.5 * substeps);
    for (size_t i = 0; i < piles->ranks.count; i++) {
        PileMember *member = &piles->members[piles->ranks.items[i]];
        member->substeps = (uint16_t)planned;
        member->demand = (float)lesser(demand, MOST_DEMAND);
    }
}
