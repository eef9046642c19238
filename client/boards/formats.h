// How an answer about a board is printed: for a person, or as one line for a script.
#pragma once

#include "common/rules/position_status.h"
#include "common/rules/search.h"

typedef enum { FORMAT_REPORT, FORMAT_LINE, FORMAT_JSON } Format;

typedef struct {
    const Board *board;
    PositionStatus judged;
    const Analysis *analysis; // NULL for --state
    bool has_cells;
} Verdict;

// For FORMAT_LINE and FORMAT_JSON.
void format_verdict(const Verdict *verdict, Format format);
void format_error(const char *code, const char *sentence, Format format);

void format_status_report(const Verdict *verdict, int margin);
// With coordinates, and the best move marked. For a terminal.
void format_marked_board(const Verdict *verdict, int margin);
// What follows either drawing.
void format_answer(const Verdict *verdict, int seconds, bool is_terminal);
