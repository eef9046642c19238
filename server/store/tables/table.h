// Reading and writing a table's rows as structs.
//
// A Table describes each column once: its name, the struct's member that holds it, and the values
// that it may have. The SQL is made from that description. Every reader goes through table_read,
// so the server, `check`, `export` and `salvage` cannot disagree on whether a row is valid.
// schema.c has the descriptions.
#pragma once

#include "common/util/buffer.h"
#include "server/store/sql.h"

typedef enum {
    COLUMN_NUMBER, // an integer or a bool, from 0 to `most`
    COLUMN_REAL,   // a double
    COLUMN_WORD,   // an enum, stored as one of `words`
    COLUMN_TEXT,   // a char array
    COLUMN_CODE,   // a Code
    COLUMN_BYTES,  // a blob of exactly the member's size
    COLUMN_MOVES,  // Moves, stored as "r,c r,c". The board's size is the earlier column `n`
} ColumnType;

// Which values are stored as NULL.
typedef enum {
    NULL_NEVER,
    NULL_IF_ZERO,     // the member is 0 or empty
    NULL_IF_FLAG,     // the bool at `flag_offset` is true
    NULL_UNLESS_FLAG, // that bool is false
    NULL_IN_OLD_ROWS, // never written, but read as 0, since the row may be older than the column
} NullRule;

typedef struct {
    const char *name;
    size_t offset;
    size_t size;
    ColumnType type;
    int64_t most;
    const char *const *words;
    NullRule null_rule;
    size_t flag_offset;
    int since;    // the format version that added it to an existing table
    bool is_kept; // table_put sets it only in a new row, because other statements update it
} Column;

typedef struct {
    const char *name;
    int since; // the format version that added it
    size_t row_size;
    Column columns[24]; // up to the first that has no name
    // These are optional. The first two are for a table whose `id` is made from other members.
    int64_t (*id_of)(const void *row);
    void (*take_id)(void *row, int64_t id);
    int id_since;                      // older formats made the id in another way
    bool (*is_valid)(const void *row); // whether the members agree with each other
} Table;

// Adds the row, or replaces the one with its id.
void table_put(Sql *sql, const Table *table, const void *row);

// `clauses` is a literal that follows "SELECT ... FROM table". Column 0 of the result is the row's
// id. In an older format, a missing column is NULL and a missing table has no rows.
sqlite3_stmt *table_select(Sql *sql, const Table *table, const char *clauses,
                           const SqlValue *values);

// Reads the current row of a table_select. If it is not valid, `fault` names the row and says why.
bool table_read(const Sql *sql, const Table *table, sqlite3_stmt *rows, void *row, Problem *fault);

// These two fail the connection at a row that is not valid.
bool table_next(Sql *sql, const Table *table, sqlite3_stmt *rows, void *row);
bool table_find(Sql *sql, const Table *table, int64_t id, void *row);
