// NEW: reading its options, then finding a game or opening one.

#include "server/core/commands/commands.h"
#include "server/core/game/games.h"

typedef struct {
    Settings settings;
    const char *other_name; // of the second player at one keyboard
    Moves opening;
} Request;

static bool read_request(const Call *call, Request *request, Problem *problem) {
    Settings *settings = &request->settings;
    const char *from = NULL;
    const char *invitee = NULL;
    Option options[] = {
        K_OPTION(&settings->rules),
        OPTION("vs", OPPONENT, &settings->opponent),
        OPTION("first", FIRST, &settings->first),
        OPTION("clock", CLOCK, &settings->clock),
        OPTION("level", LEVEL, &settings->level),
        OPTION("seed", SEED, settings),
        OPTION("rated", YES_OR_NO, &settings->is_rated),
        OPTION("other", TEXT, &request->other_name),
        OPTION("from", TEXT, &from),
        OPTION("invite", TEXT, &invitee),
        OPTION("hold", NUMBER, &settings->hold_s, .least = 1, .most = MAX_HOLD_S,
               .advice = "A hold is a number of seconds, from 1 to 2592000 (30 days)."),
        {0},
    };
    if (!options_read(call, call->arguments, options, "vs=friend or k=3", problem) ||
        (request->other_name && !name_is_valid(request->other_name, problem)))
        return false;
    if (invitee && !settings_read_player(invitee, &settings->invitee))
        return FAIL(problem, "invite= takes a player's id, like p42. PLAYERS lists them.");
    if (invitee && option_is_given(options, "vs") && settings->opponent != VS_FRIEND)
        return FAIL(problem, "invite= goes with vs=friend, or with no vs=.");
    if (invitee) settings->opponent = VS_FRIEND;
    const Opponent opponent = settings->opponent;
    if (option_is_given(options, "first") && opponent == VS_ANYONE)
        return FAIL(problem,
                    "Between strangers a toss decides who starts. Add vs=friend to choose.");
    if (option_is_given(options, "level") && opponent != VS_COMPUTER)
        return FAIL(problem, "level= goes with vs=computer.");
    if (settings->has_seed && opponent != VS_COMPUTER)
        return FAIL(problem, "seed= goes with vs=computer.");
    if (request->other_name && opponent != VS_SELF)
        return FAIL(problem, "other= goes with vs=self.");
    if (settings->hold_s && (opponent == VS_ANYONE || settings->clock.base_s || settings->is_rated))
        return FAIL(problem, "hold= does not go with vs=anyone, a clock or rated=yes.");
    if (from && (opponent == VS_ANYONE || settings->is_rated))
        return FAIL(problem, "from= does not go with vs=anyone or rated=yes.");
    return !from || opening_read(from, settings->rules, &request->opening, problem);
}

static bool needs_request(Call *call, Request *request) {
    Problem problem;
    if (!call_needs_size(call, &request->settings.rules)) return false;
    return read_request(call, request, &problem) ||
           REFUSE(call, ERROR_BAD_ARGUMENT, "%s", problem.text);
}

static bool needs_two_players_if_rated(Call *call, const Settings *settings) {
    return !settings->is_rated ||
           (call_needs_login(call) &&
            (opponent_is_person(settings->opponent) ||
             REFUSE(call, ERROR_NOT_ALLOWED, "A rated game needs two different players.")));
}

static bool is_at_address_hold_limit(const Call *call) {
    const Peer *peer = call->session->peer;
    const int share = call->context->config.max_held_games / HELD_SHARES + 1;
    return !peer->address.is_exempt &&
           peer->held_count >= (size_t)smaller(share, MAX_HELD_PER_ADDRESS);
}

// At a limit on held games, this picks an unattended game to close in favour of the new one. An
// address that has reached its own limit can only displace one of its own games.
static bool needs_room(Call *call, bool may_wait, Game **displaced) {
    const Registry *registry = &call->games->registry;
    const Peer *peer = call->session->peer;
    const bool is_full = registry->held_count >= (size_t)call->context->config.max_held_games;
    if (!is_full && !is_at_address_hold_limit(call)) return true;
    if (is_at_address_hold_limit(call)) {
        *displaced = TAILQ_FIRST(&peer->expendable_games);
        if (!*displaced && !may_wait)
            call_refuse(call, ERROR_BUSY, "Your address holds too many games. Leave one first.");
        else if (!*displaced)
            call_hold_back(call, "held-games");
        return *displaced != NULL;
    }
    *displaced = TAILQ_FIRST(&registry->lists[GAMES_INVITATIONS]);
    if (!*displaced) *displaced = TAILQ_FIRST(&registry->lists[GAMES_HOLDS]);
    return *displaced ||
           REFUSE(
               call, ERROR_BUSY,
               "The server holds too many games for absent players. Try again in a few minutes.");
}

