#include "server/core/tournament/tournament.h"

#include "common/wire/fields.h"
#include "server/core/tournament/followers.h"

static Tournament *tournament_of(Record *record) {
    return CONTAINER_OF(record, Tournament, record);
}

static void retain(const void *held) {
    const TournamentState *state = held;
    BITS_FOREACH (slot, state->entered)
        player_retain(state->entrants[slot].player);
}

static void release(const void *held) {
    const TournamentState *state = held;
    BITS_FOREACH (slot, state->entered)
        player_release(state->entrants[slot].player);
}

static void reindex(Record *record) {
    const Tournament *tournament = tournament_of(record);
    const TournamentState *state = &tournament->state;
    record_set_timer(record, state->phase == TOURNAMENT_DONE ? NEVER : state->due_ms);
}

static void tournament_free(Tournament *tournament) {
    followers_free(tournament);
    hash_table_set(&tournaments_of(tournament)->by_code, &tournament->by_code, NO_KEY);
    LIST_REMOVE(tournament, among_all);
    job_release(tournament->opening_job);
    peer_release(tournament->peer);
    record_free(&tournament->record);
}

static void on_end(Record *record) {
    if (tournament_of(record)->state.phase == TOURNAMENT_DONE)
        tournament_free(tournament_of(record));
}

void tournaments_init(Tournaments *tournaments, Games *games,
                      void (*observer)(const TournamentEvent *event), void (*on_timer)(Record *)) {
    tournaments->games = games;
    tournaments->observer = observer;
    tournaments->kind = (RecordKind){.txn = &games->context->txn,
                                     .state_offset = offsetof(Tournament, state),
                                     .state_size = sizeof(TournamentState),
                                     .time_base = GAME_TIME,
                                     .retain = retain,
                                     .release = release,
                                     .reindex = reindex,
                                     .on_timer = on_timer,
                                     .on_end = on_end};
    hash_table_init(&tournaments->by_code, secrets_number(&games->context->secrets));
    followers_init(tournaments);
}

void tournaments_free(Tournaments *tournaments) {
    for (Tournament *each = LIST_FIRST(&tournaments->all), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, among_all);
        tournament_free(each);
    }
    hash_table_free(&tournaments->by_code, NULL);
    hash_table_free(&tournaments->followers_by_session, NULL);
}

Tournament *tournaments_find(const Tournaments *tournaments, Code code) {
    HashNode *node = hash_table_find(&tournaments->by_code, code_key(code));
    Tournament *found = node ? CONTAINER_OF(node, Tournament, by_code) : NULL;
    return found && found->state.phase != TOURNAMENT_DONE ? found : NULL;
}

Tournament *tournament_new(Tournaments *tournaments, Code code, const TournamentTerms *terms,
                           PlayerId organiser) {
    Tournament *tournament = record_new(&tournaments->kind, sizeof *tournament);
    if (!tournament) return NULL;
    tournament->state.phase = TOURNAMENT_DONE;
    tournament->code = code;
    tournament->terms = *terms;
    tournament->state.organiser = organiser;
    hash_table_set(&tournaments->by_code, &tournament->by_code, code_key(code));
    LIST_INSERT_HEAD(&tournaments->all, tournament, among_all);
    return tournament;
}

TournamentState *tournament_touch(Tournament *tournament) {
    record_touch(&tournament->record);
    return &tournament->state;
}

void tournament_note_change(const Tournament *tournament) {
    listeners_note(tournaments_of(tournament)->games->sessions, code_key(tournament->code));
}

TournamentState *tournament_wake(Tournament *tournament) {
    tournament_note_change(tournament);
    tournament_touch(tournament)->due_ms = tournament_context(tournament)->clock.game_ms;
    return &tournament->state;
}

TournamentRow tournament_row(const Tournament *tournament) {
    TournamentRow row = {.code = tournament->code,
                         .terms = tournament->terms,
                         .organiser = tournament->state.organiser,
                         .phase = tournament->state.phase,
                         .since = tournament->state.since,
                         .entrant_count = (size_t)bits_count(tournament->state.entered)};
    if (tournament->peer && !tournament->peer->address.is_exempt && row.phase != TOURNAMENT_DONE)
        text_copy(row.payer, sizeof row.payer, tournament->peer->address.text);
    return row;
}

void tournament_set_phase(Tournament *tournament, TournamentPhase phase) {
    Context *context = tournament_context(tournament);
    TournamentState *state = tournament_wake(tournament);
    listeners_note(tournaments_of(tournament)->games->sessions, TOPIC_LOBBY);
    state->phase = phase;
    state->since = context->clock.now.unix_s;
    const TournamentRow row = tournament_row(tournament);
    context_add_row(context, tournament->peer, ROW_TOURNAMENT, &row, sizeof row);
    Buffer *line = context_log(context, LOG_INFO, "tournament", NULL, tournament->peer);
    if (!line) return;
    field_word(line, "tournament", tournament->code.text);
    field_word(line, "phase", tournament_phase_words[phase]);
}

Entrant *tournament_entrant(Tournament *tournament, PlayerId id) {
    BITS_FOREACH (slot, tournament->state.entered)
        if (tournament->state.entrants[slot].id == id) return &tournament->state.entrants[slot];
    return NULL;
}

static Entrant *fill_slot(TournamentState *state, int slot, PlayerId id, Player *player) {
    bits_flip(&state->entered, slot);
    state->entrants[slot] =
        (Entrant){.id = id, .player = player, .absent_since_ms = NEVER, .last_opponent = -1};
    return &state->entrants[slot];
}

