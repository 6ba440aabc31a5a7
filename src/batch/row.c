#include "batch/row.h"

void row_add(Row *row, Cell cell) {
    text_add_char(row, (char)cell.kind);
    text_add_bytes(row, cell.text, strlen(cell.text) + 1);
}

void row_add_text(Row *row, const char *text) {
    row_add(row, (Cell){CELL_TEXT, text});
}

void row_add_number(Row *row, double value) {
    NumberText number = number_text(value);
    row_add(row, (Cell){CELL_JSON, number.text});
}

void row_add_count(Row *row, uint64_t count) {
    char digits[NUMBER_ROOM];
    *number_write_integer(digits, count) = '\0';
    row_add(row, (Cell){CELL_JSON, digits});
}

void row_add_empty(Row *row, size_t cells) {
    for (size_t i = 0; i < cells; i++)
        row_add(row, EMPTY_CELL);
}

Cell row_next(const Row *row, size_t *offset) {
    Cell cell = {(CellKind)row->bytes[*offset], row->bytes + *offset + 1};
    *offset += strlen(cell.text) + 2;
    return cell;
}
