// A board that is drawn over several lines.
#pragma once

#include "client/boards/found.h"

// A zeroed Grid has not begun.
typedef struct {
    size_t first_line;
    size_t rule_line; // of its first dividing line
    int width;        // from a heading or a ruled line; 0 if there was none
    bool has_labels;  // a heading numbers the columns, so each row may begin with its number
    bool is_ruled;    // it has had a dividing line, or bars between its cells
    bool is_framed;   // every row so far begins and ends with a bar
    int row_count;
    char rows[MAX_SIZE][MAX_SIZE + 3]; // with room for the two fields outside a frame
} Grid;

// Whether the line is a dividing line, like ---+---+--- or ---------.
bool grid_line_is_rule(const char *line);
// Whether the line labels the columns, like "- 0 1 2" or "a b c".
bool grid_line_is_heading(const char *line);
bool grid_line_is_row(const Grid *grid, const char *line);

// Adds a dividing line, a heading or a row, and passes the board to the sink once it is complete.
void grid_add(Grid *grid, size_t number, const char *line, Sink sink);
// Call this when the grid's lines have ended. An unfinished grid is reported as an error.
void grid_end(Grid *grid, Sink sink);
