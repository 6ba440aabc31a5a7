// A row of the table, in no particular format.
#ifndef BATCH_ROW_H
#define BATCH_ROW_H

#include "base/text.h"

typedef enum { CELL_EMPTY = '-', CELL_TEXT = 't', CELL_JSON = 'j' } CellKind;

typedef struct {
    CellKind kind;
    const char *text;
} Cell;

#define EMPTY_CELL ((Cell){CELL_EMPTY, ""})

// Each cell is its kind, its text and a zero byte, so that a row can be kept in a file as it is.
typedef Text Row;

void row_add(Row *row, Cell cell);
void row_add_text(Row *row, const char *text);
void row_add_number(Row *row, double value);
void row_add_count(Row *row, uint64_t count);
void row_add_empty(Row *row, size_t cells);

// The cell at `*offset`, which starts at 0 and is past the last cell when it reaches `row->length`.
Cell row_next(const Row *row, size_t *offset);

#endif
