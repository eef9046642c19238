// Commands of a tournament's organiser.
#include "server/core/commands/commands.h"
#include "server/core/game/games.h"

enum { MAX_TOURNAMENTS = 1000, MAX_PER_ORGANISER = 10, MAX_PER_ADDRESS = 30 }; // unfinished

static bool read_terms(const Call *call, TournamentTerms *terms, Problem *problem) {
    Settings *settings = &terms->settings;
    const char *title = "";
    int format = TOURNAMENT_ROUND_ROBIN;
    Option options[] = {
        K_OPTION(&settings->rules),
        OPTION("clock", CLOCK, &settings->clock),
        OPTION("rated", YES_OR_NO, &settings->is_rated),
        OPTION("seed", SEED, settings),
        OPTION("title", TEXT, &title),
        OPTION("listed", YES_OR_NO, &terms->is_listed),
        OPTION("format", WORD, &format, .words = tournament_format_words,
               .advice = "The format is roundrobin or arena."),
        OPTION("minutes", NUMBER, &terms->minutes, .least = 1, .most = MAX_ARENA_MINUTES),
        OPTION("rounds", NUMBER, &terms->rounds, .least = 1, .most = MAX_PAIRING_ROUNDS),
        OPTION("pause", NUMBER, &terms->pause_s, .most = MAX_PAUSE_S),
        OPTION("opening", NUMBER, &terms->opening_moves, .most = MAX_OPENING_MOVES),
        {0},
    };
    if (!options_read(call, call->arguments, options, "rounds=2 or k=3", problem)) return false;
    if (text_count_characters(title) > MAX_TITLE_CHARS)
        return FAIL(problem, "A title has at most %d characters.", MAX_TITLE_CHARS);
    text_copy(terms->title, sizeof terms->title, title);
    terms->format = (TournamentFormat)format;
    if ((terms->format == TOURNAMENT_ARENA) != (terms->minutes > 0))
        return FAIL(problem, "format=arena and minutes= go together.");
    return terms->opening_moves <= most_opening_moves(settings->rules) ||
           FAIL(problem, "With %d in a row, an opening has at most %d moves.", settings->rules.k,
                most_opening_moves(settings->rules));
}

static bool needs_terms(Call *call, TournamentTerms *terms) {
    Problem problem;
    *terms = (TournamentTerms){
        .settings = {.clock = {60, 1}}, .rounds = 2, .pause_s = 5, .is_listed = true};
    if (!call_needs_size(call, &terms->settings.rules)) return false;
    return read_terms(call, terms, &problem) ||
           REFUSE(call, ERROR_BAD_ARGUMENT, "%s", problem.text);
}

// The operator needs no login, and then the organiser is NULL.
static bool needs_organiser(Call *call, const Player **organiser) {
    *organiser = session_player(call->session);
    return session_is_operator(call->session) || call_needs_login(call);
}

static bool needs_room(Call *call, const Player *organiser) {
    const Peer *peer = call->session->peer;
    const Tournament *each = NULL;
    size_t count = 0;
    size_t own_count = 0;
    size_t peers_count = 0;
    LIST_FOREACH (each, &call->tournaments->all, among_all) {
        if (each->state.phase == TOURNAMENT_DONE) continue;
        count++;
        if (organiser && each->state.organiser == organiser->id) own_count++;
        if (each->peer == peer && !peer->address.is_exempt) peers_count++;
    }
    context_charge(call->context, (int64_t)count * COST_OF_VISIT);
    if (own_count >= MAX_PER_ORGANISER)
        return REFUSE(call, ERROR_BUSY, "You have %d unfinished tournaments. Cancel one first.",
                      MAX_PER_ORGANISER);
    return (count < MAX_TOURNAMENTS && peers_count < MAX_PER_ADDRESS) ||
           REFUSE(call, ERROR_BUSY, "There are too many unfinished tournaments%s. Try again later.",
                  count < MAX_TOURNAMENTS ? " from your address" : "");
}

static void run_tournament(Call *call) {
    TournamentTerms terms;
    const Player *player = NULL;
    if (!needs_terms(call, &terms) || !needs_organiser(call, &player) ||
        (player && !call_needs_membership(call, player)) ||
        (terms.title[0] && !call_needs_not_muted(call)) || !needs_room(call, player) ||
        !call_needs_storage_quota(call) || !call_needs_writable_store(call))
        return;
    Tournament *tournament =
        tournament_new(call->tournaments, games_take_code(call->games), &terms, player_id(player));
    if (!call_needs_memory(call, tournament != NULL)) return;
    tournament->peer = peer_retain(call->session->peer);
    tournament_set_phase(tournament, TOURNAMENT_OPEN);
    const TournamentRow row = tournament_row(tournament);
    encode_tournament(call_reply(call), &row);
    call_send(call);
    help_tell(call->session, "Entrants type ENTER %s. When all are in, you type BEGIN %s.",
              row.code.text, row.code.text);
}

const Command command_tournament = {
    .verb = "TOURNAMENT",
    .usage = "n [option...]",
    .summary = "open a tournament, after REGISTER or LOGIN",
    .details = "k=4 clock=60+1 rated=yes  as for NEW; that clock is the default\n"
               "title=\"Class 7\" listed=no  its name; whether TOURNAMENTS shows it\n"
               "format=arena minutes=30   in place of a round robin\n"
               "rounds=2                  for each pairing\n"
               "pause=5                   seconds before each round\n"
               "opening=0                 random moves that each two rounds start from\n"
               "seed=7                    the same openings for every pairing, every time",
    .run = run_tournament,
};

// Returns NULL if the command has been refused, or if a job will answer it.
static Tournament *needs_own_tournament(Call *call) {
    const Player *player = NULL;
    Tournament *tournament =
        needs_organiser(call, &player) ? call_needs_live_tournament(call) : NULL;
    if (!tournament || session_is_operator(call->session) ||
        tournament->state.organiser == player_id(player))
        return tournament;
    call_refuse(call, ERROR_NOT_ALLOWED, "Only its organiser may do that.");
    return NULL;
}

static bool needs_entrants(Call *call, const Tournament *tournament) {
    return tournament->terms.format == TOURNAMENT_ARENA ||
           bits_several(tournament->state.entered) ||
           REFUSE(call, ERROR_TOO_EARLY, "A round robin needs at least two entrants.");
}

// A second BEGIN changes nothing, so one whose reply was lost can be sent again.
static void run_begin(Call *call) {
    Tournament *tournament = needs_own_tournament(call);
    if (!tournament || !needs_entrants(call, tournament) || !call_needs_writable_store(call))
        return;
    call_send_ok(call);
    if (tournament->state.phase != TOURNAMENT_OPEN) return;
    tournament_set_phase(tournament, TOURNAMENT_RUNNING);
    tournament_emit(tournament, TOURNAMENT_BEGUN, NULL, NULL);
    help_tell(call->session, "FOLLOW %s tells you each result, and STANDINGS shows the table.",
              tournament->code.text);
}

const Command command_begin = {
    .verb = "BEGIN",
    .usage = "code",
    .summary = "start your tournament",
    .run = run_begin,
};

static void run_cancel(Call *call) {
    Tournament *tournament = needs_own_tournament(call);
    if (!tournament || !call_needs_writable_store(call)) return;
    call_send_ok(call);
    schedule_finish(tournament);
}

const Command command_cancel = {
    .verb = "CANCEL",
    .usage = "code",
    .summary = "end your tournament now; its results so far stand",
    .run = run_cancel,
};
