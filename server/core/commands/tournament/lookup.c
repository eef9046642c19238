#include "server/core/commands/tournament/lookup.h"

#include "server/core/commands/commands.h"
#include "server/core/protocol/tournament_events.h"

bool tournament_job_read(Job *job, JobTools *tools) {
    TournamentJob *self = tournament_job_of(job);
    self->is_read = tools->history->read_tournament(tools->history, &self->query);
    return true;
}

void tournament_job_free(Job *job) {
    buffer_free(&tournament_job_of(job)->query.pairings);
}

// Someone who is in a tournament is not guessing its code, whatever their neighbours are doing.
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
    if (!call_needs_code_guess(call)) return false;
    if (is_code) return true;
    call_note_wrong_code(call);
    return REFUSE(call, ERROR_NO_SUCH_TOURNAMENT,
                  "A tournament's code is six letters and digits, like K7QM3X.");
}

bool call_needs_found_tournament(Call *call, const TournamentJob *job) {
    if (!call_needs_history(call, job->is_read)) return false;
    if (job->query.is_found) return true;
    call_note_wrong_code(call);
    return REFUSE(call, ERROR_NO_SUCH_TOURNAMENT, "There is no tournament %s. Check the code.",
                  job->query.code.text);
}

static bool has_entrant(const TournamentQuery *query, const Player *player) {
    for (int slot = 0; player && slot < MAX_ENTRANTS; slot++)
        if (query->entrants[slot].player == player->id) return true;
    return false;
}

// A program whose connection dropped just before the end must still hear of it.
static void finish_lookup(Call *call, Job *job) {
    const TournamentJob *self = tournament_job_of(job);
    call->command = self->command;
    if (!call_needs_found_tournament(call, self)) return;
    if (self->command != &command_follow &&
        (self->command != &command_enter ||
         !has_entrant(&self->query, session_player(call->session)))) {
        call_refuse(call, ERROR_NOT_ALLOWED, "That tournament is over.");
        return;
    }
    encode_tournament(call_reply(call), &self->query.row);
    call_send(call);
    tournament_events_finished(call->session, self->query.code);
}

Tournament *call_needs_live_tournament(Call *call) {
    static const CommandJobKind kind = {
        .kind = {sizeof(TournamentJob), LANE_HISTORY, tournament_job_read, tournament_job_free},
        .finish = finish_lookup,
    };
    Code code;
    if (!call_needs_tournament_code(call, &code)) return NULL;
    Tournament *tournament = tournaments_find(call->tournaments, code);
    Job *job = tournament ? NULL : call_start_job(call, &kind);
    if (job) {
        tournament_job_of(job)->query.code = code;
        tournament_job_of(job)->command = call->command;
    }
    return tournament;
}
