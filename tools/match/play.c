// Decides who meets whom, and plays the rounds, --jobs at a time.

#include "common/engine/engine.h"
#include "common/util/random.h"
#include "tools/match/match.h"

// One round that is being played, in two seats.
typedef struct {
    Seat *seats; // X and O
    size_t pairing;
    Round round;
    bool is_playing;
    bool is_asked; // for the move that is due
} LiveRound;

typedef struct {
    Match *match;
    Engine *engine;                       // makes the openings
    Moves openings[MAX_MATCH_ROUNDS / 2]; // for each two rounds of every pairing; made when needed
    size_t pairing_count;
} Play;

// The parity of their places decides who is X first, so each player starts half of their pairings.
bool play_pair_up(Match *match, Problem *problem) {
    const bool is_gauntlet = match->players[match->count - 1].is_reference;
    Buffer *rows = &match->tournament.head.rows;
    for (size_t a = 0; a < match->count; a++) {
        for (size_t b = a + 1; b < match->count; b++) {
            if (is_gauntlet && match->players[a].is_reference == match->players[b].is_reference)
                continue;
            // In a gauntlet, every player gets the same rounds.
            const bool a_starts = is_gauntlet || (a + b) % 2 == 1;
            const PairingRow row = {
                .slots = {(uint8_t)(a_starts ? a : b), (uint8_t)(a_starts ? b : a)},
                .number = rows->length / sizeof row + 1,
                .is_closed = true};
            buffer_add(rows, &row, sizeof row);
        }
    }
    return !rows->failed || FAIL(problem, "out of memory");
}

static uint32_t rounds_played(const PairingRow *pairing) {
    return totals_count(pairing->score) + pairing->unplayed;
}

static bool is_same_play(const Moves *a, const Moves *b) {
    return a->count == b->count && memcmp(a->cells, b->cells, a->count) == 0;
}

static void score_round(Match *match, size_t index, const Round *round) {
    PairingRow *pairing = match_pairing(match, index);
    Progress *progress = &match->progress[index];
    const bool ends_pair = round->number % 2 == 0; // and so the pairing's first player is O
    const bool has_first_won = round->series.status == (ends_pair ? STATUS_O_WIN : STATUS_X_WIN);
    const bool is_decided =
        round->series.status == STATUS_X_WIN || round->series.status == STATUS_O_WIN;
    const int half_points = !is_decided ? 1 : has_first_won ? 2 : 0;
    ++*(round->series.status == STATUS_NEW ? &pairing->unplayed
        : !is_decided                      ? &pairing->score.draws
        : has_first_won                    ? &pairing->score.wins
                                           : &pairing->score.losses);
    for (int seat = 0; seat < SEATS; seat++)
        round->players[seat]->faults[round->faults[seat]]++;
    if (ends_pair) progress->pairs.counts[progress->half_points + half_points]++;
    if (ends_pair && match->options.has_sprt)
        match->sprt_result = strength_test(&progress->pairs, match->options.sprt_elo);
    progress->half_points = half_points;
    progress->has_varied |=
        round->series.moves.count == 0 ||
        (round->number > 2 && !is_same_play(&round->series.moves, &progress->latest[ends_pair]));
    progress->latest[ends_pair] = round->series.moves;
    progress->is_running = false;
    match->round_count++;
    record_round(match, index, round);
    log_round(round);
}

static Round next_round_of(Match *match, size_t index) {
    const PairingRow *pairing = match_pairing(match, index);
    const uint32_t played = rounds_played(pairing);
    return (Round){.players = {&match->players[pairing->slots[played % 2]],
                               &match->players[pairing->slots[1 - played % 2]]},
                   .number = played + 1,
                   .board = board_empty(match->options.settings.rules)};
}

static bool has_round_left(const Match *match, size_t index) {
    return rounds_played(match_pairing(match, index)) < (uint32_t)match->options.rounds &&
           !match->sprt_result;
}

// Whoever has failed the trial loses without playing, even against another who has.
static void forfeit_rounds(Match *match, size_t index) {
    while (has_round_left(match, index) && match_goes_on(match)) {
        Round round = next_round_of(match, index);
        const Fault x = round.faults[0] = round.players[0]->lasting_fault;
        const Fault o = round.faults[1] = round.players[1]->lasting_fault;
        if (!x && !o) return;
        round.series.status = !x ? STATUS_X_WIN : !o ? STATUS_O_WIN : STATUS_NEW;
        round.series.reason = REASON_RESIGN;
        score_round(match, index, &round);
    }
}

// A program may keep files of its own, so it plays one round at a time.
static bool is_free(const Player *player) {
    return player->is_computer || !player->running;
}

