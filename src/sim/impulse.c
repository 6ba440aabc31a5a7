// An augmented Lagrangian method. Each round minimises, by Newton's method, the change of kinetic
// energy plus a stiff penalty on every constraint, and takes the penalties' forces as the next
// impulses. Each round's friction is limited by the last round's normal impulses, so every round is
// convex and friction only ever takes energy away.
#include "sim/impulse.h"

enum { MAX_ROUNDS = 24, FRICTION_ROUNDS = 12, MAX_NEWTON_STEPS = 24, MAX_LINE_STEPS = 64 };

// The penalty, in units of the heaviest mass. It stiffens only when progress is slow, since it also
// magnifies rounding.
#define FIRST_STIFFNESS 1e3
#define LAST_STIFFNESS 1e7
// Of the fastest speed in the problem.
#define CONVERGED 0x1p-52
#define FRICTION_CONVERGED 1e-11
#define CONFLICTING 1e-7
// Multiplications in one factoring.
#define MOST_WORK 3e7

// Kept up by increments, so that its rounding error shrinks with the steps.
typedef struct Residual {
    double surplus, surplus_step;
    Vec slip, slip_step;
    double friction_limit;
    int regime;
} Residual;

enum { PUSHING = 1, STICKING = 2, SLIPPING = 4 };

typedef struct {
    Solver *solver;
    size_t unknowns;
    double *masses, *change, *step; // by unknown
    double stiffness, speed_scale;
    bool factored;
} Problem;

double constraint_surplus(const Particle *particles, const Constraint *constraint) {
    return vec_dot(relative_velocity(particles, constraint), constraint->normal) -
           constraint->target;
}

static inline size_t first_unknown(const Solver *solver, uint32_t particle) {
    return (size_t)solver->place.items[particle] * (size_t)solver->dimensions;
}

static inline Vec read_vector(const Solver *solver, const double *numbers, uint32_t particle) {
    if (particle == NONE)
        return vec_zero();
    numbers += first_unknown(solver, particle);
    return vec(numbers[0], numbers[1], solver->dimensions == 3 ? numbers[2] : 0);
}

static inline void add_vector(const Solver *solver, double *numbers, uint32_t particle, Vec value) {
    for (int axis = 0; particle != NONE && axis < solver->dimensions; axis++)
        numbers[first_unknown(solver, particle) + (size_t)axis] += value.at[axis];
}

typedef struct {
    double push;
    Vec grip;
    double grip_ratio; // of the grip to what sticking would take
} Response;

// The penalty's impulses on one constraint, a fraction of the way along the step.
static inline Response respond(const Problem *problem, size_t index, double fraction) {
    const Constraint *constraint = &problem->solver->constraints.items[index];
    const Residual *residual = &problem->solver->residuals.items[index];
    double surplus = residual->surplus + fraction * residual->surplus_step;
    Response response = {.push = greater(constraint->impulse - problem->stiffness * surplus, 0)};
    if (residual->friction_limit > 0) {
        Vec slip = vec_add_scaled(residual->slip, residual->slip_step, fraction);
        Vec sticking = vec_add_scaled(constraint->grip, slip, -problem->stiffness);
        double needed = vec_length(sticking);
        response.grip_ratio =
            needed > residual->friction_limit ? residual->friction_limit / needed : 1;
        response.grip = vec_scale(sticking, response.grip_ratio);
    }
    return response;
}

static void add_curvature(Problem *problem, const Constraint *constraint,
                          const Response *response) {
    Solver *solver = problem->solver;
    // A grip that is mere rounding may point anywhere, and must not make the curvature negative.
    Vec normal = constraint->normal, along = vec_zero();
    if (response->grip_ratio < 1 && vec_largest(response->grip) > 1e-150)
        along = vec_across(vec_unit(response->grip), normal);
    size_t a = constraint->a == NONE ? SIZE_MAX : first_unknown(solver, constraint->a);
    size_t b = constraint->b == NONE ? SIZE_MAX : first_unknown(solver, constraint->b);
    size_t low = a < b ? a : b, high = a < b ? b : a;
    for (size_t i = 0; i < (size_t)solver->dimensions; i++)
        for (size_t j = 0; j < (size_t)solver->dimensions; j++) {
            double normals = normal.at[i] * normal.at[j];
            double tangents = (i == j) - normals - along.at[i] * along.at[j];
            double value = problem->stiffness *
                           ((response->push > 0) * normals + response->grip_ratio * tangents);
            if (j <= i)
                *envelope_at(&solver->hessian, low + i, low + j) += value;
            if (j <= i && high != SIZE_MAX)
                *envelope_at(&solver->hessian, high + i, high + j) += value;
            if (high != SIZE_MAX)
                *envelope_at(&solver->hessian, high + i, low + j) -= value;
        }
}

