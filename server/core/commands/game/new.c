// NEW: reading its options, then finding a game or opening one.
#include <stdio.h>

#include "common/rules/series.h"
#include "common/util/scan.h"
#include "common/util/text.h"
#include "common/wire/fields.h"
#include "common/wire/names.h"
#include "server/core/commands/commands.h"
#include "server/core/commands/game/seating.h"
#include "server/core/commands/options.h"
#include "server/core/game/games.h"
#include "server/core/game/seats.h"

typedef enum {
    OPTION_VS,
    OPTION_K,
    OPTION_FIRST,
    OPTION_CLOCK,
    OPTION_LEVEL,
    OPTION_OTHER,
    OPTION_HOLD,
    OPTION_RATED,
    OPTION_FROM,
    OPTION_COUNT
} Option;

static const char *const option_words[] = {"vs",    "k",    "first", "clock", "level",
                                           "other", "hold", "rated", "from",  NULL};

typedef struct {
    Settings settings;
    const char *other_name; // of the second player at one keyboard
    const char *from;
    Moves opening;
    bool is_given[OPTION_COUNT];
} Request;

static bool read_option(Request *request, Field field, Problem *problem) {
    Settings *settings = &request->settings;
    const int option = option_find(option_words, request->is_given, field, "NEW", problem);
    if (option == NO_WORD) return false;
    switch ((Option)option) {
    case OPTION_VS:
        return settings_read_opponent(field.value, &settings->opponent, problem);
    case OPTION_K:
        return rules_read_k(field.value, settings->rules.n, &settings->rules.k, problem);
    case OPTION_FIRST:
        return settings_read_first(field.value, &settings->first, problem);
    case OPTION_CLOCK:
        return settings_read_clock(field.value, &settings->clock, problem);
    case OPTION_LEVEL:
        return settings_read_level(field.value, &settings->level, problem);
    case OPTION_HOLD:
        return scan_whole_integer(field.value, 1, MAX_HOLD_S, &settings->hold_s) ||
               FAIL(problem, "A hold is a number of seconds, from 1 to %d (30 days).", MAX_HOLD_S);
    case OPTION_RATED:
        return option_read_yes_or_no(field, &settings->is_rated, problem);
    case OPTION_FROM:
        request->from = field.value; // read once k is known
        return true;
    default:
        request->other_name = text_trim(field.value);
        return name_is_valid(request->other_name, problem);
    }
}

static bool read_options(Request *request, char *text, Problem *problem) {
    for (Field field; field_next(&text, &field);)
        if (!read_option(request, field, problem)) return false;
    const Opponent opponent = request->settings.opponent;
    if (request->is_given[OPTION_FIRST] && opponent == VS_ANYONE)
        return FAIL(problem,
                    "Between strangers a toss decides who starts. Add vs=friend to choose.");
    if (request->is_given[OPTION_LEVEL] && opponent != VS_COMPUTER)
        return FAIL(problem, "level= goes with vs=computer.");
    if (request->is_given[OPTION_OTHER] && opponent != VS_SELF)
        return FAIL(problem, "other= goes with vs=self.");
    if (request->is_given[OPTION_HOLD] &&
        (opponent == VS_ANYONE || request->is_given[OPTION_CLOCK] || request->settings.is_rated))
        return FAIL(problem, "hold= does not go with vs=anyone, a clock or rated=yes.");
    if (request->from && (opponent == VS_ANYONE || request->settings.is_rated))
        return FAIL(problem, "from= does not go with vs=anyone or rated=yes.");
    return !request->from ||
           opening_read(request->from, request->settings.rules, &request->opening, problem);
}

static bool needs_request(Call *call, Request *request) {
    Problem problem;
    if (!call_needs_size(call, &request->settings.rules)) return false;
    return read_options(request, call->arguments, &problem) ||
           REFUSE(call, ERROR_BAD_ARGUMENT, "%s", problem.text);
}

