// A round robin has no fixed rounds of pairings, in which the slowest game would hold up everyone.
// Instead, whenever two who have not met are both free, they are paired. Nobody is paired with an
// entrant who is away, and a pairing with one who is absent is forfeited only when no other is
// left. So a crashed program costs the others next to nothing, and has until the end to come back.
#include "server/core/tournament/schedule.h"

#include "server/core/game/games.h"
#include "server/core/tournament/followers.h"

enum {
    LOOK_AGAIN_MS = 500, // for what raises no event, such as the end of an entrant's other game
    DAY_S = 86400,
    // Once a run has added so much to the tick's batch, it leaves the rest to the next tick.
    MOST_ROW_BYTES = 32 * 1024,
};

// One run of the timer.
typedef struct {
    Tournament *tournament;
    TournamentState *state;
    Context *context;
    size_t row_bytes_before;
    Bits free; // present, and not in a pairing
    Bits absent;
    Bits withdrawn;
} Schedule;

static void look_again_at(Schedule *self, int64_t due_ms) {
    self->state->due_ms = smaller(self->state->due_ms, due_ms);
}

static void look_again_in(Schedule *self, int64_t delay_ms) {
    look_again_at(self, self->context->clock.game_ms + delay_ms);
}

static int64_t seconds_left(const Schedule *self, int64_t duration_s) {
    return self->state->since + duration_s - self->context->clock.now.unix_s;
}

static void take_attendance(Schedule *self, Entrant *entrant) {
    const int64_t now_ms = self->context->clock.game_ms;
    const int64_t grace_ms = (int64_t)self->context->config.grace_s * 1000;
    if (entrant_forfeits(entrant)) return;
    const bool is_present = entrant_is_present(entrant);
    if (is_present != (entrant->absent_since_ms == NEVER)) tournament_note_change(self->tournament);
    entrant->absent_since_ms = is_present ? NEVER : smaller(entrant->absent_since_ms, now_ms);
    if (!is_present) look_again_in(self, LOOK_AGAIN_MS);
    entrant->is_absent = (!is_present && now_ms - entrant->absent_since_ms >= grace_ms) ||
                         entrant->stalled_ms >= larger(grace_ms, 1);
    if (entrant->is_absent) tournament_emit(self->tournament, TOURNAMENT_ABSENT, entrant, NULL);
}

static bool has_batch_room(Schedule *self) {
    if (self->context->journal.batch.rows.length - self->row_bytes_before < MOST_ROW_BYTES)
        return true;
    look_again_in(self, 1);
    return false;
}

static void advance_pairings(Schedule *self) {
    BITS_FOREACH (slot, self->state->entered) {
        Game *game = self->state->entrants[slot].game;
        if (game && game->pairing.slots[OWNER] == slot && has_batch_room(self))
            look_again_at(self, pairing_advance(self->tournament, game));
    }
}

static void sort_entrants(Schedule *self) {
    BITS_FOREACH (slot, self->state->entered) {
        const Entrant *entrant = &self->state->entrants[slot];
        if (entrant->has_withdrawn)
            bits_flip(&self->withdrawn, slot);
        else if (entrant->is_absent)
            bits_flip(&self->absent, slot);
        else if (!entrant->game && entrant_is_present(entrant))
            bits_flip(&self->free, slot);
    }
}

// Returns false if the pairing must wait for a later run.
static bool pair(Schedule *self, int x_slot, int o_slot) {
    Tournament *tournament = self->tournament;
    if (!has_batch_room(self)) return false;
    if (!peer_has_storage_left(tournament->peer)) {
        look_again_in(self, LOOK_AGAIN_MS);
        return false;
    }
    if (!games_have_code(tournaments_of(tournament)->games) ||
        !pairing_open(tournament, x_slot, o_slot)) {
        look_again_in(self, 1);
        return false;
    }
    look_again_in(self, 0); // to start its first round
    if (self->state->entrants[x_slot].game)
        self->free = bits_without(self->free, bits_or(bits_of(x_slot), bits_of(o_slot)));
    return true;
}

static Bits unmet_opponents(const Schedule *self, int slot) {
    return bits_without(self->state->entered,
                        bits_or(self->state->entrants[slot].met, bits_of(slot)));
}

static int place_of(const Schedule *self, int slot) {
    int place = 0;
    while (slot-- > 0)
        if (bits_has(self->state->entered, slot)) place++;
    return place;
}

// The parity of their places decides who is X, so each entrant starts half of their pairings.
static bool pair_in_round_robin(Schedule *self, int a, int b) {
    const bool lower_slot_starts = (place_of(self, a) + place_of(self, b)) % 2 == 1;
    const bool a_starts = a < b ? lower_slot_starts : !lower_slot_starts;
    return a_starts ? pair(self, a, b) : pair(self, b, a);
}

// Whoever has most left to play goes first, so that nobody is left with many pairings at the end.
static int busiest(const Schedule *self, Bits slots) {
    int most = bits_first(slots);
    BITS_FOREACH (slot, slots)
        if (bits_count(unmet_opponents(self, slot)) > bits_count(unmet_opponents(self, most)))
            most = slot;
    return most;
}

static bool is_anyone_playing_on(const Schedule *self) {
    const Bits gone = bits_or(self->absent, self->withdrawn);
    BITS_FOREACH (slot, bits_without(self->state->entered, gone))
        if (self->state->entrants[slot].game || !bits_within(unmet_opponents(self, slot), gone))
            return true;
    return false;
}