// The pairing that is furthest behind goes first, so that the results so far are even.
static bool choose_pairing(const Play *play, size_t *chosen) {
    const Match *match = play->match;
    uint32_t fewest = UINT32_MAX;
    for (size_t i = 0; i < play->pairing_count; i++) {
        const PairingRow *pairing = match_pairing(match, i);
        if (rounds_played(pairing) >= fewest || !has_round_left(match, i) ||
            match->progress[i].is_running || !is_free(&match->players[pairing->slots[0]]) ||
            !is_free(&match->players[pairing->slots[1]]))
            continue;
        fewest = rounds_played(pairing);
        *chosen = i;
    }
    return fewest != UINT32_MAX;
}

static const Moves *opening_of(Play *play, uint32_t number) {
    const Options *options = &play->match->options;
    const uint32_t first = (number - 1) / 2 * 2; // of the two rounds, counted from 0
    const Question question = {.board.rules = options->settings.rules,
                               .seed = random_mix((uint64_t)options->settings.seed << 32 | first)};
    Moves *opening = &play->openings[first / 2];
    if (opening->count < options->opening_moves)
        *opening = engine_make_opening(play->engine, &question, options->opening_moves);
    return opening;
}

static bool start_round(Play *play, LiveRound *live) {
    if (!choose_pairing(play, &live->pairing)) return false;
    play->match->progress[live->pairing].is_running = true;
    live->round = next_round_of(play->match, live->pairing);
    series_set_opening(&live->round.series, opening_of(play, live->round.number));
    series_begin(&live->round.series, &live->round.board, 0);
    for (int seat = 0; seat < SEATS; seat++)
        seat_take(&live->seats[seat], live->round.players[seat], NULL);
    live->is_playing = true;
    live->is_asked = false;
    return true;
}

static void lose_by_fault(LiveRound *live, int seat) {
    Program *program = &live->seats[seat].program;
    Problem occasion;
    problem_describe(&occasion, "In round %u against %s", live->round.number,
                     live->round.players[1 - seat]->name);
    live->round.faults[seat] = program->fault;
    log_fault(live->round.players[seat], program->fault, occasion.text, program->why.text,
              buffer_text(&program->told));
    series_end_round(&live->round.series, seat == 0 ? STATUS_O_WIN : STATUS_X_WIN, REASON_RESIGN);
}

// Plays on while answers are ready. The program that waits can fail too, by passing a limit.
static void advance(Match *match, LiveRound *live) {
    Series *series = &live->round.series;
    while (series->phase == PHASE_PLAYING) {
        const int mover = series->moves.count % 2;
        int cell = NO_CELL;
        if (seat_poll(&live->seats[1 - mover], &cell) == PROGRAM_FAILED) {
            lose_by_fault(live, 1 - mover);
            break;
        }
        // With the round in the seed, the computer does not play the same round over and over.
        if (!live->is_asked)
            seat_ask(&live->seats[mover], &(Turn){.board = &live->round.board,
                                                  .moves = series->moves,
                                                  .move_ms = match->options.move_ms,
                                                  .seed = (uint64_t)live->round.number << 32 |
                                                          match->options.settings.seed});
        const ProgramState state = seat_poll(&live->seats[mover], &cell);
        live->is_asked = state != PROGRAM_MOVED;
        if (state == PROGRAM_MOVED)
            series_play(series, &live->round.board, cell);
        else if (state == PROGRAM_FAILED)
            lose_by_fault(live, mover);
        else
            return;
    }
    live->is_playing = false;
    score_round(match, live->pairing, &live->round);
}

static bool clear_round(Match *match, LiveRound *live) {
    if (live->is_playing) advance(match, live);
    if (live->is_playing) return false;
    const bool is_x_gone = seat_release(&live->seats[0]);
    return seat_release(&live->seats[1]) && is_x_gone;
}

// Returns false once there is nothing to wait for.
static bool tend_rounds(Play *play, LiveRound *all_live, size_t count) {
    bool is_busy = true;
    for (bool has_started = true; has_started && match_goes_on(play->match);) {
        has_started = is_busy = false;
        for (size_t i = 0; i < count; i++)
            is_busy |= !clear_round(play->match, &all_live[i]);
        for (size_t i = 0; i < count; i++)
            if (!all_live[i].seats[0].player && !all_live[i].seats[1].player)
                has_started |= start_round(play, &all_live[i]);
    }
    return is_busy && match_goes_on(play->match);
}

void play_run(Match *match) {
    static Play play;
    static LiveRound all_live[MAX_PLAYERS];
    const size_t count = match->seat_count / SEATS;
    play.match = match;
    play.pairing_count = query_pairing_count(&match->tournament);
    if (match->options.opening_moves && !(play.engine = engine_new(ENGINE_SMALL_BYTES)))
        problem_describe(&match->failure, "out of memory");
    for (size_t i = 0; i < count; i++)
        all_live[i].seats = &match->seats[SEATS * i];
    for (size_t i = 0; i < play.pairing_count; i++)
        forfeit_rounds(match, i);
    while (tend_rounds(&play, all_live, count)) {
        report_progress(match, "Rounds", match->round_count,
                        play.pairing_count * (size_t)match->options.rounds);
        event_base_loop(match->base, EVLOOP_ONCE);
    }
}
