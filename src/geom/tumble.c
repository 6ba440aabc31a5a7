// A free body's spin is its angular momentum over its middle moment, which is constant in the
// world, plus a remainder. The two turns commute. With two equal moments the remainder is constant
// in the body; with three different ones it is summed as a Taylor series.
#include "geom/tumbler.h"

// Moments, or spins about an axis, that differ by a smaller share differ by rounding.
#define ROUNDING 0x1p-50

// In radians. The series converges for at least three times as far.
#define LONGEST_PIECE 0.4

// Beyond this many pieces in one call, the time is not a frame's and the spin is taken as steady.
#define MOST_PIECES 0x1p24

// Undoes the drift in the length of a product of unit quaternions.
static Quat trimmed(Quat q) {
    double factor = 1.5 - 0.5 * quat_dot(q, q);
    return (Quat){q.w * factor, q.x * factor, q.y * factor, q.z * factor};
}

static Quat principal_frame(const Tumble *tumble) {
    return quat_compose(tumble->turn, tumble->axes);
}

static int middle_axis(Vec m) {
    if ((m.x <= m.y) == (m.y <= m.z))
        return 1;
    return (m.y <= m.x) == (m.x <= m.z) ? 0 : 2;
}

// Along each principal axis, the spin gains this times the product of its other two parts.
static Vec couplings(Vec moments) {
    Vec coupling;
    for (int i = 0; i < 3; i++) {
        double difference = moments.at[(i + 1) % 3] - moments.at[(i + 2) % 3];
        coupling.at[i] = moments.at[i] > 0 ? difference / moments.at[i] : 0;
    }
    return coupling;
}

static Vec times(Vec a, Vec b) {
    return vec(a.x * b.x, a.y * b.y, a.z * b.z);
}

static Vec other_two(Vec a, Vec b) {
    return vec(a.y * b.z, a.z * b.x, a.x * b.y);
}

Tumble tumble_unsteady(Quat turn, Vec spin, Quat axes, Vec moments) {
    double middle = moments.at[middle_axis(moments)];
    for (int i = 0; i < 3; i++)
        if (fabs(moments.at[i] - middle) <= ROUNDING * middle)
            moments.at[i] = middle;
    return (Tumble){turn, spin, moments, axes};
}

Tumble tumble_free(Quat turn, Vec spin, Quat axes, Vec moments) {
    Tumble tumble = tumble_unsteady(turn, spin, axes, moments);
    double middle = moments.at[middle_axis(moments)];
    Vec own = quat_unrotate(principal_frame(&tumble), spin);
    double change = vec_largest(times(couplings(tumble.moments), other_two(own, own)));
    return middle > 0 && change > ROUNDING * vec_dot(own, own) ? tumble : tumble_steady(turn, spin);
}

Vec tumble_acceleration(const Tumble *tumble) {
    if (tumble_is_steady(tumble))
        return vec_zero();
    Quat frame = principal_frame(tumble);
    Vec own = quat_unrotate(frame, tumble->spin);
    return quat_rotate(frame, times(couplings(tumble->moments), other_two(own, own)));
}

// The most that the spin will ever be along each principal axis. The squares of its parts change
// in proportion to the couplings, and the middle one against the other two.
static Vec amplitudes(Vec own, Vec coupling, int middle) {
    if (coupling.at[middle] == 0)
        return vec_abs(own);
    Vec squares = times(own, own), most = squares;
    double rise = INFINITY;
    for (int i = 0; i < 3; i++) {
        double ratio = fabs(coupling.at[i] / coupling.at[middle]);
        if (i != middle && ratio > 0) {
            most.at[i] += ratio * squares.at[middle];
            rise = lesser(rise, squares.at[i] / ratio);
        }
    }
    most.at[middle] += rise < INFINITY ? rise : 0;
    return vec(sqrt(most.x), sqrt(most.y), sqrt(most.z));
}

TumbleLimits tumble_limits(const Tumble *tumble) {
    if (tumble_is_steady(tumble))
        return (TumbleLimits){vec_length(tumble->spin), 0, 0};
    int middle = middle_axis(tumble->moments);
    Vec own = quat_unrotate(principal_frame(tumble), tumble->spin);
    Vec coupling = vec_abs(couplings(tumble->moments));
    Vec most = amplitudes(own, coupling, middle), first = times(coupling, other_two(most, most));
    Vec second = times(coupling, vec_add(other_two(first, most), other_two(most, first)));
    // The spin is fastest as it passes square to the middle axis.
    Vec passing = most;
    passing.at[middle] = 0;
    double speed = greater(vec_length(passing), vec_length(own)) * (1 + 0x1p-40);
    return (TumbleLimits){speed, vec_length(first), vec_length(second) + speed * vec_length(first)};
}

double tumble_sway(const Tumble *tumble, double time) {
    double square = vec_dot(tumble->spin, tumble->spin);
    if (tumble_is_steady(tumble))
        return square;
    // The spin gains at most 0.58 of the coupling times its square, so here its square is not
    // doubled.
    double coupling = vec_largest(couplings(tumble->moments)), span = coupling * time;
    return square * span * span < 0.25 ? 2 * square * (1 + 0.58 * coupling) : INFINITY;
}

static void set_up(Tumbler *tumbler) {
    const Tumble *start = tumbler->start;
    int middle = middle_axis(start->moments);
    Quat frame = principal_frame(start);
    Vec own = quat_unrotate(frame, start->spin);
    Vec ratios = vec_divide(start->moments, start->moments.at[middle]);
    Vec share = vec_sub(vec(1, 1, 1), ratios);
    tumbler->is_set_up = true;
    tumbler->frame = frame;
    tumbler->own = own;
    tumbler->precession = quat_rotate(frame, times(ratios, own));
    tumbler->share = share;
    tumbler->duration = 0;
    if ((share.x == 0) + (share.y == 0) + (share.z == 0) > 1)
        return;
    Vec coupling = tumbler->coupling = couplings(start->moments);
    double fastest = vec_length(amplitudes(own, coupling, middle));
    tumbler->duration =
        LONGEST_PIECE / (fastest * greater(vec_largest(coupling), vec_largest(share)));
}

