// The protocol's groups of fields: position, score and snapshot.
#pragma once

#include "common/wire/fields.h"
#include "server/core/game/chat.h"

void encode_position(Buffer *out, const Game *game);
void encode_move(Buffer *out, const Game *game); // the latest one, and the position
void encode_score(Buffer *out, const Game *game);
void encode_terms(Buffer *out, const Game *game); // game, n, k, and any clock, rated and hold

// These write nothing where they do not apply.
void encode_player(Buffer *out, const char *key, PlayerId id);
void encode_ratings(Buffer *out, const Game *game);
void encode_offer(Buffer *out, const Game *game);

void encode_message(Buffer *out, const ChatMessage *message);
void encode_totals(Buffer *out, const char *wins, const char *losses, const char *draws,
                   Totals totals);
void encode_rating(Buffer *out, const char *key, double value);
void encode_round_terms(Buffer *out, const RoundRow *round); // vs, clock and rated
void encode_round_players(Buffer *out, const RoundRow *round);

// Writes the whole state of the viewer's game, as seen from their seat.
void encode_snapshot(Buffer *out, const Session *viewer);
