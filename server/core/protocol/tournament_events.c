#include "server/core/protocol/events.h"

#include "server/core/protocol/encode.h"
#include "server/core/tournament/followers.h"

void encode_tournament(Buffer *out, const TournamentRow *row) {
    const TournamentTerms *terms = &row->terms;
    field_word(out, "tournament", row->code.text);
    field_word(out, "phase", tournament_phase_words[row->phase]);
    field_text(out, "title", terms->title);
    field_word(out, "format", tournament_format_words[terms->format]);
    field_rules(out, terms->settings.rules);
    field_clock(out, terms->settings.clock);
    if (terms->settings.is_rated) field_word(out, "rated", "yes");
    if (!terms->is_listed) field_word(out, "listed", "no");
    if (terms->minutes) field_number(out, "minutes", (uint64_t)terms->minutes);
    field_number(out, "rounds", (uint64_t)terms->rounds);
    field_number(out, "pause", (uint64_t)terms->pause_s);
    field_number(out, "opening", (uint64_t)terms->opening_moves);
    encode_player(out, "organiser", row->organiser);
    if (row->organiser == NO_PLAYER) field_word(out, "organiser", "none");
    field_number(out, "entrants", row->entrant_count);
    field_number(out, "since", (uint64_t)row->since);
}

static Buffer *draft(Sessions *sessions, TournamentEventKind kind, Code code) {
    static const char *const starts[] = {
        [TOURNAMENT_ENTERED] = "* ENTERED", [TOURNAMENT_WITHDRAWN] = "* WITHDRAWN",
        [TOURNAMENT_ABSENT] = "* ABSENT",   [TOURNAMENT_BEGUN] = "* BEGUN",
        [TOURNAMENT_PAIRED] = "* PAIRED",   [TOURNAMENT_RESULT] = "* RESULT",
        [TOURNAMENT_CLOSED] = "* CLOSED",   [TOURNAMENT_FINISHED] = "* FINISHED",
    };
    Buffer *line = output_draft(sessions, starts[kind]);
    field_word(line, "tournament", code.text);
    return line;
}

void tournament_events_finished(Session *session, Code code) {
    draft(sessions_of(session), TOURNAMENT_FINISHED, code);
    output_send(session);
    help_tell(session, "The tournament is over. Type STANDINGS %s for the table.", code.text);
}

// An entrant hears of their own absence, and of what happens to their pairing while they are not
// seated in it.
static bool concerns(const TournamentEvent *event, const Session *session) {
    const Entrant *entrants = event->tournament->state.entrants;
    if (event->kind == TOURNAMENT_ABSENT) return event->entrant->session == session;
    for (int seat = 0; event->game && seat < SEATS; seat++)
        if (entrants[event->game->pairing.slots[seat]].session == session)
            return game_session(event->game, seat) != session;
    return false;
}

static void add_details(Buffer *line, const TournamentEvent *event) {
    if (event->entrant) {
        encode_player(line, "player", event->entrant->id);
        field_text(line, "name", event->entrant->player->state.name->text);
    }
    if (!event->game) return;
    const Series *series = game_series(event->game);
    field_word(line, "game", event->game->code.text);
    encode_score(line, event->game);
    if (event->kind != TOURNAMENT_RESULT) return;
    field_number(line, "round", series->round);
    field_word(line, "result", status_words[series->status]);
    field_word(line, "reason", reason_words[series->reason]);
}

// Withdrawals can forfeit thousands of rounds at once, faster than anyone can read of them. That is
// no fault of the reader's, so they miss some news rather than be cut off. STANDINGS has it all.
static bool has_room_for(const TournamentEvent *event, const Session *session) {
    return !event->game || session->output.length < SKIP_NEWS_AT_OUTPUT_BYTES;
}

// An entrant who was not seated for a round has seen nothing of it.
static void explain_forfeit(const TournamentEvent *event) {
    const Game *game = event->game;
    for (int seat = 0; seat < SEATS; seat++) {
        Session *session = event->tournament->state.entrants[game->pairing.slots[seat]].session;
        if (!session || session == game_session(game, seat) || !has_room_for(event, session))
            continue;
        const bool has_won = game_series(game)->status == status_win_for(game_mark(game, seat));
        help_tell(session, "Round %u against %s is %s by forfeit.", game_series(game)->round,
                  game_name(game, 1 - seat), has_won ? "won" : "lost");
    }
}

// There may be thousands of followers, so they are written to in their own turn, like watchers.
void tournament_events_announce(const TournamentEvent *event) {
    const Tournament *tournament = event->tournament;
    const Follower *each = NULL;
    if (event->kind == TOURNAMENT_FINISHED) {
        while ((each = followers_next(tournament, each, INTEREST_END)))
            tournament_events_finished(each->session, tournament->code);
        return;
    }
    add_details(draft(tournaments_of(tournament)->games->sessions, event->kind, tournament->code),
                event);
    while ((each = followers_next(tournament, each, INTEREST_END)))
        if ((each->state == INTEREST_NEWS || concerns(event, each->session)) &&
            has_room_for(event, each->session))
            output_send(each->session);
    if (event->kind == TOURNAMENT_RESULT) explain_forfeit(event);
    if (event->kind == TOURNAMENT_ABSENT)
        help_tell(event->entrant->session,
                  "You count as absent, and forfeit your pairings until you type ENTER %s.",
                  tournament->code.text);
}
