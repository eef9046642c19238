// Relays between the server's connections and the players. The server starts every round that it
// can, and a round's first move then waits here until one of the --jobs is free.
#include <stdlib.h>
#include <string.h>

#include "common/rules/words.h"
#include "common/util/text.h"
#include "common/wire/names.h"
#include "tools/match/match.h"

// Sends one command, as that player or, for NULL, as the operator.
static void send_command(Match *match, const Player *player, const char *format, ...)
    PRINTF_LIKE(3);
static void send_command(Match *match, const Player *player, const char *format, ...) {
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    buffer_add_char(&line, '\n');
    if (line.failed)
        problem_describe(&match->failure, "out of memory");
    else if (player)
        embedded_guest_send(player->guest, line.data, line.length);
    else
        embedded_send(match->server, line.data, line.length);
    match->awaited_replies++;
    buffer_free(&line);
}

static bool await_replies(Match *match) {
    while (match->awaited_replies > 0 && !match->failure.text[0])
        event_base_loop(match->base, EVLOOP_ONCE);
    return !match->failure.text[0];
}

// Returns false for a line that needs no more handling.
static bool read_line(Match *match, char *line, Message *message) {
    if (!message_read(line, message) || message->kind == MESSAGE_COMMENT) return false;
    if (message->kind != MESSAGE_EVENT) match->awaited_replies--;
    // Once the tournament has been closed early, a move that was on its way finds no game.
    if (message->kind == MESSAGE_ERR && !match->is_interrupted && !match->failure.text[0])
        problem_describe(&match->failure, "%s", message->sentence);
    return message->kind != MESSAGE_ERR;
}

static Player *player_in(Match *match, const Message *message, const char *key) {
    for (Player *player = match->players; player < match->players + match->count; player++)
        if (message_field_is(message, key, player->id)) return player;
    abort(); // nobody else can connect
}

static void add_round(Match *match, const Round *round) {
    buffer_add(&match->rounds, round, sizeof *round);
    if (match->rounds.failed) problem_describe(&match->failure, "out of memory");
}

// The server scores such a pairing as forfeited, since whoever failed the trial is not connected.
static void add_forfeits(Match *match, const Player *first, const Player *second) {
    if (!first->lasting_fault && !second->lasting_fault) return;
    for (int number = 1; number <= match->options.rounds; number++) {
        const Player *x = number % 2 ? first : second;
        const Player *o = number % 2 ? second : first;
        const Status result = !x->lasting_fault   ? STATUS_X_WIN
                              : !o->lasting_fault ? STATUS_O_WIN
                                                  : STATUS_NEW;
        add_round(
            match,
            &(Round){x, o, (uint32_t)number, result, x->lasting_fault, o->lasting_fault, {0}});
    }
}

static void take_standing(Player *player, const Message *row) {
    player->rank = (int)message_number(row, "rank");
    player->points = strtod(message_text(row, "points"), NULL);
    player->tiebreak = strtod(message_text(row, "tiebreak"), NULL);
    player->wins = (int)message_number(row, "wins");
    player->draws = (int)message_number(row, "draws");
    player->losses = (int)message_number(row, "losses");
}

static void on_operator_line(void *context, char *line) {
    Match *match = context;
    Message message;
    if (!read_line(match, line, &message)) return;
    if (message_is(&message, MESSAGE_OK, "TOURNAMENT"))
        text_copy(match->code, sizeof match->code, message_text(&message, "tournament"));
    if (message_is(&message, MESSAGE_EVENT, "PAIRED"))
        add_forfeits(match, player_in(match, &message, "x_player"),
                     player_in(match, &message, "o_player"));
    if (message_is(&message, MESSAGE_EVENT, "STANDING"))
        take_standing(player_in(match, &message, "player"), &message);
    match->is_finished |= message_is(&message, MESSAGE_EVENT, "FINISHED");
}

static void take_moves(Player *player, const Message *message, const char *key) {
    Moves moves = {0};
    field_read_cells(message_text(message, key), player->board->rules.n, &moves);
    series_replay(&player->series, player->board, &moves);
    player->is_asked = false;
}

static void start_round(Player *player, const Message *event) {
    player->mark = (Mark)message_choice(event, "you", mark_words);
    player->opponent =
        player_in(player->match, event, player->mark == MARK_X ? "o_player" : "x_player");
    player->round = (uint32_t)message_number(event, "round");
    player->fault = FAULT_NONE;
    player->series = (Series){0};
    series_begin(&player->series, player->board, 0);
    take_moves(player, event, "moves");
}

// Both players hear of the end, and one of them records it: the one who knows the fault, or else X.
static void end_round(Player *player, const Message *event) {
    const bool is_x = player->mark == MARK_X;
    if (message_field_is(event, "reason", "resign") ? player->fault != FAULT_NONE : is_x)
        add_round(player->match,
                  &(Round){is_x ? player : player->opponent, is_x ? player->opponent : player,
                           player->round, (Status)message_choice(event, "result", status_words),
                           is_x ? player->fault : FAULT_NONE, is_x ? FAULT_NONE : player->fault,
                           player->series.moves});
    player->opponent = NULL;
    program_dismiss(&player->program);
    player->is_winding_down = player->has_job;
}

