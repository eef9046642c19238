#include "server/core/protocol/events.h"

#include "server/core/game/seats.h"
#include "server/core/protocol/encode.h"
#include "server/core/tournament/followers.h"

static Buffer *draft_event(const Game *game, const char *start) {
    Buffer *line = output_draft(games_of(game)->sessions, start);
    field_word(line, "game", game->code.text);
    return line;
}

static Buffer *draft_about(const Game *game, const char *start, int seat) {
    Buffer *line = draft_event(game, start);
    field_mark(line, "mark", game_mark(game, seat));
    return line;
}

// Queues the draft for everyone in the game but one (or NULL).
static void broadcast(const Game *game, const Session *except) {
    for (Session *session = NULL; (session = game_next_session(game, session));)
        if (session != except) output_send(session);
}

static void announce_snapshot(const Game *game, const char *start) {
    for (Session *session = NULL; (session = game_next_session(game, session));) {
        encode_snapshot(output_draft(games_of(game)->sessions, start), session);
        output_send(session);
    }
}

// The mover gets the same fields as the reply, so they are written only once.
static void announce_move(const Game *game, Session *mover) {
    Buffer *line = draft_event(game, "* MOVE");
    const size_t fields_at = line->length;
    encode_move(line, game);
    broadcast(game, mover);
    if (mover) output_send_as(mover, "OK MOVE", fields_at);
    if (game_series(game)->phase == PHASE_PLAYING) help_everyone(game);
}

static void announce_end(const Game *game) {
    Buffer *line = draft_event(game, "* END");
    field_word(line, "result", status_words[game_series(game)->status]);
    field_word(line, "reason", reason_words[game_series(game)->reason]);
    encode_position(line, game);
    encode_score(line, game);
    encode_ratings(line, game);
    broadcast(game, NULL);
    help_everyone(game);
}

static void announce_offer(const Game *game, int seat) {
    Session *opponent = game_session(game, 1 - seat);
    if (opponent) {
        field_word(draft_about(game, "* OFFER", seat), "kind", offer_words[game->state.offer]);
        output_send(opponent);
    }
    help_offer(game);
}

static void announce_declined(const Game *game, int seat) {
    const GameState *state = &game->state;
    const bool is_withdrawn = state->offer_by == seat;
    Session *opponent = game_session(game, 1 - seat);
    if (!opponent) return;
    const bool is_refused_draw = state->offer == OFFER_DRAW && !is_withdrawn;
    field_word(draft_about(game, is_refused_draw ? "* DECLINED" : "* CANCELLED", seat), "kind",
               offer_words[state->offer]);
    output_send(opponent);
    help_tell(opponent, "%s %s the %s.", game_name(game, seat),
              is_withdrawn ? "withdraws" : "declines", is_refused_draw ? "draw" : "offer");
}

static void announce_away(const Game *game, int seat) {
    Buffer *line = draft_about(game, "* AWAY", seat);
    field_number(line, "grace", (uint64_t)hold_seconds_left(game, seat));
    if (game->state.is_adjourned[seat]) field_word(line, "adjourned", "yes");
    broadcast(game, NULL);
    help_away(game, seat);
}

static void announce_renamed(const Game *game, int seat, const Session *renamer) {
    field_text(draft_about(game, "* RENAMED", seat), "name", game_name(game, seat));
    broadcast(game, renamer);
    help_tell_all(game, renamer, "%s is now called %s.",
                  game_mark(game, seat) ? mark_words[game_mark(game, seat)] : "The other player",
                  game_name(game, seat));
}

// When a pairing closes, only its watchers are still there.
static void announce_left(const Game *game, int seat) {
    const bool has_left = seat != NO_SEAT && !game_is_pairing(game);
    Buffer *line = draft_event(game, "* LEFT");
    field_mark(line, "mark", has_left ? game_mark(game, seat) : MARK_NONE);
    encode_score(line, game);
    broadcast(game, NULL);
    if (has_left)
        help_tell_all(game, NULL, "%s has left.", game_name(game, seat));
    else if (!game_is_pairing(game) && (!game->settings.invitee || game->state.seats[JOINER].name))
        help_tell_all(game, NULL, "The server has closed this game.");
    for (Session *session = NULL; (session = game_next_session(game, session));)
        help_farewell(session, game, false);
}

