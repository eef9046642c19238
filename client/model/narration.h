// What both views say about a game. No sentence ends in a newline.
#pragma once

#include "client/model/game_state.h"
#include "common/rules/phrases.h"

// "Round 2: Bob is X and starts, Ann is O. 3 in a row wins. You are O."
void narrate_round(Buffer *out, const GameState *game);

// "Bob resigned. Ann wins!"
void narrate_result(Buffer *out, const GameState *game);

// "Ann 2, Bob 1, draws 0", in the same order every round.
void narrate_score(Buffer *out, const GameState *game);

// "4x4, 3 in a row, clock 60+2, rated"
void narrate_terms(Buffer *out, const Settings *terms);
void narrate_terms_in(Buffer *out, const Message *message);

// "Ann is rated 1662 (+162)", and a second line for the other player; or nothing in a game that is
// not rated.
void narrate_ratings(Buffer *out, const GameState *game);

// "Class 7, a round robin on 3x3, 3 in a row, clock 60+1, not yet begun"
void narrate_tournament(Buffer *out, const Message *reply);
// "1:05", rounded up, so that 0:00 means that the time is gone.
void narrate_clock(Buffer *out, int64_t left_ms);