// Returns whether every pairing has been made.
static bool schedule_round_robin(Schedule *self) {
    for (Bits waiting = self->free; bits_any(waiting); waiting = bits_and(waiting, self->free)) {
        const int slot = busiest(self, waiting);
        const Bits opponents = bits_and(unmet_opponents(self, slot), self->free);
        bits_flip(&waiting, slot);
        if (bits_any(opponents) && !pair_in_round_robin(self, slot, busiest(self, opponents)))
            return false;
    }
    const bool is_playing_on = is_anyone_playing_on(self);
    const Bits gone = is_playing_on ? self->withdrawn : bits_or(self->absent, self->withdrawn);
    BITS_FOREACH (slot, gone) {
        while (bits_any(unmet_opponents(self, slot)))
            if (!pair_in_round_robin(self, slot, bits_first(unmet_opponents(self, slot))))
                return false;
    }
    return !is_playing_on;
}

static int leader_of(const Schedule *self, Bits slots) {
    const Entrant *entrants = self->state->entrants;
    int leader = bits_first(slots);
    BITS_FOREACH (slot, slots)
        if (entrants[slot].half_points > entrants[leader].half_points) leader = slot;
    return leader;
}

static bool has_pairing(const TournamentState *state) {
    BITS_FOREACH (slot, state->entered)
        if (state->entrants[slot].game) return true;
    return false;
}

// From the leader down, each free entrant is paired with the next in score. Two who have just
// played wait for another opponent, unless there is nobody else. Returns whether the arena is over.
static bool schedule_arena(Schedule *self) {
    const Entrant *entrants = self->state->entrants;
    const int64_t left_s = seconds_left(self, (int64_t)self->tournament->terms.minutes * 60);
    if (left_s <= 0) return true;
    look_again_in(self, left_s * 1000);
    const bool may_meet_again = bits_count(self->free) == 2 && !has_pairing(self->state);
    for (Bits waiting = self->free;
         bits_several(waiting) && self->state->pairing_count < MAX_PAIRINGS;
         waiting = bits_and(waiting, self->free)) {
        const int slot = leader_of(self, waiting);
        bits_flip(&waiting, slot);
        Bits opponents = waiting;
        BITS_FOREACH (other, waiting)
            if (!may_meet_again &&
                (entrants[other].last_opponent == slot || entrants[slot].last_opponent == other))
                bits_flip(&opponents, other);
        if (!bits_any(opponents)) continue;
        const int other = leader_of(self, opponents);
        const bool starts = entrants[slot].starts < entrants[other].starts;
        if (!pair(self, starts ? slot : other, starts ? other : slot)) break;
    }
    return self->state->pairing_count == MAX_PAIRINGS;
}

// Returns whether the tournament is over.
static bool run(Schedule *self) {
    BITS_FOREACH (slot, self->state->entered)
        take_attendance(self, &self->state->entrants[slot]);
    advance_pairings(self);
    sort_entrants(self);
    const bool has_made_all = self->tournament->terms.format == TOURNAMENT_ARENA
                                  ? schedule_arena(self)
                                  : schedule_round_robin(self);
    return has_made_all && !has_pairing(self->state);
}

void schedule_run(Record *record) {
    Tournament *tournament = CONTAINER_OF(record, Tournament, record);
    Context *context = tournament_context(tournament);
    Schedule self = {.tournament = tournament,
                     .state = tournament_touch(tournament),
                     .context = context,
                     .row_bytes_before = context->journal.batch.rows.length};
    const int64_t open_s = seconds_left(&self, (int64_t)OPEN_TOURNAMENT_DAYS * DAY_S);
    self.state->due_ms = NEVER;
    if (self.state->phase == TOURNAMENT_RUNNING ? run(&self) : open_s <= 0)
        schedule_finish(tournament);
    else if (self.state->phase == TOURNAMENT_OPEN)
        look_again_in(&self, open_s * 1000);
}

void schedule_finish(Tournament *tournament) {
    BITS_FOREACH (slot, tournament->state.entered) {
        Game *game = tournament->state.entrants[slot].game;
        if (game) pairing_close(tournament, game);
    }
    tournament_set_phase(tournament, TOURNAMENT_DONE);
    tournament_emit(tournament, TOURNAMENT_FINISHED, NULL, NULL);
    followers_remove_all(tournament);
}

// Their pairing ends in this same commit, so that they hold no seat afterwards.
void schedule_withdraw(Tournament *tournament, Entrant *entrant) {
    if (entrant->has_withdrawn) return;
    tournament_emit(tournament, TOURNAMENT_WITHDRAWN, entrant, NULL);
    tournament_set_withdrawn(tournament, entrant, true);
    if (entrant->game) pairing_advance(tournament, entrant->game);
}

void schedule_withdraw_player(Tournaments *tournaments, const Player *player) {
    Tournament *tournament = NULL;
    LIST_FOREACH (tournament, &tournaments->all, among_all) {
        Entrant *entrant = tournament_entrant(tournament, player->id);
        if (entrant && tournament->state.phase != TOURNAMENT_DONE)
            schedule_withdraw(tournament, entrant);
    }
}

// The store takes the organiser out of its own rows when it forgets the player.
void schedule_forget_player(Tournaments *tournaments, const Player *player) {
    Tournament *tournament = NULL;
    schedule_withdraw_player(tournaments, player);
    LIST_FOREACH (tournament, &tournaments->all, among_all) {
        if (tournament->state.organiser != player->id) continue;
        tournament_touch(tournament)->organiser = NO_PLAYER;
        if (tournament->state.phase == TOURNAMENT_OPEN) schedule_finish(tournament);
    }
}
