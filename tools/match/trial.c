// A program that never answers would make each opponent wait in every round. So each is first tried
// on an empty board.
#include "tools/match/match.h"

enum { MOST_TRIES = 3 };

static bool needs_try(const Player *player) {
    return !player->computer && !player->has_passed_trial && !player->lasting_fault;
}

static void take_outcome(Player *player) {
    const ProgramState state = program_poll(&player->program);
    // A wrong answer keeps nobody waiting, so it costs only the rounds in which it is given.
    if (state == PROGRAM_MOVED ||
        (state == PROGRAM_FAILED && player->program.fault == FAULT_ILLEGAL)) {
        player->has_passed_trial = true;
    } else if (state == PROGRAM_FAILED) {
        log_fault(player, "On an empty board, before the match");
        if (++player->tries == MOST_TRIES) player->lasting_fault = player->program.fault;
    }
    if (state == PROGRAM_FAILED || state == PROGRAM_MOVED) program_dismiss(&player->program);
}

void trial_run(Match *match) {
    Player *const end = match->players + match->count;
    for (Player *player = match->players; player < end; player++)
        if (player->lasting_fault) log_fault(player, "Before the match");
    while (match_goes_on(match)) {
        int running = 0;
        size_t left = 0;
        for (Player *player = match->players; player < end; player++) {
            take_outcome(player);
            if (player->program.state != PROGRAM_STOPPED) running++;
        }
        bool has_failed_at_once = false;
        for (Player *player = match->players; player < end; player++) {
            if (needs_try(player)) left++;
            if (!needs_try(player) || player->program.state != PROGRAM_STOPPED ||
                running == match->options.jobs)
                continue;
            program_ask(&player->program,
                        &(Turn){.board = player->board, .move_ms = match->options.move_ms});
            has_failed_at_once |= player->program.state == PROGRAM_FAILED;
            running++;
        }
        if (running == 0) return;
        report_progress(match, "Trying the programs", match->count - left, match->count);
        event_base_loop(match->base, has_failed_at_once ? EVLOOP_NONBLOCK : EVLOOP_ONCE);
    }
}
