// The results of reading boards, and the sink (a callback) that receives them.
#pragma once

#include "common/rules/board.h"

typedef struct {
    size_t line;  // where the board begins, from 1; 0 for a board on the command line
    Board *board; // with k = n; NULL if it could not be read, or there is only a note
    const char *error;
    const char *note; // points out another way to read the same text
} Found;

typedef struct {
    void (*take)(void *context, const Found *found);
    void *context;
} Sink;

// Parses a board string, and passes the sink either the board and the note, or the error.
void sink_marks(Sink sink, size_t line, const char *marks, const char *note);
void sink_error(Sink sink, size_t line, const char *format, ...) PRINTF_LIKE(3);

// The board's size, or 0 if the text is no board string, or no board has so many cells.
int board_size_of(const char *text);
int board_size_of_count(size_t cells);

// json_boards.c: boards in JSON: an array of rows or of cells, an object with a "board", or an
// array of any of those. A blank may also be a space, "" or null.

// Returns the number of brackets that the line opens, minus the number that it closes.
int json_depth_change(const char *line);
void json_boards_read(const char *text, size_t line, Sink sink);

// grid.c: a board that is drawn over several lines.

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
