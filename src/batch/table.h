// Writes the table a row at a time. In both JSON formats a row is an object on a line of its own.
#ifndef BATCH_TABLE_H
#define BATCH_TABLE_H

#include "base/output.h"
#include "batch/row.h"
#include "log/format.h"

// Set the first two fields and fill `header`; the rest start zeroed.
typedef struct {
    Output *output;
    LogFormat format;
    Row header;
    bool has_rows;
    Text line;
} Table;

bool table_begin(Table *table, Error *error);

// The row has a cell for each in the header.
bool table_add(Table *table, const Row *row, Error *error);

bool table_end(Table *table, Error *error);
void table_free(Table *table);

#endif
