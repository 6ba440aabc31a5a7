#include "log/spool.h"

#include <stdlib.h>

enum {
    FULL_BYTES = 1 << 16,
    PIECE_ITEMS = 256,
    ROUND_PIECES = 32,
    LEAST_SHARED_ITEMS = 8 * PIECE_ITEMS // fewer would not repay waking a thread
};

// A long list is spelt in rounds. While one set of pieces is filled, the last round's is written.
typedef struct {
    const List *list;
    size_t first; // item of this round
    Text *filling, *filled;
    Output *output;
    bool bracket_due, written;
    Error *error;
} Rounds;

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static void add_piece(Text *text, const List *list, size_t first) {
    for (size_t i = first, end = least(first + PIECE_ITEMS, list->count); i < end; i++)
        list->add(text, list->context, i);
}

// Turns the first item's comma into the array's bracket.
static void open_bracket(Text *text, size_t start, bool *due) {
    if (*due && text->length > start) {
        text->bytes[start] = '[';
        *due = false;
    }
}

static void write_filled(Rounds *rounds) {
    for (size_t i = 0; i < ROUND_PIECES && rounds->written; i++) {
        Text *text = &rounds->filled[i];
        open_bracket(text, 0, &rounds->bracket_due);
        rounds->written = output_drain(rounds->output, text, rounds->error);
    }
}

static void do_task(void *context, size_t task) {
    Rounds *rounds = context;
    if (task == 0) {
        write_filled(rounds);
        return;
    }
    // A copy, since neighbouring pieces share a cache line.
    Text text = rounds->filling[task - 1];
    add_piece(&text, rounds->list, rounds->first + (task - 1) * PIECE_ITEMS);
    rounds->filling[task - 1] = text;
}

static bool add_shared(Spool *spool, const List *list, bool *bracket_due, Error *error) {
    if (!spool->pieces && !(spool->pieces = calloc(2, sizeof(Text[ROUND_PIECES]))))
        return OUT_OF_MEMORY(error);
    Rounds rounds = {
        .list = list,
        .filling = spool->pieces,
        .filled = spool->pieces + ROUND_PIECES,
        .output = spool->output,
        .bracket_due = *bracket_due,
        .written = spool_drain(spool, error),
        .error = error,
    };
    while (rounds.first < list->count && rounds.written) {
        size_t pieces = least(ROUND_PIECES, (list->count - rounds.first - 1) / PIECE_ITEMS + 1);
        bool alone = spool->cpus_busy && atomic_load(spool->cpus_busy);
        pool_run(alone ? NULL : spool->pool, 1 + pieces, do_task, &rounds);
        rounds.first += pieces * PIECE_ITEMS;
        Text *emptied = rounds.filled;
        rounds.filled = rounds.filling;
        rounds.filling = emptied;
    }
    write_filled(&rounds);
    *bracket_due = rounds.bracket_due;
    return rounds.written;
}

static bool add_alone(Spool *spool, const List *list, bool *bracket_due, Error *error) {
    for (size_t first = 0; first < list->count; first += PIECE_ITEMS) {
        size_t start = spool->text.length;
        add_piece(&spool->text, list, first);
        open_bracket(&spool->text, start, bracket_due);
        if (!spool_drain_if_full(spool, error))
            return false;
    }
    return true;
}

bool spool_add_list(Spool *spool, const List *list, Error *error) {
    bool shared = pool_size(spool->pool) > 1 && list->count >= LEAST_SHARED_ITEMS;
    bool bracket_due = list->bracketed;
    if (!(shared ? add_shared : add_alone)(spool, list, &bracket_due, error))
        return false;
    if (list->bracketed)
        text_add(&spool->text, bracket_due ? "[]" : "]");
    return true;
}

bool spool_drain_if_full(Spool *spool, Error *error) {
    return (spool->text.length < FULL_BYTES && !spool->text.failed) || spool_drain(spool, error);
}

bool spool_drain(Spool *spool, Error *error) {
    return output_drain(spool->output, &spool->text, error);
}

void spool_free(Spool *spool) {
    for (int i = 0; spool->pieces && i < 2 * ROUND_PIECES; i++)
        text_free(&spool->pieces[i]);
    free(spool->pieces);
    text_free(&spool->text);
}