static void factor_hessian(Problem *problem) {
    Solver *solver = problem->solver;
    envelope_clear(&solver->hessian);
    for (size_t i = 0; i < problem->unknowns; i++)
        *envelope_at(&solver->hessian, i, i) = problem->masses[i];
    for (size_t i = 0; i < solver->constraints.count; i++) {
        Response response = respond(problem, i, 0);
        if (response.push > 0 || response.grip_ratio > 0)
            add_curvature(problem, &solver->constraints.items[i], &response);
    }
    envelope_factor(&solver->hessian, problem->masses);
    problem->factored = true;
}

// Sets `step` to minus the gradient. Returns whether the cost has become a different quadratic.
static bool find_imbalance(Problem *problem) {
    Solver *solver = problem->solver;
    bool changed = false;
    for (size_t i = 0; i < problem->unknowns; i++)
        problem->step[i] = -problem->masses[i] * problem->change[i];
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        Response response = respond(problem, i, 0);
        Vec impulse = vec_add_scaled(response.grip, constraint->normal, response.push);
        add_vector(solver, problem->step, constraint->a, vec_negate(impulse));
        add_vector(solver, problem->step, constraint->b, impulse);
        int regime = (response.push > 0 ? PUSHING : 0) | (response.grip_ratio == 1  ? STICKING
                                                          : response.grip_ratio > 0 ? SLIPPING
                                                                                    : 0);
        changed |= regime != solver->residuals.items[i].regime ||
                   ((regime & SLIPPING) && solver->dimensions == 3);
        solver->residuals.items[i].regime = regime;
    }
    return changed;
}

// The slope of the cost along the step; it only rises.
static double slope_at(const Problem *problem, double fraction) {
    const Solver *solver = problem->solver;
    double slope = 0;
    for (size_t i = 0; i < problem->unknowns; i++)
        slope += problem->masses[i] * (problem->change[i] + fraction * problem->step[i]) *
                 problem->step[i];
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const Residual *residual = &solver->residuals.items[i];
        Response response = respond(problem, i, fraction);
        slope -=
            response.push * residual->surplus_step + vec_dot(response.grip, residual->slip_step);
    }
    return slope;
}

// The fraction of the step at which the cost is least, by the Illinois method.
static double search_line(const Problem *problem) {
    double low = 0, high = 1, at_low = slope_at(problem, 0), at_high = slope_at(problem, 1);
    double flat = -1e-3 * at_low, fraction = 1;
    if (at_low >= 0 || at_high <= flat)
        return at_low < 0;
    for (int steps = 0, last_side = 0; steps < MAX_LINE_STEPS; steps++) {
        // The slope bends sharply where a contact closes, and chords alone creep toward that.
        fraction = steps % 2 ? (low + high) / 2 : low + (high - low) * at_low / (at_low - at_high);
        double slope = slope_at(problem, fraction);
        if (fabs(slope) <= flat)
            return fraction;
        int side = slope > 0 ? 1 : -1;
        if (side > 0)
            high = fraction, at_high = slope, at_low /= side == last_side ? 2 : 1;
        else
            low = fraction, at_low = slope, at_high /= side == last_side ? 2 : 1;
        last_side = side;
    }
    return high;
}

