#include "server/core/tournament/schedule.h"

#include "common/engine/engine.h"
#include "common/util/random.h"
#include "server/core/game/games.h"
#include "server/core/game/rounds.h"
#include "server/core/game/seats.h"

enum { AWAIT_OPENING_MS = 2 };

static Entrant *entrant_in(Tournament *tournament, const Game *game, int seat) {
    return &tournament->state.entrants[game->pairing.slots[seat]];
}

static int seat_of(const Entrant *entrant) {
    return game_seat_of(entrant->game, entrant->player);
}

static bool is_playing(const Game *game) {
    return game && game_series(game)->phase == PHASE_PLAYING;
}

// The connection that a new round would seat, or NULL.
static Session *session_to_seat(const Entrant *entrant) {
    Session *seated = entrant->game ? game_session(entrant->game, seat_of(entrant)) : NULL;
    Session *session = entrant->session;
    if (seated) return seated;
    return session_is_present(session) && session_player(session) == entrant->player &&
                   !(session_is_seated(session) && is_playing(session_game(session)))
               ? session
               : NULL;
}

bool entrant_is_present(const Entrant *entrant) {
    return is_playing(entrant->game) ? game_session(entrant->game, seat_of(entrant)) != NULL
                                     : session_to_seat(entrant) != NULL;
}

static void store(Tournament *tournament, const Game *game, uint32_t unplayed) {
    const Series *series = game_series(game);
    const PairingRow row = {.tournament = tournament->code,
                            .game = game->code,
                            .slots = {game->pairing.slots[OWNER], game->pairing.slots[JOINER]},
                            .number = game->pairing.number,
                            .score = {series->wins[OWNER], series->wins[JOINER], series->draws},
                            .unplayed = unplayed,
                            .is_closed = game->state.is_closed};
    context_add_row(game_context(game), NULL, ROW_PAIRING, &row, sizeof row);
}

static void close_with(Tournament *tournament, Game *game, uint32_t unplayed) {
    tournament_wake(tournament);
    for (int seat = 0; seat < SEATS; seat++) {
        if (game_session(game, seat)) seat_detach(game_session(game, seat));
        if (entrant_in(tournament, game, seat)->game == game)
            entrant_in(tournament, game, seat)->game = NULL;
    }
    if (is_playing(game)) tournament_emit(tournament, TOURNAMENT_CLOSED, NULL, game);
    seat_vacate(game, OWNER, REASON_NONE);
    store(tournament, game, unplayed);
}

void pairing_close(Tournament *tournament, Game *game) {
    close_with(tournament, game, 0);
}

// The players are told of a round that was running, but are not seated for the rest: a program
// would answer each START with a move.
static void forfeit(Tournament *tournament, Game *game) {
    const Series *series = game_series(game);
    const int loser = entrant_forfeits(entrant_in(tournament, game, OWNER)) ? OWNER : JOINER;
    const Entrant *other = entrant_in(tournament, game, 1 - loser);
    const uint32_t rounds = (uint32_t)tournament->terms.rounds;
    if (entrant_forfeits(other)) {
        close_with(tournament, game,
                   rounds - series->wins[OWNER] - series->wins[JOINER] - series->draws);
        return;
    }
    if (is_playing(game))
        round_forfeit(game, loser,
                      entrant_in(tournament, game, loser)->has_withdrawn ? REASON_RESIGN
                                                                         : REASON_ABANDONED);
    for (int seat = 0; seat < SEATS; seat++)
        if (game_session(game, seat)) seat_detach(game_session(game, seat));
    while (series->round < rounds)
        round_forfeit_unplayed(game, loser);
    close_with(tournament, game, 0);
}

static bool has_forfeiter(Tournament *tournament, const Game *game) {
    return entrant_forfeits(entrant_in(tournament, game, OWNER)) ||
           entrant_forfeits(entrant_in(tournament, game, JOINER));
}

bool pairing_open(Tournament *tournament, int x_slot, int o_slot) {
    Games *games = tournaments_of(tournament)->games;
    Entrant *entrants = tournament_touch(tournament)->entrants;
    Player *players[SEATS] = {entrants[x_slot].player, entrants[o_slot].player};
    Settings settings = tournament->terms.settings;
    settings.opponent = VS_FRIEND;
    settings.first = FIRST_ME;
    for (int seat = 0; seat < SEATS; seat++) {
        if (players[seat] && players[seat]->state.account.is_forgotten) players[seat] = NULL;
        settings.is_rated = settings.is_rated && players[seat] && players[OWNER] != players[JOINER];
        if (settings.is_rated && !player_rating(players[seat], settings.rules)) return false;
    }
    SharedText *stand_in = shared_text_new(STAND_IN_NAME);
    Game *game = stand_in ? games_open(games, &settings, NULL, tournament->peer) : NULL;
    for (int seat = 0; game && seat < SEATS; seat++) {
        const TokenHash token = secrets_unknown_hash(&games->context->secrets);
        seat_assign(game, seat, players[seat] ? players[seat]->state.name : stand_in, players[seat],
                    &token);
    }
    shared_text_release(stand_in);
    if (!game) return false;
    game->pairing = (Pairing){tournament->code,
                              {(uint8_t)x_slot, (uint8_t)o_slot},
                              (uint16_t)(tournament->state.pairing_count + 1)};
    tournament_note_pairing(tournament, game->pairing.slots);
    peer_pay_for_pairing(tournament->peer, &tournament->terms,
                         strlen(game_name(game, OWNER)) + strlen(game_name(game, JOINER)));
    tournament_emit(tournament, TOURNAMENT_PAIRED, NULL, game);
    if (has_forfeiter(tournament, game)) {
        forfeit(tournament, game);
    } else {
        entrants[x_slot].game = entrants[o_slot].game = game;
        store(tournament, game, 0);
    }
    return true;
}

