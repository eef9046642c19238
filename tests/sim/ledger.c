// The invariants, checked against every line that any bot hears.
#include "tests/sim/world.h"

#include "common/util/text.h"

Told *ledger_find(World *world, const char *code) {
    for (size_t i = world->game_count; i-- > 0;)
        if (strcmp(world->games[i].code, code) == 0) return &world->games[i];
    CHECK(world, world->game_count < MAX_LEDGER_GAMES, "no room for game %s", code);
    Told *told = &world->games[world->game_count++];
    text_copy(told->code, sizeof told->code, code);
    return told;
}

void ledger_read_log(World *world) {
    static const char closing[] = "event=game_closed game=";
    const char *log = buffer_text(&world->rig.log);
    if (strstr(log, "event=unknown")) world->is_log_incomplete = true;
    while ((log = strstr(log, closing))) {
        char code[CODE_CHARS + 1];
        log += strlen(closing);
        text_copy(code, sizeof code, log);
        ledger_find(world, code)->is_closed = true;
    }
    buffer_clear(&world->rig.log);
}

static bool is_within(const char *earlier, const char *later) {
    for (; *earlier; earlier++, later++)
        if (*earlier != 'B' && *earlier != *later) return false;
    return true;
}

// Bots hear things at different times, so a line may be behind the ledger, but never beside it.
static void record(World *world, const Bot *bot) {
    Told *told = bot->game;
    if (bot->round < told->round || (bot->round == told->round && bot->takebacks < told->takebacks))
        return;
    if (bot->round > told->round || bot->takebacks > told->takebacks) {
        told->round = bot->round;
        told->takebacks = bot->takebacks;
        told->board[0] = '\0';
        told->is_over = false;
    }
    if (is_within(told->board, bot->board))
        memcpy(told->board, bot->board, sizeof bot->board);
    else
        CHECK(world, is_within(bot->board, told->board), "%s was both %s and %s", told->code,
              told->board, bot->board);
    told->is_over |= strcmp(bot->phase, "over") == 0;
}

static void copy_field(char *to, size_t size, const Message *message, const char *key) {
    if (message_has(message, key)) text_copy(to, size, message_text(message, key));
}

static void hear_position(World *world, Bot *bot, const Message *message) {
    const char *board = message_text(message, "board");
    if (message_has(message, "round")) {
        bot->game = ledger_find(world, message_text(message, "game"));
        bot->round = message_number(message, "round");
        bot->takebacks = message_number(message, "takebacks");
        world->takebacks += message_is(message, MESSAGE_EVENT, "UNDONE");
    } else {
        size_t changes = 0;
        for (size_t i = 0; board[i]; i++)
            changes += board[i] != bot->board[i];
        CHECK(world, bot->game && changes == (strcmp(message->word, "MOVE") == 0),
              "a bot saw %s and then %s", bot->board, board);
    }
    copy_field(bot->board, sizeof bot->board, message, "board");
    text_copy(bot->legal, sizeof bot->legal, message_text(message, "legal"));
    copy_field(bot->you, sizeof bot->you, message, "you");
    copy_field(bot->turn, sizeof bot->turn, message, "turn");
    copy_field(bot->phase, sizeof bot->phase, message, "phase");
    if (strcmp(message->word, "END") == 0) {
        text_copy(bot->phase, sizeof bot->phase, "over");
        bot->rounds_finished += strcmp(message_text(message, "reason"), "abandoned") != 0;
        bot->game->scored_rounds = larger(bot->game->scored_rounds, bot->round);
    }
    world->moves += message_is(message, MESSAGE_OK, "MOVE");
    record(world, bot);
}

static void hear_reply(World *world, Bot *bot, const Message *message) {
    CHECK(world, bot->unanswered_count > 0, "a reply to nothing: %s", message->word);
    char verb[sizeof bot->unanswered[0]];
    memcpy(verb, bot->unanswered[0], sizeof verb);
    memmove(bot->unanswered[0], bot->unanswered[1], --bot->unanswered_count * sizeof verb);
    if (message->kind == MESSAGE_OK) {
        CHECK(world, strcmp(verb, message->word) == 0, "OK %s answers %s", message->word, verb);
    } else if (strcmp(message->word, "BAD_TOKEN") == 0 && bot->seat && !bot->game) {
        // A guest's seat in a game that never began is freed without the game being closed.
        CHECK(world,
              bot->seat->is_closed || bot->seat->round == 0 || bot->round == 0 ||
                  world->is_log_incomplete,
              "game %s is lost", bot->seat->code);
        bot->seat = NULL;
    }
    if (message_has(message, "token")) {
        copy_field(bot->token, sizeof bot->token, message, "token");
        bot->seat = bot->game = ledger_find(world, message_text(message, "game"));
        bot->round = 0;
        bot->took_seat_as_guest = !bot->is_logged_in;
        text_copy(bot->phase, sizeof bot->phase, "waiting");
    }
    // Coming back to wait may lead into the game of somebody who waits too.
    if (message_is(message, MESSAGE_OK, "RESUME") && bot->seat)
        bot->seat = ledger_find(world, message_text(message, "game"));
    if (message_is(message, MESSAGE_OK, "ADJOURN")) bot->game = NULL;
    if (message_is(message, MESSAGE_OK, "LEAVE") || message_is(message, MESSAGE_OK, "WATCH"))
        bot->seat = bot->game = NULL;
}

void ledger_hear(World *world, Bot *bot, char *line) {
    Message message;
    CHECK(world, text_check(line, strlen(line)) == TEXT_OK && message_read(line, &message),
          "unreadable: %s", line);
    if (message.kind == MESSAGE_OK || message.kind == MESSAGE_ERR) hear_reply(world, bot, &message);
    accounts_hear(world, bot, &message);
    if (message_has(&message, "board")) hear_position(world, bot, &message);
    if (message_is(&message, MESSAGE_EVENT, "LEFT")) bot->seat = bot->game = NULL;
}