static void on_player_line(void *context, char *line) {
    Player *player = context;
    Message message;
    if (!read_line(player->match, line, &message)) return;
    if (strcmp(message.word, "REGISTER") == 0)
        text_copy(player->id, sizeof player->id, message_text(&message, "player"));
    if (strcmp(message.word, "START") == 0) start_round(player, &message);
    if (strcmp(message.word, "MOVE") == 0) take_moves(player, &message, "at");
    if (strcmp(message.word, "END") == 0) end_round(player, &message);
}

static void on_failure(void *match, const char *cause) {
    problem_describe(&((Match *)match)->failure, "%s", cause);
}

bool play_open(Match *match, Problem *problem) {
    const Options *options = &match->options;
    Problem cause;
    match->server = embedded_open(match->base,
                                  &(EmbeddedConfig){.role = EMBEDDED_ORGANISER,
                                                    .db = options->db,
                                                    .context = match,
                                                    .on_line = on_operator_line,
                                                    .on_failure = on_failure},
                                  &cause);
    if (!match->server)
        return FAIL(problem, "cannot use %s: %s", options->db ? options->db : "memory", cause.text);
    Buffer rules = {0};
    field_rules_words(&rules, options->settings.rules);
    send_command(match, NULL, "HELLO %d", PROTOCOL_VERSION);
    // Each move has its own limit here, so the server's clock is set never to run out.
    send_command(match, NULL,
                 "TOURNAMENT%s title=ttt-match clock=%d+%d pause=0 rounds=%d opening=%d seed=%u",
                 buffer_text(&rules), MAX_CLOCK_S, MAX_CLOCK_S, options->rounds,
                 options->opening_moves, options->settings.seed);
    buffer_free(&rules);
    return await_replies(match) || FAIL(problem, "%s", match->failure.text);
}

static bool enter(Match *match, Player *player) {
    char name[sizeof player->name];
    memcpy(name, player->name, sizeof name);
    name_shorten(name);
    player->guest = embedded_connect(match->server, on_player_line, player);
    if (!player->guest) return FAIL(&match->failure, "out of memory");
    send_command(match, player, "HELLO %d", PROTOCOL_VERSION);
    send_command(match, player, "NAME %s", text_is_visible(name) ? name : "?");
    send_command(match, player, "REGISTER");
    send_command(match, player, "ENTER %s", match->code);
    if (player->lasting_fault) send_command(match, player, "QUIT");
    return await_replies(match);
}

static void ask(Player *player) {
    const Options *options = &player->match->options;
    const Moves *moves = &player->series.moves;
    player->is_asked = true;
    // With the round in its seed, the computer does not play the same round over and over.
    if (player->computer)
        computer_ask(player->computer, player->board,
                     moves_mix(moves, (uint64_t)player->round << 32 | options->settings.seed));
    else
        program_ask(&player->program,
                    &(Turn){.board = player->board, .moves = *moves, .move_ms = options->move_ms});
}

static void pass_answer_on(Player *player) {
    const ProgramState state = program_poll(&player->program);
    const int n = player->board->rules.n;
    const int cell = player->computer         ? computer_take_move(player->computer)
                     : state == PROGRAM_MOVED ? player->program.cell
                                              : NO_CELL;
    if (cell != NO_CELL) send_command(player->match, player, "MOVE %d,%d", cell / n, cell % n);
    if (state == PROGRAM_FAILED) {
        char occasion[2 * sizeof player->name];
        snprintf(occasion, sizeof occasion, "Round %u against %s is lost (%s)", player->round,
                 player->opponent->name, fault_words[player->program.fault]);
        player->fault = player->program.fault;
        log_fault(player, occasion);
        program_dismiss(&player->program);
        send_command(player->match, player, "RESIGN");
    }
    if (player->is_winding_down && player->program.state == PROGRAM_STOPPED)
        player->has_job = player->is_winding_down = false;
}

static void relay(Match *match) {
    Player *const end = match->players + match->count;
    int busy_players = 0;
    for (Player *player = match->players; player < end; player++) {
        pass_answer_on(player);
        if (player->has_job) busy_players++;
    }
    for (Player *player = match->players; player < end; player++) {
        Player *opponent = player->opponent;
        if (!opponent || player->is_asked || series_turn(&player->series) != player->mark ||
            player->is_winding_down)
            continue;
        if (!player->has_job) {
            if (opponent->has_job || opponent->opponent != player ||
                busy_players + 2 > 2 * match->options.jobs)
                continue;
            player->has_job = opponent->has_job = true;
            busy_players += 2;
        }
        ask(player);
        pass_answer_on(player); // it may have failed at once, or answered ahead
    }
}

void play_run(Match *match) {
    const size_t total = match->count * (match->count - 1) / 2 * (size_t)match->options.rounds;
    for (size_t i = 0; i < match->count; i++)
        if (!enter(match, &match->players[i])) return;
    send_command(match, NULL, "FOLLOW %s", match->code);
    if (match_goes_on(match)) send_command(match, NULL, "BEGIN %s", match->code);
    while (match_goes_on(match) && !match->is_finished) {
        event_base_loop(match->base, EVLOOP_ONCE);
        relay(match);
        report_progress(match, "Rounds", match->rounds.length / sizeof(Round), total);
    }
    for (size_t i = 0; i < match->count; i++)
        program_dismiss(&match->players[i].program);
    if (!match->is_finished) send_command(match, NULL, "CLOSE %s", match->code);
    send_command(match, NULL, "STANDINGS %s", match->code);
    await_replies(match);
}