// Moves along `step`, all the way or as far as pays, and returns the fraction that it took.
static double take_step(Problem *problem, bool whole) {
    Solver *solver = problem->solver;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        Vec relative = vec_sub(read_vector(solver, problem->step, constraint->b),
                               read_vector(solver, problem->step, constraint->a));
        solver->residuals.items[i].surplus_step = vec_dot(relative, constraint->normal);
        solver->residuals.items[i].slip_step = vec_across(relative, constraint->normal);
    }
    double fraction = whole ? 1 : search_line(problem);
    for (size_t i = 0; i < problem->unknowns; i++)
        problem->change[i] += fraction * problem->step[i];
    for (size_t i = 0; i < solver->constraints.count; i++) {
        Residual *residual = &solver->residuals.items[i];
        residual->surplus += fraction * residual->surplus_step;
        residual->slip = vec_add_scaled(residual->slip, residual->slip_step, fraction);
    }
    return fraction;
}

static double largest_step(const Problem *problem) {
    double largest = 0;
    for (size_t i = 0; i < problem->unknowns; i++)
        largest = greater(largest, fabs(problem->step[i]));
    return largest;
}

static void minimise(Problem *problem) {
    double fraction = 0;
    for (int steps = 0; steps < MAX_NEWTON_STEPS; steps++) {
        bool changed = find_imbalance(problem);
        if (changed || !problem->factored)
            factor_hessian(problem);
        else if (fraction == 1)
            return;
        envelope_solve(&problem->solver->hessian, problem->step);
        bool negligible = largest_step(problem) <= 1e-13 * problem->speed_scale;
        fraction = take_step(problem, negligible);
        if (negligible)
            return;
    }
}

// Takes the penalties' impulses as the new guess, and returns the worst miss, as a speed.
static double adopt_impulses(Problem *problem) {
    double worst = 0;
    for (size_t i = 0; i < problem->solver->constraints.count; i++) {
        Constraint *constraint = &problem->solver->constraints.items[i];
        const Residual *residual = &problem->solver->residuals.items[i];
        Response response = respond(problem, i, 0);
        worst = greater(worst, response.push > 0 ? fabs(residual->surplus)
                                                 : constraint->impulse / problem->stiffness);
        if (response.grip_ratio == 1)
            worst = greater(worst, vec_largest(residual->slip));
        constraint->impulse = response.push;
        constraint->grip = response.grip;
    }
    return worst;
}

// Returns the most that the new limits change any grip.
static double limit_friction(Solver *solver) {
    double worst = 0;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        Residual *residual = &solver->residuals.items[i];
        double limit = constraint->friction * constraint->impulse,
               excess = vec_length(constraint->grip) - limit;
        worst = greater(worst, residual->regime & STICKING ? excess : fabs(excess));
        residual->friction_limit = limit;
    }
    return worst;
}

static void iterate(Problem *problem, double lightest, double heaviest) {
    double last_miss = INFINITY;
    problem->stiffness = FIRST_STIFFNESS * heaviest;
    limit_friction(problem->solver);
    for (int round = 1; round <= MAX_ROUNDS; round++) {
        minimise(problem);
        double miss = adopt_impulses(problem);
        bool friction_settled =
            round > FRICTION_ROUNDS ||
            limit_friction(problem->solver) <= FRICTION_CONVERGED * lightest * problem->speed_scale;
        if (friction_settled && miss <= CONVERGED * problem->speed_scale)
            return;
        if (friction_settled && miss > last_miss / 30) {
            // What no stiffness removes is rounding, or a conflict.
            if (problem->stiffness >= LAST_STIFFNESS * heaviest
                    ? miss > last_miss / 1.5
                    : miss <= 16 * CONVERGED * problem->speed_scale)
                return;
            problem->stiffness = lesser(100 * problem->stiffness, LAST_STIFFNESS * heaviest);
            problem->factored = false;
        }
        last_miss = friction_settled ? miss : INFINITY;
    }
}

static bool shape_hessian(Solver *solver) {
    size_t dimensions = (size_t)solver->dimensions;
    Indices *first_column = &solver->hessian.first_column;
    if (!ARRAY_RESIZE(&solver->edges, solver->constraints.count) ||
        !ARRAY_RESIZE(first_column, solver->particles.count * dimensions))
        return false;
    for (size_t i = 0; i < solver->constraints.count; i++)
        solver->edges.items[i] =
            (Couple){solver->constraints.items[i].a, solver->constraints.items[i].b};
    if (!envelope_order(solver->particles.count, &solver->edges, &solver->place, &solver->scratch))
        return false;
    for (size_t row = 0; row < first_column->count; row++)
        first_column->items[row] = (uint32_t)(row - row % dimensions);
    for (size_t i = 0; i < solver->edges.count; i++) {
        Couple edge = solver->edges.items[i];
        if (edge.a == NONE || edge.b == NONE)
            continue;
        size_t a = first_unknown(solver, edge.a), b = first_unknown(solver, edge.b);
        size_t low = a < b ? a : b, high = a < b ? b : a;
        for (size_t row = high; row < high + dimensions; row++)
            if (low < first_column->items[row])
                first_column->items[row] = (uint32_t)low;
    }
    return true;
}

