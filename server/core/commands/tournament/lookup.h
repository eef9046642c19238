// Finding the tournament that a command names: in memory, or by a job in the store.
#pragma once

#include "server/core/commands/history_job.h"

bool call_needs_tournament_code(Call *call, Code *code);

// Reads a tournament with up to `most` of its pairings, those numbered below `before` (0 for the
// latest). `reply` gets the TournamentQuery, and should call call_needs_found_tournament first.
void call_read_tournament(Call *call, Code code, uint64_t before, size_t most, HistoryReply *reply);
bool call_needs_found_tournament(Call *call, const TournamentQuery *query);

// The unfinished tournament whose code is the argument. NULL if the command has been refused, or
// will be answered by a job that looks for a finished one.
Tournament *call_needs_live_tournament(Call *call);