double tumble_pieces(const Tumble *tumble, double time) {
    if (tumble_is_steady(tumble))
        return 0;
    Tumbler tumbler;
    tumbler_begin(&tumbler, tumble);
    set_up(&tumbler);
    return tumbler.duration > 0 ? fabs(time) / tumbler.duration : 0;
}

static void begin_piece(Tumbler *tumbler, int piece, Vec spin, Quat turn_before) {
    tumbler->piece = piece;
    tumbler->turn_before = turn_before;
    tumbler->terms[0] =
        (TumbleTerm){spin, vec_scale(times(tumbler->share, spin), 0.5), quat_identity(), 1};
    tumbler->term_count = 1;
}

static void add_term(Tumbler *tumbler) {
    TumbleTerm *terms = tumbler->terms;
    int count = tumbler->term_count++;
    Vec products = vec_zero(), vector = vec_zero();
    double scalar = 0, over = 1.0 / count;
    for (const TumbleTerm *low = terms, *high = terms + count; low < terms + count; low++) {
        high--;
        Vec axis = quat_vector(low->turn);
        products = vec_add(products, other_two(low->spin, high->spin));
        vector =
            vec_add(vector, vec_add_scaled(vec_cross(axis, high->half), high->half, low->turn.w));
        scalar -= vec_dot(axis, high->half);
    }
    Vec spin = vec_scale(times(tumbler->coupling, products), over);
    vector = vec_scale(vector, over);
    scalar *= over;
    terms[count] = (TumbleTerm){spin,
                                vec_scale(times(tumbler->share, spin), 0.5),
                                {scalar, vector.x, vector.y, vector.z},
                                vec_largest(spin) / vec_largest(terms->spin) + vec_largest(vector) +
                                    fabs(scalar)};
}

// The remainder's turn since the start, and the spin, at a share of the piece in hand.
static Quat sum_series(Tumbler *tumbler, double share, Vec *spin) {
    const TumbleTerm *terms = tumbler->terms;
    int count = 1;
    for (double power = 1, last = 1, latest = 1;
         count < MAX_TUMBLE_TERMS && last + latest > 0x1p-54; count++) {
        if (count == tumbler->term_count)
            add_term(tumbler);
        power *= share;
        last = latest;
        latest = terms[count].size * power;
    }
    Vec sum = vec_zero(), vector = vec_zero();
    double scalar = 0;
    while (count-- > 0) {
        sum = vec_add_scaled(terms[count].spin, sum, share);
        vector = vec_add_scaled(quat_vector(terms[count].turn), vector, share);
        scalar = terms[count].turn.w + scalar * share;
    }
    *spin = sum;
    return quat_compose(tumbler->turn_before, (Quat){scalar, vector.x, vector.y, vector.z});
}

// The turn that the remainder, `share` of the spin along each axis, makes in a time; and `own`, the
// spin along those axes at its end. The pieces lie where they do whatever the time.
static Quat remainder_turn(Tumbler *tumbler, double time, Vec *own) {
    if (tumbler->duration == 0) {
        Quat turn = quat_from_rotation(vec_scale(times(tumbler->share, tumbler->own), time));
        *own = quat_unrotate(turn, tumbler->own);
        return turn;
    }
    int direction = time < 0 ? -1 : 1;
    double duration = direction * tumbler->duration, pieces = lesser(time / duration, MOST_PIECES);
    int piece = (int)pieces;
    if (direction != tumbler->direction || piece < tumbler->piece)
        begin_piece(tumbler, 0, vec_scale(tumbler->own, duration), quat_identity());
    tumbler->direction = direction;
    Vec spin;
    while (tumbler->piece < piece) {
        Quat turn = sum_series(tumbler, 1, &spin);
        begin_piece(tumbler, tumbler->piece + 1, spin, trimmed(turn));
    }
    Quat turn = sum_series(tumbler, pieces - piece, &spin);
    *own = vec_divide(spin, duration);
    return turn;
}

void tumbler_seek(Tumbler *tumbler, double time, Tumble *later) {
    const Tumble *start = tumbler->start;
    if (tumble_is_about_z(start)) {
        later->spin = start->spin;
        later->turn = turned_about_z(start->turn, start->spin.z * time);
        return;
    }
    Vec rotation = vec_scale(start->spin, time);
    later->turn = start->turn;
    later->spin = start->spin;
    if (vec_is_zero(rotation))
        return;
    if (tumble_is_steady(start) || !(vec_largest(rotation) < MOST_PIECES * LONGEST_PIECE / 4)) {
        later->turn = trimmed(quat_compose(quat_from_rotation(rotation), start->turn));
        return;
    }
    if (!tumbler->is_set_up)
        set_up(tumbler);
    Vec own, precession = tumbler->precession;
    Quat frame = quat_compose(tumbler->frame, remainder_turn(tumbler, time, &own));
    frame = trimmed(quat_compose(quat_from_rotation(vec_scale(precession, time)), frame));
    later->turn = trimmed(quat_compose(frame, quat_inverse(start->axes)));
    later->spin = vec_add(precession, quat_rotate(frame, times(tumbler->share, own)));
}

Tumble tumble_after(const Tumble *tumble, double time) {
    Tumbler tumbler;
    Tumble later = *tumble;
    tumbler_begin(&tumbler, tumble);
    tumbler_seek(&tumbler, time, &later);
    return later;
}
