#include "server/store/tables/table.h"

#include "common/wire/fields.h"

static int64_t load_number(const void *member, size_t size) {
    if (size == 1) return *(const uint8_t *)member;
    if (size == 4) return *(const uint32_t *)member;
    return *(const int64_t *)member;
}

static void store_number(void *member, size_t size, int64_t number) {
    if (size == 1)
        *(uint8_t *)member = (uint8_t)number;
    else if (size == 4)
        *(uint32_t *)member = (uint32_t)number;
    else
        *(int64_t *)member = number;
}

static int board_size_of(const Table *table, const char *row) {
    const Column *n = table->columns;
    while (strcmp(n->name, "n") != 0)
        n++;
    return (int)load_number(row + n->offset, n->size);
}

static void write_insert_sql(Buffer *text, const Table *table) {
    bool has_kept = false;
    for (const Column *column = table->columns; column->name; column++)
        has_kept |= column->is_kept;
    buffer_printf(text, "INSERT %sINTO %s (%s", has_kept ? "" : "OR REPLACE ", table->name,
                  table->id_of ? "id, " : "");
    for (const Column *column = table->columns; column->name; column++)
        buffer_printf(text, "%s%s", column->name, column[1].name ? ", " : ") VALUES (");
    if (table->id_of) buffer_add_text(text, "?, ");
    for (const Column *column = table->columns; column->name; column++)
        buffer_add_text(text, column[1].name ? "?, " : "?)");
    const char *before = " ON CONFLICT (id) DO UPDATE SET";
    for (const Column *column = table->columns + 1; has_kept && column->name; column++) {
        if (column->is_kept) continue;
        buffer_printf(text, "%s %s = excluded.%s", before, column->name, column->name);
        before = ",";
    }
}

static bool is_stored_as_null(const Column *column, const char *row) {
    const char *member = row + column->offset;
    if (column->null_rule == NULL_IF_ZERO)
        return column->type == COLUMN_TEXT || column->type == COLUMN_CODE
                   ? !*member
                   : !load_number(member, column->size);
    if (column->null_rule != NULL_IF_FLAG && column->null_rule != NULL_UNLESS_FLAG) return false;
    return *(const bool *)(row + column->flag_offset) == (column->null_rule == NULL_IF_FLAG);
}

// Moves are written out into `scratch`.
static SqlValue value_of(const Table *table, const Column *column, const char *row,
                         Buffer *scratch) {
    const void *member = row + column->offset;
    if (is_stored_as_null(column, row)) return (SqlValue){.type = SQLITE_NULL};
    switch (column->type) {
    case COLUMN_NUMBER:
        return INTEGER(load_number(member, column->size));
    case COLUMN_REAL:
        return REAL(*(const double *)member);
    case COLUMN_WORD:
        return TEXT(column->words[load_number(member, column->size)]);
    case COLUMN_BYTES:
        return BLOB(member, column->size);
    case COLUMN_MOVES:
        field_write_cells(scratch, ((const Moves *)member)->cells, ((const Moves *)member)->count,
                          board_size_of(table, row));
        return TEXT(buffer_text(scratch));
    default:
        return TEXT(member);
    }
}

void table_put(Sql *sql, const Table *table, const void *row) {
    LOCAL Buffer scratch = {0};
    SqlValue values[COUNT_OF(table->columns) + 1];
    SqlValue *value = values;
    if (table->id_of) *value++ = INTEGER(table->id_of(row));
    for (const Column *column = table->columns; column->name; column++)
        *value++ = value_of(table, column, row, &scratch);
    *value = (SqlValue){0};
    if (scratch.failed) sql_fail(sql, "out of memory");

    sqlite3_stmt *statement = sql_find_cached(sql, table, NULL);
    if (!statement) {
        LOCAL Buffer text = {0};
        write_insert_sql(&text, table);
        statement = sql_prepare_cached(sql, table, NULL, text.failed ? NULL : buffer_text(&text));
    }
    sql_next(sql, sql_bind(sql, statement, values));
}

