#include "server/core/tournament/followers.h"

static Follower *follower_of(HashNode *node) {
    return node ? CONTAINER_OF(node, Follower, by_session) : NULL;
}

static void unlink_follower(Follower *follower) {
    if (!follower->tournament) return;
    hash_table_set(&tournaments_of(follower->tournament)->followers_by_session,
                   &follower->by_session, NO_KEY);
    LIST_REMOVE(follower, of_tournament);
    follower->tournament = NULL;
}

static void follower_free(Follower *follower) {
    unlink_follower(follower);
    record_free(&follower->record);
}

static void on_end(Record *record) {
    Follower *follower = CONTAINER_OF(record, Follower, record);
    if (follower->state == INTEREST_NONE) follower_free(follower);
}

static void drop_session(void *tournaments, Session *session);

void followers_init(Tournaments *tournaments) {
    Context *context = tournaments->games->context;
    tournaments->games->sessions->on_closing = drop_session;
    tournaments->games->sessions->closing_context = tournaments;
    tournaments->follower_kind = (RecordKind){.txn = &context->txn,
                                              .state_offset = offsetof(Follower, state),
                                              .state_size = sizeof(Interest),
                                              .on_end = on_end};
    hash_table_init(&tournaments->followers_by_session, secrets_number(&context->secrets));
}

// A follower that was touched in this tick is only unlinked here. Its on_end frees it.
void followers_free(Tournament *tournament) {
    for (Follower *each = LIST_FIRST(&tournament->followers), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, of_tournament);
        if (record_is_touched(&each->record))
            unlink_follower(each);
        else
            follower_free(each);
    }
}

static Follower *first_of(const Tournaments *tournaments, const Session *session) {
    return follower_of(hash_table_find(&tournaments->followers_by_session, session->number));
}

static Follower *next_of_session(const Follower *follower) {
    return follower_of(hash_table_find_next(&follower->by_session));
}

static Follower *find(const Tournament *tournament, const Session *session) {
    Follower *follower = first_of(tournaments_of(tournament), session);
    while (follower && (follower->tournament != tournament || follower->session != session))
        follower = next_of_session(follower);
    return follower;
}

static void set_interest(Follower *follower, Interest interest) {
    if (follower->state == interest) return;
    SessionState *state = &follower->session->state;
    session_touch(follower->session);
    record_touch(&follower->record);
    if (follower->state == INTEREST_NONE) state->followed_count++;
    if (interest == INTEREST_NONE) state->followed_count--;
    follower->state = interest;
}

bool followers_add(Tournament *tournament, Session *session, Interest interest) {
    Tournaments *tournaments = tournaments_of(tournament);
    Follower *follower = find(tournament, session);
    if (!follower) {
        follower = record_new(&tournaments->follower_kind, sizeof *follower);
        if (!follower) return false;
        follower->tournament = tournament;
        follower->session = session;
        hash_table_set(&tournaments->followers_by_session, &follower->by_session, session->number);
        LIST_INSERT_HEAD(&tournament->followers, follower, of_tournament);
    }
    if (interest > follower->state) set_interest(follower, interest);
    return true;
}

bool followers_have(const Tournament *tournament, const Session *session) {
    const Follower *follower = find(tournament, session);
    return follower && follower->state != INTEREST_NONE;
}

const Follower *followers_next(const Tournament *tournament, const Follower *previous,
                               Interest interest) {
    const Follower *follower =
        previous ? LIST_NEXT(previous, of_tournament) : LIST_FIRST(&tournament->followers);
    while (follower && follower->state < interest)
        follower = LIST_NEXT(follower, of_tournament);
    return follower;
}

// The session is closing, so the tournament may not refer to it any more.
static void remove_session(Tournament *tournament, Session *session) {
    Follower *follower = find(tournament, session);
    if (follower) set_interest(follower, INTEREST_NONE);
    BITS_FOREACH (slot, tournament->state.entered)
        if (tournament->state.entrants[slot].session == session)
            tournament_wake(tournament)->entrants[slot].session = NULL;
}

void followers_remove_all(Tournament *tournament) {
    Follower *follower = NULL;
    LIST_FOREACH (follower, &tournament->followers, of_tournament)
        set_interest(follower, INTEREST_NONE);
}

static void drop_session(void *tournaments, Session *session) {
    for (Follower *each = first_of(tournaments, session); each; each = next_of_session(each))
        remove_session(each->tournament, session);
}

void followers_note_change(const Tournaments *tournaments, const Session *session) {
    for (Follower *each = first_of(tournaments, session); each; each = next_of_session(each))
        tournament_note_change(each->tournament);
}