// Only the engine can tell whether an opening is lost, so a job makes each one. The job is not part
// of the tournament's state: after a rollback, another opening is simply made.
typedef struct {
    Job job;
    Question question;
    int count;
    Moves opening;
} OpeningJob;

static bool make_opening(Job *job, JobTools *tools) {
    OpeningJob *self = CONTAINER_OF(job, OpeningJob, job);
    self->opening = engine_make_opening(tools->engine, &self->question, self->count);
    return true;
}

static void start_opening_job(Tournament *tournament, uint64_t seed) {
    static const JobKind kind = {
        .size = sizeof(OpeningJob), .lane = LANE_MOVE, .run = make_opening};
    Context *context = tournament_context(tournament);
    const Settings *settings = &tournament->terms.settings;
    job_release(tournament->opening_job);
    tournament->opening_job =
        context_start_job(context, &kind, &tournament->record, tournament->peer);
    if (!tournament->opening_job) return;
    OpeningJob *self = CONTAINER_OF(tournament->opening_job, OpeningJob, job);
    self->question = (Question){.board.rules = settings->rules, .seed = seed};
    self->count = tournament->terms.opening_moves;
}

// Each opening is played twice, once from each side. Returns false if the next is not ready.
static bool set_opening(Tournament *tournament, Game *game) {
    const Settings *settings = &tournament->terms.settings;
    const uint32_t round = game_series(game)->round;
    if (tournament->terms.opening_moves == 0 || round % 2 == 1) return true;
    Job *job = tournament->opening_job;
    if (job && !job->is_finished) return false;
    const OpeningJob *made = job && !job->is_refused ? CONTAINER_OF(job, OpeningJob, job) : NULL;
    const uint64_t seed = settings->has_seed ? random_mix((uint64_t)settings->seed << 32 | round)
                                             : secrets_number(&game_context(game)->secrets);
    const bool is_ready = made && (!settings->has_seed || made->question.seed == seed);
    if (is_ready) series_set_opening(&game_change(game)->series, &made->opening);
    // With a seed, the same opening serves the next pairing too.
    if (!is_ready || !settings->has_seed) start_opening_job(tournament, seed);
    return is_ready;
}

// Whatever other game the connection is in is held for it, as after ADJOURN.
static void seat_entrants(Game *game, Session *const sessions[SEATS]) {
    for (int seat = 0; seat < SEATS; seat++) {
        if (game_session(game, seat)) continue;
        seat_drop(sessions[seat], true);
        seat_attach(game, seat, sessions[seat]);
    }
}

int64_t pairing_advance(Tournament *tournament, Game *game) {
    const int64_t now_ms = game_context(game)->clock.game_ms;
    const bool is_complete =
        !is_playing(game) && game_series(game)->round >= (uint32_t)tournament->terms.rounds;
    if (is_complete)
        pairing_close(tournament, game);
    else if (has_forfeiter(tournament, game))
        forfeit(tournament, game);
    if (game->state.is_closed || is_playing(game)) return NEVER;

    const int64_t start_ms =
        game->state.turn_started_ms + (int64_t)tournament->terms.pause_s * 1000;
    Session *sessions[SEATS];
    if (now_ms < start_ms) return start_ms;
    for (int seat = 0; seat < SEATS; seat++) {
        sessions[seat] = session_to_seat(entrant_in(tournament, game, seat));
        if (!sessions[seat]) return NEVER;
    }
    if (!set_opening(tournament, game)) return now_ms + AWAIT_OPENING_MS;
    seat_entrants(game, sessions);
    round_start(game);
    return NEVER;
}

static void score_round(Tournament *tournament, const Game *game) {
    const Series *series = game_series(game);
    for (int seat = 0; seat < SEATS; seat++) {
        Entrant *entrant = entrant_in(tournament, game, seat);
        const bool has_won = series->status == status_win_for(game_mark(game, seat));
        if (has_won) entrant->half_points += 2;
        if (series->status == STATUS_DRAW) entrant->half_points++;
        if (series->reason != REASON_TIME || has_won) entrant->stalled_ms = 0;
    }
    store(tournament, game, 0);
    tournament_emit(tournament, TOURNAMENT_RESULT, NULL, game);
}

// A program that hangs stays connected, and would make each opponent in turn wait out its clock. So
// the time that is spent on moves which never come counts towards an absence.
static void count_stall(Tournament *tournament, const Game *game, int seat) {
    entrant_in(tournament, game, seat)->stalled_ms +=
        game_context(game)->clock.game_ms - game->state.turn_started_ms;
}

void pairing_on_game_event(Tournaments *tournaments, const GameEvent *event) {
    if (event->kind == EVENT_MOVED) return;
    Tournament *tournament = tournaments_find(tournaments, event->game->pairing.tournament);
    if (!tournament) return;
    tournament_wake(tournament);
    if (event->kind == EVENT_TIMED_OUT) count_stall(tournament, event->game, event->seat);
    if (event->kind == EVENT_ENDED) score_round(tournament, event->game);
}