// The caller must release the name. Returns NULL when out of memory.
static SharedText *name_second_player(const Request *request, SharedText *owner) {
    if (request->settings.opponent == VS_SELF)
        return request->other_name ? shared_text_new(request->other_name)
                                   : shared_text_retain(owner);
    char text[32];
    const Level level = request->settings.level;
    snprintf(text, sizeof text, "Computer (%s%s)", level_has_name(level) ? "" : "level ",
             level_words[level]);
    return shared_text_new(text);
}

// Returns NULL when out of memory.
static Game *open_game(const Call *call, const Request *request) {
    if (opponent_is_person(request->settings.opponent))
        return games_open(call->games, &request->settings, NULL, call->session->peer);
    SharedText *second = name_second_player(request, session_name(call->session));
    Game *game =
        second ? games_open(call->games, &request->settings, second, call->session->peer) : NULL;
    shared_text_release(second);
    return game;
}

static void find_or_open(Call *call, const Request *request) {
    const Settings *settings = &request->settings;
    Game *replaced = NULL;
    if (!call_needs_membership(call, session_player(call->session)) ||
        !needs_two_players_if_rated(call, settings) || !call_needs_no_running_round(call) ||
        !(settings->invitee ? call_needs_right_to_challenge(call, settings->invitee, &replaced)
                            : call_needs_storage_quota(call)) ||
        !seating_prepare(call, settings))
        return;
    Game *match = settings->opponent == VS_ANYONE
                      ? registry_find_match(&call->games->registry, settings, call->session,
                                            session_player(call->session))
                      : NULL;
    if (match) {
        seating_take(call, match, JOINER);
        return;
    }
    Game *displaced = NULL;
    if (!needs_room(call, !settings->invitee, &displaced)) return;
    Game *game = open_game(call, request);
    if (!call_needs_memory(call, game != NULL)) return;
    context_charge(call->context, COST_OF_GAME);
    series_set_opening(&game->state.series, &request->opening);
    seating_take(call, game, OWNER);
    if (displaced && !displaced->state.is_closed) seat_vacate(displaced, OWNER, REASON_NONE);
    if (replaced && !replaced->state.is_closed) seat_vacate(replaced, OWNER, REASON_NONE);
    if (settings->invitee) events_challenged(game);
}

// The invited player may not be in memory, so a challenge first looks them up.
typedef struct {
    PlayerQuery query;
    Request request;
} Challenge;

static void finish_challenge(Call *call, const void *request) {
    const Challenge *self = request;
    const Player *cached = players_find(call->games->players, self->query.id);
    const Account *account = cached ? &cached->state.account : &self->query.row.account;
    if (!self->query.is_found || account->is_forgotten) {
        call_note_wrong_code(call);
        call_refuse(call, ERROR_NO_SUCH_PLAYER,
                    "No player has that id. PLAYERS lists the people you know.");
    } else if (account->sanction >= SANCTION_BANNED ||
               (call->context->config.is_members_only && !account->is_member)) {
        call_refuse(call, ERROR_NOT_ALLOWED, "That player cannot play on this server.");
    } else {
        find_or_open(call, &self->request);
    }
}

static void run_new(Call *call) {
    Request request = {0};
    if (!needs_request(call, &request)) return;
    if (!request.settings.invitee)
        find_or_open(call, &request);
    else if (call_needs_login(call) && call_needs_code_guesses_left(call) &&
             call_needs_storage_quota(call))
        call_read_history(
            call,
            &(Challenge){{.head.kind = QUERY_PLAYER, .id = request.settings.invitee}, request},
            sizeof(Challenge), finish_challenge);
}

const Command command_new = {
    .verb = "NEW",
    .usage = "n [option...]",
    .summary = "play on an n by n board (3 to 9), or NEW ultimate",
    .details =
        "vs=anyone    the next person who asks for the same game (the default)\n"
        "vs=friend    only someone who has the code\n"
        "invite=p42   only that player, who is told at once; PLAYERS gives the ids\n"
        "vs=self      you play both marks; other=\"Name\" names the second player\n"
        "vs=computer  at once; level=1 to 8, or easy (1), medium (4) or best (8, the default)\n"
        "k=4          marks in a row to win (the default is n)\n"
        "first=me     who starts: me, them or random; not with vs=anyone\n"
        "clock=60+2   60 seconds each a round, plus 2 for every move\n"
        "from=\"1,1\"   every round begins with those moves; not with vs=anyone\n"
        "seed=7       with vs=computer: the same toss, and the same moves up to level 7\n"
        "hold=86400   keep the seats for so many seconds while a player is away\n"
        "rated=yes    between two players who are logged in",
    .run = run_new,
};
