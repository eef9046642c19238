// SOLVE: hands a position to the engine, and replies when the search comes back.
#include <stdlib.h>

#include "common/wire/fields.h"
#include "server/core/commands/commands.h"
#include "server/core/commands/positions.h"

typedef struct {
    Job job;
    Question question;
    Answer answer;
} SolveJob;

static SolveJob *solve_of(Job *job) {
    return CONTAINER_OF(job, SolveJob, job);
}

static bool search(Job *job, JobTools *tools) {
    SolveJob *solve = solve_of(job);
    solve->answer = tools->solve(tools, &solve->question);
    return solve->answer.value != VALUE_UNKNOWN;
}

static void finish_solve(Call *call, Job *job) {
    if (job->is_refused) {
        call_refuse(call, ERROR_BUSY, "Too many searches are waiting. Try again in a few seconds.");
        return;
    }
    const SolveJob *solve = solve_of(job);
    Buffer *reply = call_reply(call);
    field_word(reply, "value", value_words[solve->answer.value]);
    field_cell(reply, "best", solve->answer.best, solve->question.n);
    call_send(call);
}

static const CommandJobKind solve_job = {
    .kind = {.size = sizeof(SolveJob), .lane = LANE_SOLVE, .run = search},
    .command = &command_solve,
    .finish = finish_solve,
};

static bool is_in_rated_round(const Call *call) {
    const Player *player = session_player(call->session);
    for (const Game *game = NULL;
         player && (game = games_next_of_player(call->games, player, game));)
        if (game->settings.is_rated && game_series(game)->phase == PHASE_PLAYING) return true;
    return false;
}

static bool needs_fair_play(Call *call) {
    if (is_in_rated_round(call))
        return REFUSE(call, ERROR_IN_GAME, "No help while you are in a rated round.");
    const Game *game = session_game(call->session);
    if (!session_is_seated(call->session) || !game_is_between_people(game) ||
        game_series(game)->phase != PHASE_PLAYING)
        return true;
    return REFUSE(call, ERROR_IN_GAME,
                  "No help during a round against a person. Ask once it is over.");
}

static void run_solve(Call *call) {
    Position position;
    if (!needs_fair_play(call) || !call_needs_position(call, &position)) return;
    if (position.judged.reachability != REACHABLE) {
        call_refuse(call, ERROR_IMPOSSIBLE_BOARD, "No game reaches that board, because %s.",
                    reachability_explained(position.judged.reachability));
    } else {
        Job *job = call_start_job(call, &solve_job);
        if (job) solve_of(job)->question = question_about(position.board);
    }
    free(position.typed);
}

const Command command_solve = {
    .verb = "SOLVE",
    .usage = "[marks] [k=K]",
    .summary = "who wins with best play, and by which move",
    .details = "The value is UNKNOWN if two seconds do not prove it.",
    .run = run_solve,
};
