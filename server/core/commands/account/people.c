// PLAYERS: the people whom a player knows, and may want to challenge.
#include "server/core/commands/commands.h"

enum { MAX_LISTED_PEOPLE = 100, MAX_KNOWN_PEOPLE = 2000 };

static void send_person(Call *call, const PersonRow *person, bool is_online) {
    Buffer *row = call_row(call, "* PERSON");
    encode_player(row, "player", person->id);
    field_text(row, "name", person->name.text);
    field_word(row, "online", is_online ? "yes" : "no");
    encode_totals(row, "your_wins", "your_losses", "your_draws", person->askers_totals);
    call_send(call);
}

static void finish_players(Call *call, const void *request) {
    const Query *query = request;
    const PersonRow *people = (const void *)query->rows.data;
    const size_t known = query->rows.length / sizeof *people;
    size_t count = 0;
    if (!call_needs_login(call) ||
        !call_needs_memory(call, listeners_follow_people(call->session, people, known)))
        return;
    context_charge(call->context, (int64_t)known * COST_OF_VISIT);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < known && count < MAX_LISTED_PEOPLE; i++) {
            const bool is_online =
                listeners_next_of(call->games->sessions, people[i].id, NULL) != NULL;
            if (is_online != (pass == 0)) continue;
            send_person(call, &people[i], is_online);
            count++;
        }
    }
    call_send_count(call, count);
    if (count > 0)
        help_tell(call->session, "To challenge one of them, type NEW 3 invite= and their id.");
}

static void run_players(Call *call) {
    const Player *player = call_needs_login(call);
    if (!player) return;
    const PeopleQuery query = {{.kind = QUERY_PEOPLE, .most = MAX_KNOWN_PEOPLE},
                               player->id,
                               player->state.account.is_member};
    call_read_history(call, &query, sizeof query, finish_players);
}

const Command command_players = {
    .verb = "PLAYERS",
    .summary = "the people you know, and who is here now",
    .details = "Those with whom you have finished a round, and for a member, the other members.",
    .run = run_players,
};
