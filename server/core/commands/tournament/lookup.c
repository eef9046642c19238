#include "server/core/commands/commands.h"

// Organisers and entrants skip the guess limit, which others at their address may have used up.
static bool is_own_tournament(const Call *call, Code code) {
    const Player *player = session_player(call->session);
    Tournament *tournament = player ? tournaments_find(call->tournaments, code) : NULL;
    return tournament && (tournament->state.organiser == player->id ||
                          tournament_entrant(tournament, player->id));
}

bool call_needs_tournament_code(Call *call, Code *code) {
    if (!*call->arguments)
        return REFUSE(call, ERROR_BAD_ARGUMENT, "Give the tournament's code, as in %s K7QM3X.",
                      call->command->verb);
    const bool is_code = code_read(call->arguments, code);
    if (is_code && is_own_tournament(call, *code)) return true;
    if (!call_needs_code_guesses_left(call)) return false;
    if (is_code) return true;
    call_note_wrong_code(call);
    return REFUSE(call, ERROR_NO_SUCH_TOURNAMENT,
                  "A tournament's code is six letters and digits, like K7QM3X.");
}

void call_read_tournament(Call *call, Code code, uint64_t before, size_t most,
                          HistoryReply *reply) {
    const TournamentQuery query = {
        .head = {.kind = QUERY_TOURNAMENT, .most = most}, .code = code, .before = before};
    call_read_history(call, &query, sizeof query, reply);
}

bool call_needs_found_tournament(Call *call, const TournamentQuery *query) {
    if (query->is_found) return true;
    call_note_wrong_code(call);
    return REFUSE(call, ERROR_NO_SUCH_TOURNAMENT, "There is no tournament %s. Check the code.",
                  query->code.text);
}

static bool has_entrant(const TournamentQuery *query, const Player *player) {
    for (int slot = 0; player && slot < MAX_ENTRANTS; slot++)
        if (query->entrants[slot].player == player->id) return true;
    return false;
}

// A program whose connection dropped just before the end must still hear of it.
static void finish_lookup(Call *call, const void *request) {
    const TournamentQuery *query = request;
    if (!call_needs_found_tournament(call, query)) return;
    const bool is_returning_entrant =
        call->command == &command_enter && has_entrant(query, session_player(call->session));
    if (call->command != &command_follow && !is_returning_entrant) {
        call_refuse(call, ERROR_NOT_ALLOWED, "That tournament is over.");
        return;
    }
    encode_tournament(call_reply(call), &query->row);
    call_send(call);
    tournament_events_finished(call->session, query->code);
}

Tournament *call_needs_live_tournament(Call *call) {
    Code code;
    if (!call_needs_tournament_code(call, &code)) return NULL;
    Tournament *tournament = tournaments_find(call->tournaments, code);
    if (!tournament) call_read_tournament(call, code, 0, 0, finish_lookup);
    return tournament;
}
