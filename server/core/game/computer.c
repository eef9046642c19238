#include "server/core/game/computer.h"

#include "server/core/base/jobs.h"
#include "server/core/game/rounds.h"
#include "server/core/protocol/events.h"

enum { RETHINK_AFTER_MS = 100, MOVES_TO_PLAN_FOR = 20 };

// With no job, as when memory or threads have run out, it tries again in a moment.
static void replace_job(const Core *core, Game *game, Job *job) {
    job_release(game->job);
    game->job = job;
    game->think_after_ms = job ? 0 : core->clock.game_ms + RETHINK_AFTER_MS;
}

static void start_thinking(Core *core, Game *game) {
    Job *job = job_start(core, JOB_COMPUTER_MOVE);
    replace_job(core, game, job);
    if (!job) return;
    job->game = game;
    if (game_has_clock(game))
        job->most_ms = 1 + game_time_left_ms(game, GUEST, core->clock.game_ms) / MOVES_TO_PLAN_FOR;
    job->question = question_about(game->board);
    job->question.level = game_settings(game)->level;
    job->question.seed = secrets_number(&core->secrets);
    job->question.asked_for_draw = game_mark_asked_for_draw(game);
}

// The job stays with the game, so that a turn which is rolled back can use its answer again.
void computer_act(Core *core, Game *game) {
    if (!game_job_is_current(game)) {
        start_thinking(core, game);
        return;
    }
    if (game->job->is_refused) {
        replace_job(core, game, NULL);
        return;
    }
    const Answer *answer = &game->job->answer;
    if (answer->accepts_draw) {
        round_end(core, game, STATUS_DRAW, REASON_AGREED);
        announce_end(core, game);
        return;
    }
    if (game->state.record.offer == OFFER_DRAW) {
        world_change(core, game)->offer = OFFER_NONE;
        announce_declined(core, game, GUEST);
    }
    if (game_seat_to_move(game) != GUEST) return;
    round_play(core, game, answer->best);
    announce_move(core, game, NULL);
}