static bool needs_rivals_if_rated(Call *call, const Settings *settings) {
    return !settings->is_rated ||
           (call_needs_login(call) &&
            (opponent_is_person(settings->opponent) ||
             REFUSE(call, ERROR_NOT_ALLOWED, "A rated game needs two different players.")));
}

static bool holds_its_share(const Call *call) {
    const Peer *peer = call->session->peer;
    const int share = call->context->config.max_held_games / HELD_SHARES + 1;
    return !peer->address.is_exempt &&
           peer->held_count >= (size_t)smaller(share, MAX_HELD_PER_ADDRESS);
}

// At a limit on held games, an expendable one makes way. For an address that holds its share,
// that must be one of its own.
static bool needs_room(Call *call, Game **displaced) {
    const Registry *registry = &call->games->registry;
    const Peer *peer = call->session->peer;
    const bool is_full = registry->held_count >= (size_t)call->context->config.max_held_games;
    if (!is_full && !holds_its_share(call)) return true;
    if (holds_its_share(call)) {
        *displaced = TAILQ_FIRST(&peer->expendable_games);
        if (!*displaced) call_hold_back(call, "held-games");
        return *displaced != NULL;
    }
    *displaced = TAILQ_FIRST(&registry->lists[GAMES_INVITATIONS]);
    if (!*displaced) *displaced = TAILQ_FIRST(&registry->lists[GAMES_HOLDS]);
    return *displaced ||
           REFUSE(
               call, ERROR_BUSY,
               "The server holds too many games for absent players. Try again in a few minutes.");
}

// With a reference for the caller.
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

// NULL when out of memory.
static Game *open_game(const Call *call, const Request *request) {
    if (opponent_is_person(request->settings.opponent))
        return games_open(call->games, &request->settings, NULL, call->session->peer);
    SharedText *second = name_second_player(request, session_name(call->session));
    Game *game =
        second ? games_open(call->games, &request->settings, second, call->session->peer) : NULL;
    shared_text_release(second);
    return game;
}

static void run_new(Call *call) {
    Request request = {0};
    Token token;
    if (!needs_request(call, &request) ||
        !call_needs_membership(call, session_player(call->session)) ||
        !needs_rivals_if_rated(call, &request.settings) || !call_needs_freedom(call) ||
        !call_needs_ration(call) || !seating_prepare(call, &request.settings, &token))
        return;

    Game *match =
        request.settings.opponent == VS_ANYONE
            ? registry_find_match(&call->games->registry, &request.settings, call->session)
            : NULL;
    if (match) {
        seating_take(call, match, GUEST, &token);
        return;
    }
    Game *displaced = NULL;
    if (!needs_room(call, &displaced)) return;
    Game *game = open_game(call, &request);
    if (!game) {
        call_refuse_no_memory(call);
        return;
    }
    context_charge(call->context, COST_OF_GAME);
    series_set_opening(&game->state.series, &request.opening);
    seating_take(call, game, OWNER, &token);
    if (displaced && !displaced->state.is_closed) seat_vacate(displaced, OWNER, REASON_NONE);
}

const Command command_new = {
    .verb = "NEW",
    .usage = "n [option...]",
    .summary = "play on an n by n board, n from 3 to 9",
    .details =
        "vs=anyone    the next person who asks for the same game (the default)\n"
        "vs=friend    only someone who has the code\n"
        "vs=self      you play both marks; other=\"Name\" names the second player\n"
        "vs=computer  at once; level=1 to 8, or easy (1), medium (4) or best (8, the default)\n"
        "k=4          marks in a row to win (the default is n)\n"
        "first=me     who starts: me, them or random; not with vs=anyone\n"
        "clock=60+2   60 seconds each a round, plus 2 for every move\n"
        "from=\"1,1\"   every round begins with those moves; not with vs=anyone\n"
        "hold=86400   keep the seats for so many seconds while a player is away\n"
        "rated=yes    between two players who are logged in",
    .run = run_new,
};
