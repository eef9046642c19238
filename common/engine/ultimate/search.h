// Two searches of Ultimate. One looks so many moves ahead and asks the network. The other plays
// every line to its end, and is the only way to prove a draw.
#pragma once

#include "common/engine/ultimate/network.h"
#include "common/engine/ultimate/player.h"

// A win in so many plies scores WIN_SCORE less that number. Only a proven win scores above
// LEAST_WIN_SCORE, as the search guesses in no other way than by the network's smaller scores.
enum { MOST_PLIES = NINE * NINE, WIN_SCORE = 10000, LEAST_WIN_SCORE = WIN_SCORE - 2 * MOST_PLIES };

typedef struct {
    uint64_t check;
    int16_t score;
    int16_t guess; // the network's
    uint8_t depth;
    uint8_t bound;
    Move move;
} UltimateEntry;

typedef struct {
    UltimatePosition position;
    Sums sums;
    Move move; // that is being tried
    Move killer;
} Frame;

struct UltimateSearch {
    Network network;
    NodeCounter *counter;
    size_t table_mask;
    uint64_t salt; // changing it empties the table
    bool is_stopped;
    Move best; // at the root
    int16_t history[2][MOVE_CODES];
    Frame frames[MOST_PLIES + 1];
    UltimateEntry table[];
};

typedef struct {
    int depth;
    int score; // for the side to move
    Move move;
} SearchResult;

// The round must not be over. Both return false if the node counter stops them. This one searches
// one ply deeper than `found` has reached, and may improve its move even then.
bool ultimate_deepen(UltimateSearch *search, const UltimatePosition *position, SearchResult *found);
// The score is 1, 0 or -1. What it has settled is not searched again in the next call.
bool ultimate_search_to_end(UltimateSearch *search, const UltimatePosition *position,
                            SearchResult *found);