// The penalty magnifies rounding, which a system that touches nothing fixed would show as a drift.
static void restore_momentum(const Problem *problem) {
    const Solver *solver = problem->solver;
    for (size_t i = 0; i < solver->constraints.count; i++)
        if (solver->constraints.items[i].a == NONE || solver->constraints.items[i].b == NONE)
            return;
    Vec gained = vec_zero();
    double mass = 0;
    for (uint32_t i = 0; i < solver->particles.count; i++) {
        gained = vec_add_scaled(gained, read_vector(solver, problem->change, i),
                                solver->particles.items[i].mass);
        mass += solver->particles.items[i].mass;
    }
    if (vec_largest(gained) <= 16 * CONVERGED * mass * problem->speed_scale)
        return;
    for (uint32_t i = 0; i < solver->particles.count; i++)
        add_vector(solver, problem->change, i, vec_divide(gained, -mass));
}

static void measure_residuals(Problem *problem) {
    Solver *solver = problem->solver;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        Vec relative = relative_velocity(solver->particles.items, constraint);
        solver->residuals.items[i] =
            (Residual){.surplus = constraint_surplus(solver->particles.items, constraint),
                       .slip = vec_across(relative, constraint->normal)};
        problem->speed_scale =
            greater(problem->speed_scale, greater(vec_largest(relative), constraint->target));
    }
}

Outcome impulse_solve(Solver *solver) {
    if (solver->constraints.count == 1) {
        impulse_solve_one(solver->particles.items, solver->constraints.items);
        return SOLVED;
    }
    size_t unknowns = solver->particles.count * (size_t)solver->dimensions;
    if (!shape_hessian(solver))
        return SOLVE_OUT_OF_MEMORY;
    if (solver->particles.count > 64 && envelope_work(&solver->hessian) > MOST_WORK)
        return SOLVE_TOO_LARGE;
    if (!envelope_allocate(&solver->hessian) || !ARRAY_RESIZE(&solver->numbers, 3 * unknowns) ||
        !ARRAY_RESIZE(&solver->residuals, solver->constraints.count))
        return SOLVE_OUT_OF_MEMORY;

    double *numbers = memset(solver->numbers.items, 0, 3 * unknowns * sizeof(double));
    Problem problem = {solver, unknowns, numbers, numbers + unknowns, numbers + 2 * unknowns,
                       0,      0,        false};
    double lightest = INFINITY, heaviest = 0;
    for (uint32_t i = 0; i < solver->particles.count; i++) {
        double mass = solver->particles.items[i].mass;
        add_vector(solver, problem.masses, i, vec(mass, mass, mass));
        lightest = lesser(lightest, mass);
        heaviest = greater(heaviest, mass);
    }
    measure_residuals(&problem);
    iterate(&problem, lightest, heaviest);
    restore_momentum(&problem);

    for (uint32_t i = 0; i < solver->particles.count; i++)
        solver->particles.items[i].velocity =
            vec_add(solver->particles.items[i].velocity, read_vector(solver, problem.change, i));
    for (size_t i = 0; i < solver->constraints.count; i++)
        if (!(solver->residuals.items[i].surplus >= -CONFLICTING * problem.speed_scale))
            return SOLVE_CONFLICT;
    return SOLVED;
}

void solver_free(Solver *solver) {
    ARRAY_FREE(&solver->particles);
    ARRAY_FREE(&solver->constraints);
    ARRAY_FREE(&solver->residuals);
    ARRAY_FREE(&solver->numbers);
    envelope_free(&solver->hessian);
    ARRAY_FREE(&solver->edges);
    ARRAY_FREE(&solver->place);
    ARRAY_FREE(&solver->scratch);
}
