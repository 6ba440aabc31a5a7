#include "batch/table.h"

static void add_csv_line(Text *line, const Row *row) {
    for (size_t at = 0; at < row->length;) {
        text_add_csv(line, row_next(row, &at).text);
        text_add_char(line, at < row->length ? ',' : '\n');
    }
}

static void add_object(Text *line, const Row *header, const Row *row) {
    for (size_t at = 0, name_at = 0; at < row->length;) {
        text_add_char(line, at == 0 ? '{' : ',');
        text_add_json(line, row_next(header, &name_at).text);
        text_add_char(line, ':');
        Cell cell = row_next(row, &at);
        if (cell.kind == CELL_TEXT)
            text_add_json(line, cell.text);
        else
            text_add(line, cell.kind == CELL_JSON ? cell.text : "null");
    }
    text_add_char(line, '}');
}

bool table_begin(Table *table, Error *error) {
    if (table->header.failed)
        return OUT_OF_MEMORY(error);
    if (table->format == LOG_CSV)
        add_csv_line(&table->line, &table->header);
    else if (table->format == LOG_JSON)
        text_add_char(&table->line, '[');
    return output_drain(table->output, &table->line, error);
}

bool table_add(Table *table, const Row *row, Error *error) {
    if (row->failed)
        return OUT_OF_MEMORY(error);
    if (table->format == LOG_JSON)
        text_add(&table->line, table->has_rows ? ",\n" : "\n");
    if (table->format == LOG_CSV)
        add_csv_line(&table->line, row);
    else
        add_object(&table->line, &table->header, row);
    if (table->format == LOG_JSONL)
        text_add_char(&table->line, '\n');
    table->has_rows = true;
    return output_drain(table->output, &table->line, error);
}

bool table_end(Table *table, Error *error) {
    if (table->format == LOG_JSON)
        text_add(&table->line, "\n]\n");
    return output_drain(table->output, &table->line, error);
}

void table_free(Table *table) {
    text_free(&table->header);
    text_free(&table->line);
}