sqlite3_stmt *table_select(Sql *sql, const Table *table, const char *clauses,
                           const SqlValue *values) {
    if (table->since > sql->version) return NULL;
    sqlite3_stmt *statement = sql_find_cached(sql, table, clauses);
    if (!statement) {
        LOCAL Buffer text = {0};
        buffer_add_text(&text, "SELECT rowid");
        for (const Column *column = table->columns; column->name; column++)
            buffer_printf(&text, ", %s", column->since > sql->version ? "NULL" : column->name);
        buffer_printf(&text, " FROM %s %s", table->name, clauses);
        statement =
            sql_prepare_cached(sql, table, clauses, text.failed ? NULL : buffer_text(&text));
    }
    return sql_bind(sql, statement, values);
}

static bool read_text(const Table *table, const Column *column, const char *text, char *row) {
    void *member = row + column->offset;
    if (column->type == COLUMN_MOVES)
        return field_read_cells(text, board_size_of(table, row), member);
    if (column->type == COLUMN_WORD) {
        const int index = word_find(column->words, text);
        store_number(member, column->size, index);
        return index != NO_WORD;
    }
    text_copy(member, column->size, text);
    text_make_safe(member);
    return column->type == COLUMN_TEXT ||
           (strlen(text) == CODE_CHARS &&
            strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == CODE_CHARS);
}

static bool read_column(const Table *table, const Column *column, sqlite3_stmt *rows, char *row) {
    const int index = 1 + (int)(column - table->columns);
    const int type = sqlite3_column_type(rows, index);
    void *member = row + column->offset;
    if (column->null_rule == NULL_IF_FLAG || column->null_rule == NULL_UNLESS_FLAG)
        *(bool *)(row + column->flag_offset) =
            (type == SQLITE_NULL) == (column->null_rule == NULL_IF_FLAG);
    if (type == SQLITE_NULL) return column->null_rule != NULL_NEVER;

    if (column->type == COLUMN_NUMBER) {
        const int64_t number = sqlite3_column_int64(rows, index);
        store_number(member, column->size, number);
        return type == SQLITE_INTEGER && number >= 0 && number <= column->most;
    }
    if (column->type == COLUMN_REAL) {
        *(double *)member = sqlite3_column_double(rows, index);
        return type == SQLITE_FLOAT;
    }
    if (column->type == COLUMN_BYTES) {
        const void *bytes = type == SQLITE_BLOB ? sqlite3_column_blob(rows, index) : NULL;
        if (!bytes || (size_t)sqlite3_column_bytes(rows, index) != column->size) return false;
        memcpy(member, bytes, column->size);
        return true;
    }
    const unsigned char *text = type == SQLITE_TEXT ? sqlite3_column_text(rows, index) : NULL;
    return text && read_text(table, column, (const char *)text, row);
}

bool table_read(const Sql *sql, const Table *table, sqlite3_stmt *rows, void *row, Problem *fault) {
    const long long id = sqlite3_column_int64(rows, 0);
    memset(row, 0, table->row_size);
    for (const Column *column = table->columns; column->name; column++)
        if (!read_column(table, column, rows, row))
            return FAIL(fault, "row %lld of %s has a bad value for %s", id, table->name,
                        column->name);
    if (table->take_id) table->take_id(row, id);
    return ((!table->id_of || sql->version < table->id_since || table->id_of(row) == id) &&
            (!table->is_valid || table->is_valid(row))) ||
           FAIL(fault, "row %lld of %s has values that do not fit together", id, table->name);
}

bool table_next(Sql *sql, const Table *table, sqlite3_stmt *rows, void *row) {
    Problem fault;
    if (!sql_next(sql, rows)) return false;
    if (table_read(sql, table, rows, row, &fault)) return true;
    sqlite3_reset(rows);
    sql_fail_as_damaged(sql, "%s", fault.text);
    return false;
}

bool table_find(Sql *sql, const Table *table, int64_t id, void *row) {
    sqlite3_stmt *rows = table_select(sql, table, "WHERE rowid = ?", VALUES(INTEGER(id)));
    const bool is_found = table_next(sql, table, rows, row);
    sqlite3_reset(rows);
    return is_found;
}
