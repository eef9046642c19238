// What a roster's column holds, going by its heading.
#pragma once

#include <stdbool.h>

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
