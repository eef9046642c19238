// Commands that list tournaments, and a tournament's standings and pairings.
#include "server/core/commands/commands.h"
#include "server/core/rows/standings.h"

enum { PAIRINGS_PAGE = 1000, MAX_LISTED_TOURNAMENTS = 100 };

static void encode_quarters(Buffer *out, const char *key, uint64_t quarters) {
    static const char *const fractions[] = {"", ".25", ".5", ".75"};
    field_number(out, key, quarters / 4);
    buffer_add_text(out, fractions[quarters % 4]);
}

static void encode_entrant_number(Buffer *out, const char *key, int slot) {
    field_number(out, key, (uint64_t)slot + 1);
}

static void encode_entrant(Buffer *out, const char *name_key, const char *id_key,
                           const EntrantRow *entrant) {
    field_text(out, name_key, entrant->name.text);
    if (!entrant->is_forgotten) encode_player(out, id_key, entrant->player);
}

static void encode_whereabouts(const Context *context, Buffer *out, Tournament *live,
                               const EntrantRow *row) {
    const Entrant *entrant = live ? tournament_entrant(live, row->player) : NULL;
    if (row->has_withdrawn)
        field_word(out, "state", "withdrawn");
    else if (entrant)
        field_word(out, "state",
                   entrant->is_absent             ? "absent"
                   : !entrant_is_present(entrant) ? "away"
                   : entrant->game                ? "playing"
                                                  : "waiting");
    if (entrant && !row->has_withdrawn && !entrant->is_absent &&
        entrant->absent_since_ms != NEVER) {
        const int64_t away_s = (context->clock.game_ms - entrant->absent_since_ms) / 1000;
        field_number(out, "grace", (uint64_t)larger(context->config.grace_s - away_s, 0));
    }
    if (entrant && entrant->game) field_word(out, "game", entrant->game->code.text);
}

static Buffer *start_reply(const Call *call, const TournamentRow *row, size_t count) {
    Buffer *reply = call_reply(call);
    encode_tournament(reply, row);
    field_number(reply, "count", count);
    if (row->phase == TOURNAMENT_RUNNING && row->terms.format == TOURNAMENT_ARENA)
        field_number(reply, "seconds_left",
                     (uint64_t)larger(row->since + (int64_t)row->terms.minutes * 60 -
                                          call->context->clock.now.unix_s,
                                      0));
    return reply;
}

static void finish_standings(Call *call, const void *request) {
    const StandingsQuery *standings = request;
    const TournamentQuery *query = &standings->tournament;
    if (!call_needs_found_tournament(call, query)) return;
    Tournament *live = tournaments_find(call->tournaments, query->code);
    const Place *places = standings->places;
    const size_t count = standings->count;
    for (const Place *place = places; place < places + count; place++) {
        Buffer *row = call_row(call, "* STANDING");
        field_number(row, "rank", place->rank);
        if (place->entrant->is_forgotten) field_word(row, "player", "none");
        encode_entrant(row, "name", "player", place->entrant);
        encode_quarters(row, "points", 2 * (uint64_t)half_points_of(place->totals));
        field_number(row, "wins", place->totals.wins);
        field_number(row, "draws", place->totals.draws);
        field_number(row, "losses", place->totals.losses);
        encode_quarters(row, "tiebreak", place->tiebreak_quarters);
        encode_entrant_number(row, "entrant", place->entrant->slot);
        encode_whereabouts(call->context, row, live, place->entrant);
        call_send(call);
    }
    field_number(start_reply(call, &query->row, count), "pairings", standings->pairing_count);
    call_send(call);
}

static void run_standings(Call *call) {
    StandingsQuery query = {.tournament.head.kind = QUERY_STANDINGS};
    if (call_needs_tournament_code(call, &query.tournament.code))
        call_read_history(call, &query, sizeof query, finish_standings);
}

const Command command_standings = {
    .verb = "STANDINGS",
    .usage = "code",
    .summary = "a tournament's table",
    .run = run_standings,
};

static void send_live_pairing(Call *call, const Game *game) {
    const Series *series = game_series(game);
    Buffer *row = call_row(call, "* PAIRING");
    field_word(row, "game", game->code.text);
    field_number(row, "number", game->pairing.number);
    field_word(row, "phase", phase_words[series->phase]);
    field_number(row, "round", series->round);
    encode_score(row, game);
    encode_entrant_number(row, "x_entrant", game->pairing.slots[series->x_seat]);
    encode_entrant_number(row, "o_entrant", game->pairing.slots[1 - series->x_seat]);
    encode_position(row, game);
    if (series->moves.count > 0)
        field_cell(row, "at", series->moves.cells[series->moves.count - 1],
                   game_board(game)->rules.n);
    call_send(call);
}