void events_announce(const GameEvent *event) {
    const Game *game = event->game;
    switch (event->kind) {
    case EVENT_WAITING:
        help_everyone(game);
        break;
    case EVENT_STARTED:
        announce_snapshot(game, "* START");
        help_everyone(game);
        break;
    case EVENT_UNDONE:
        announce_snapshot(game, "* UNDONE");
        help_tell_all(game, NULL, "Taken back.");
        help_everyone(game);
        break;
    case EVENT_RENAMED:
        announce_renamed(game, event->seat, event->actor);
        break;
    case EVENT_VACATED:
        draft_event(game, "* VACATED");
        broadcast(game, NULL);
        help_tell_all(game, NULL, "%s has gone, and the seat is free again.",
                      game_name(game, JOINER));
        break;
    case EVENT_MOVED:
        announce_move(game, event->actor);
        break;
    case EVENT_TIMED_OUT:
        break;
    case EVENT_ENDED:
        announce_end(game);
        break;
    case EVENT_OFFERED:
        announce_offer(game, event->seat);
        break;
    case EVENT_DECLINED:
        announce_declined(game, event->seat);
        break;
    case EVENT_AWAY:
        announce_away(game, event->seat);
        break;
    case EVENT_BACK:
        draft_about(game, "* BACK", event->seat);
        broadcast(game, game_session(game, event->seat));
        help_tell_all(game, game_session(game, event->seat), "%s is back.",
                      game_name(game, event->seat));
        break;
    case EVENT_LEFT:
        announce_left(game, event->seat);
        break;
    }
}

void changes_of_game(const Tournaments *tournaments, const GameEvent *event) {
    const Game *game = event->game;
    Sessions *sessions = games_of(game)->sessions;
    const bool is_about_rounds =
        event->kind == EVENT_STARTED || event->kind == EVENT_ENDED || event->kind == EVENT_LEFT;
    const bool is_about_seats = event->kind == EVENT_WAITING || event->kind == EVENT_RENAMED ||
                                ((event->kind == EVENT_AWAY || event->kind == EVENT_BACK) &&
                                 game_series(game)->phase == PHASE_WAITING);
    if (game->settings.opponent == VS_ANYONE
            ? is_about_rounds || is_about_seats
            : game->settings.is_rated && event->kind == EVENT_ENDED)
        listeners_note(sessions, TOPIC_LOBBY);
    if (game->settings.invitee) listeners_note(sessions, topic_of_player(game->settings.invitee));
    if (is_about_rounds) listeners_note(sessions, code_key(game->code));
    if (game_is_pairing(game)) listeners_note(sessions, code_key(game->pairing.tournament));
    for (int seat = 0; seat < SEATS; seat++) {
        const Seat *each = &game->state.seats[seat];
        if (each->player) listeners_note(sessions, topic_of_player(each->player->id));
        // An entrant who is in a round here counts as away from their tournaments.
        if (each->session && is_about_rounds) followers_note_change(tournaments, each->session);
    }
}

void events_challenged(const Game *game) {
    Sessions *sessions = games_of(game)->sessions;
    for (Session *session = NULL;
         (session = listeners_next_of(sessions, game->settings.invitee, session));) {
        Buffer *line = output_draft(sessions, "* CHALLENGED");
        encode_terms(line, game);
        encode_player(line, "player", player_id(game->state.seats[OWNER].player));
        field_text(line, "name", game_name(game, OWNER));
        output_send(session);
        help_challenge(session, game);
    }
}

static void tell_refused(Session *session, const Game *game, const Player *invitee) {
    field_text(draft_event(game, "* REFUSED"), "name", invitee->state.name->text);
    output_send(session);
    help_tell(session, "%s declines your challenge.", invitee->state.name->text);
}

void events_refused(const Game *game, const Player *invitee) {
    const Seat *owner = &game->state.seats[OWNER];
    if (owner->session) tell_refused(owner->session, game, invitee);
    for (Session *session = NULL; (session = listeners_next_of(games_of(game)->sessions,
                                                               player_id(owner->player), session));)
        if (session != owner->session) tell_refused(session, game, invitee);
}

void events_repeat_start(Session *session) {
    encode_snapshot(output_draft(sessions_of(session), "* START"), session);
    output_send(session);
    help_session(session);
}

void events_say(const Session *speaker, const ChatMessage *message) {
    encode_message(draft_event(session_game(speaker), "* SAY"), message);
    broadcast(session_game(speaker), speaker);
}

size_t events_repeat_chat(Session *session, const char *start, uint32_t after) {
    const Game *game = session_game(session);
    const int64_t last = game->state.chat_seq;
    size_t count = 0;
    for (int64_t seq = 1 + larger(larger(after, session->state.chat_after), last - CHAT_KEPT);
         seq <= last; seq++) {
        const ChatMessage *message = chat_find(game, (uint32_t)seq);
        if (!message) continue;
        encode_message(draft_event(game, start), message);
        output_send(session);
        count++;
    }
    return count;
}

void events_dismiss(Session *session, const char *reason) {
    Context *context = sessions_of(session)->context;
    seat_drop(session, false);
    if (session->state.followed_count > 0)
        sessions_of(session)->on_closing(sessions_of(session)->closing_context, session);
    session->state.is_slow = false; // the last line always has room
    if (reason) {
        field_word(output_draft(sessions_of(session), "* BYE"), "reason", reason);
        output_send(session);
        Buffer *line = context_log(context, context->is_shutting_down ? LOG_DEBUG : LOG_INFO,
                                   "dismissed", NULL, session->peer);
        if (line) field_word(line, "reason", reason);
    }
    session->state.is_closing = true;
}
