// Which of a roster's columns hold the names and the ids, and where its people begin.
#pragma once

#include "tools/admin/sheet.h"

enum { MAX_NAME_COLUMNS = 4, NO_COLUMN = -1 };

// The values of --name-column and --id-column, or NULL.
typedef struct {
    const char *names;
    const char *id;
    const char *encoding; // of the file, as iconv names it
} ColumnChoice;

typedef struct {
    int names[MAX_NAME_COLUMNS]; // in the order in which they are joined
    int name_count;
    int id;
    Problem used;   // says which columns those are
    Problem advice; // lists the columns, and shows the flag that names them outright
} Layout;

// Leaves the sheet just before its first person.
bool layout_find(Sheet *sheet, ColumnChoice choice, Layout *layout, Problem *problem);

// headings.c: what a roster's column holds, going by its heading.
typedef enum {
    COLUMN_FIRST_NAME,
    COLUMN_NAME,
    COLUMN_LAST_NAME,
    COLUMN_SECOND_LAST_NAME,
    COLUMN_NICKNAME,
    COLUMN_ID,
    COLUMN_OTHER,
} Column;

typedef struct {
    Column column;
    bool may_be_data; // it could also be somebody's name, or a title, as "Last" or "Student" could
} Heading;

Heading heading_read(const char *text);

// Headings are compared by their letters and digits, without case or accents.
bool headings_are_equal(const char *a, const char *b);