// X and O are as in the pairing's last round. The marks swap after every round.
static void send_stored_pairing(Call *call, const TournamentQuery *query,
                                const PairingRow *pairing) {
    const uint32_t rounds = pairing->score.wins + pairing->score.losses + pairing->score.draws;
    const int x = rounds > 0 && rounds % 2 == 0 ? JOINER : OWNER;
    const Totals score = x == JOINER ? totals_reversed(pairing->score) : pairing->score;
    Buffer *row = call_row(call, "* PAIRING");
    field_word(row, "game", pairing->game.text);
    field_number(row, "number", pairing->number);
    field_word(row, "phase", pairing->is_closed ? "closed" : "over");
    field_number(row, "round", rounds);
    encode_entrant(row, "x_name", "x_player", &query->entrants[pairing->slots[x]]);
    encode_entrant(row, "o_name", "o_player", &query->entrants[pairing->slots[1 - x]]);
    encode_totals(row, "x_wins", "o_wins", "draws", score);
    encode_entrant_number(row, "x_entrant", pairing->slots[x]);
    encode_entrant_number(row, "o_entrant", pairing->slots[1 - x]);
    call_send(call);
}

static void finish_pairings(Call *call, const void *request) {
    const TournamentQuery *query = request;
    const size_t count = query_pairing_count(query);
    if (!call_needs_found_tournament(call, query)) return;
    for (size_t i = count; i-- > 0;) {
        const Game *game =
            registry_find_code(&call->games->registry, query_pairing(query, i)->game);
        if (game && code_key(game->pairing.tournament) == code_key(query->code))
            send_live_pairing(call, game);
        else
            send_stored_pairing(call, query, query_pairing(query, i));
    }
    Buffer *reply = start_reply(call, &query->row, count);
    if (count == PAIRINGS_PAGE && query_pairing(query, count - 1)->number > 1)
        field_number(reply, "earlier", query_pairing(query, count - 1)->number);
    call_send(call);
}

// This reads only memory, so that a page of all the running games can ask after every move.
static void list_running_pairings(Call *call, const Tournament *tournament) {
    size_t count = 0;
    BITS_FOREACH (slot, tournament->state.entered) {
        const Game *game = tournament->state.entrants[slot].game;
        if (!game || game->pairing.slots[OWNER] != slot) continue;
        send_live_pairing(call, game);
        count++;
    }
    const TournamentRow row = tournament_row(tournament);
    start_reply(call, &row, count);
    call_send(call);
}

static void run_pairings(Call *call) {
    bool is_for_running = false;
    uint64_t before = 0;
    Option options[] = {PAGE_OPTION(&before), OPTION("running", YES_OR_NO, &is_for_running), {0}};
    Code code;
    if (!call_needs_options(call, call_cut_options(call), options, "running=yes") ||
        !call_needs_tournament_code(call, &code))
        return;
    const Tournament *live = is_for_running ? tournaments_find(call->tournaments, code) : NULL;
    if (live)
        list_running_pairings(call, live);
    else
        call_read_tournament(call, code, before, is_for_running ? 0 : PAIRINGS_PAGE,
                             finish_pairings);
}

const Command command_pairings = {
    .verb = "PAIRINGS",
    .usage = "code",
    .summary = "its games so far, for WATCH and REPLAY",
    .details = "It gives the latest 1000. If the reply has earlier=N, add that for those before.\n"
               "With running=yes it gives only those that go on.",
    .run = run_pairings,
};

static void finish_list(Call *call, const void *request) {
    const Query *query = request;
    const TournamentRow *rows = (const void *)query->rows.data;
    const size_t count = query->rows.length / sizeof *rows;
    for (size_t i = 0; i < count; i++) {
        encode_tournament(call_row(call, "* TOURNAMENT"), &rows[i]);
        call_send(call);
    }
    call_send_count(call, count);
}

static void run_tournaments(Call *call) {
    const TournamentsQuery query = {
        .head = {.kind = QUERY_TOURNAMENTS, .most = MAX_LISTED_TOURNAMENTS},
        .asker = player_id(session_player(call->session))};
    call_read_history(call, &query, sizeof query, finish_list);
}

const Command command_tournaments = {
    .verb = "TOURNAMENTS",
    .summary = "list the public tournaments, and your own",
    .run = run_tournaments,
};
