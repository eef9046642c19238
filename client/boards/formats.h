// How an answer about a board is printed: for a person, or as one line for a script.
#pragma once

#include "common/rules/review.h"

typedef enum { FORMAT_REPORT, FORMAT_LINE, FORMAT_JSON } Format;

typedef struct {
    const Board *board;
    PositionStatus judged;
    const Analysis *analysis; // NULL for --state
    bool has_cells;
} ReportItem;

// For FORMAT_LINE and FORMAT_JSON.
void format_item(const ReportItem *item, Format format);
void format_error(const char *code, const char *sentence, Format format);

void format_status_report(const ReportItem *item, int margin);
// Draws the board for a terminal, with coordinates and with the best move marked.
void format_marked_board(const ReportItem *item, int margin);
// Prints the value and the best move, which follow either drawing of the board.
void format_answer(const ReportItem *item, int seconds, bool is_terminal);

void format_review(const Review *review, Format format);