static void store_entrant(Tournament *tournament, int slot) {
    const Entrant *entrant = &tournament->state.entrants[slot];
    const EntrantRow row = {.tournament = tournament->code,
                            .slot = slot,
                            .player = bits_has(tournament->state.entered, slot) ? entrant->id : 0,
                            .has_withdrawn = entrant->has_withdrawn};
    listeners_note(tournaments_of(tournament)->games->sessions, TOPIC_LOBBY);
    context_add_row(tournament_context(tournament), NULL, ROW_ENTRANT, &row, sizeof row);
}

Entrant *tournament_add_entrant(Tournament *tournament, Player *player) {
    TournamentState *state = tournament_wake(tournament);
    const int slot = bits_first(bits_without((Bits){UINT64_MAX, UINT64_MAX}, state->entered));
    Entrant *entrant = fill_slot(state, slot, player->id, player_retain(player));
    store_entrant(tournament, slot);
    return entrant;
}

// Withdrawing before the tournament has begun frees the entrant's slot.
void tournament_set_withdrawn(Tournament *tournament, Entrant *entrant, bool has_withdrawn) {
    TournamentState *state = tournament_wake(tournament);
    const int slot = (int)(entrant - state->entrants);
    entrant->has_withdrawn = has_withdrawn;
    if (has_withdrawn && state->phase == TOURNAMENT_OPEN) {
        bits_flip(&state->entered, slot);
        player_release(entrant->player);
    }
    store_entrant(tournament, slot);
}

void tournament_note_pairing(Tournament *tournament, const uint8_t slots[SEATS]) {
    tournament->state.pairing_count++;
    for (int seat = 0; seat < SEATS; seat++) {
        Entrant *entrant = &tournament->state.entrants[slots[seat]];
        entrant->met = bits_or(entrant->met, bits_of(slots[1 - seat]));
        entrant->last_opponent = slots[1 - seat];
        entrant->starts = (int16_t)(entrant->starts + (seat == OWNER ? 1 : -1));
    }
}

void tournament_emit(const Tournament *tournament, TournamentEventKind kind, const Entrant *entrant,
                     const Game *game) {
    tournament_note_change(tournament);
    for (int seat = 0; game && seat < SEATS; seat++)
        if (game->state.seats[seat].player)
            listeners_note(games_of(game)->sessions,
                           topic_of_player(game->state.seats[seat].player->id));
    tournaments_of(tournament)->observer(&(TournamentEvent){kind, tournament, entrant, game});
}

// Returns false when out of memory.
static bool restore_entrants(Tournament *tournament, const TournamentQuery *stored,
                             const PlayerSource *source) {
    Players *players = tournaments_of(tournament)->games->players;
    for (const EntrantRow *row = stored->entrants; row < stored->entrants + MAX_ENTRANTS; row++) {
        Player *player = NULL;
        if (!row->player) continue;
        if (!players_restore(players, row->player, source, &player)) return false;
        fill_slot(&tournament->state, row->slot, row->player, player)->has_withdrawn =
            row->has_withdrawn || !player;
    }
    return true;
}

// Whether the address is exempt is decided afresh. False when out of memory.
static bool restore_payer(Tournament *tournament, const char *payer) {
    Context *context = tournament_context(tournament);
    const Networks *exempt = context->config.exempt;
    Ip ip;
    if (!ip_read(payer, strlen(payer), &ip)) return true;
    const PeerAddress address = peer_address_of(ip, exempt && networks_contain(exempt, ip));
    tournament->peer = peers_find_or_add(&context->peers, &address);
    return tournament->peer != NULL;
}

RestoreResult tournament_restore(Tournaments *tournaments, const TournamentQuery *stored,
                                 const PlayerSource *source) {
    const TournamentRow *row = &stored->row;
    Tournament *tournament = tournament_new(tournaments, row->code, &row->terms, row->organiser);
    if (!tournament || !restore_entrants(tournament, stored, source) ||
        !restore_payer(tournament, row->payer))
        return RESTORE_NO_MEMORY;
    TournamentState *state = &tournament->state;
    state->phase = row->phase;
    state->since = row->since;
    for (size_t i = query_pairing_count(stored); i-- > 0;) {
        const PairingRow *pairing = query_pairing(stored, i);
        tournament_note_pairing(tournament, pairing->slots);
        state->pairing_count = (uint32_t)pairing->number;
        state->entrants[pairing->slots[OWNER]].half_points += half_points_of(pairing->score);
        state->entrants[pairing->slots[JOINER]].half_points +=
            half_points_of(totals_reversed(pairing->score));
    }
    reindex(&tournament->record);
    return RESTORED;
}

void tournaments_adopt(Tournaments *tournaments, Game *game) {
    Tournament *tournament = tournaments_find(tournaments, game->pairing.tournament);
    for (int seat = 0; tournament && seat < SEATS; seat++) {
        const int slot = game->pairing.slots[seat];
        if (!bits_has(tournament->state.entered, slot) || tournament->state.entrants[slot].game ||
            tournament->state.entrants[slot].player != game->state.seats[seat].player)
            tournament = NULL;
    }
    if (!tournament) {
        game->pairing = (Pairing){0};
        game->stored.record.kind->reindex(&game->stored.record);
        return;
    }
    game->peer = peer_retain(tournament->peer);
    // A salvaged file may hold the game but not its row, so record the pairing from the game too.
    for (int seat = 0; seat < SEATS; seat++) {
        Entrant *entrant = &tournament->state.entrants[game->pairing.slots[seat]];
        entrant->game = game;
        entrant->met = bits_or(entrant->met, bits_of(game->pairing.slots[1 - seat]));
    }
    if (game->pairing.number > tournament->state.pairing_count)
        tournament->state.pairing_count = game->pairing.number;
}
