// How a command reads the history. The database may be slow, so the read is a job on another
// thread, and the command replies when it is back. Meanwhile the session's later commands wait.
#pragma once

#include "server/core/protocol/call.h"

// Gives the command's reply. `request` is the copy that call_read_history made, with the results.
typedef void HistoryReply(Call *call, const void *request);

// The request is a struct of `size` bytes that begins with a Query. After the query it may hold
// whatever else `reply` needs. If the history cannot be read, the command is refused instead. A
// player who has changed meanwhile is read again.
void call_read_history(Call *call, const void *request, size_t size, HistoryReply *reply);

// Gives a reference to the player whom a query has found, from the cache if they are in it.
// Returns NULL if it has refused the command.
Player *call_take_player(Call *call, const PlayerQuery *found);
