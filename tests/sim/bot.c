// What bots do.
#include "tests/sim/world.h"

#include "common/util/random.h"

void bot_say(Bot *bot, const char *pattern, ...) {
    if (bot->unanswered_count == MAX_UNANSWERED) return;
    snprintf(bot->unanswered[bot->unanswered_count++], sizeof bot->unanswered[0], "%.*s",
             (int)strcspn(pattern, " "), pattern);
    va_list arguments;
    va_start(arguments, pattern);
    buffer_vprintf(&bot->unsent, pattern, arguments);
    va_end(arguments);
    buffer_add_text(&bot->unsent, "\r\n");
}

void bot_come_back(World *world, Bot *bot) {
    buffer_clear(&bot->unsent);
    bot->unanswered_count = 0;
    bot->game = NULL;
    if (!rig_connect(&world->rig, &bot->wire)) return;
    if (random_below(&world->random_state, 4) > 0) bot_say(bot, "HELLO 1");
    bot->is_logged_in = false;
    if (bot->key[0])
        bot_say(bot, "LOGIN %s", bot->key);
    else if ((bot - world->bots) % 3 < 2) // the others stay guests
        bot_say(bot, "REGISTER");
}

static void move(World *world, Bot *bot) {
    int n = 3;
    while (bot->board[(size_t)n * (size_t)n])
        n++;
    int cell = random_below(&world->random_state, n * n);
    while (bot->board[cell] != 'B' ||
           (bot->legal[0] && !strstr(bot->legal, (char[]){(char)('0' + cell / n), ',',
                                                          (char)('0' + cell % n), '\0'})))
        cell = (cell + 1) % (n * n);
    bot_say(bot, "MOVE %d,%d", cell / n, cell % n);
}

void bot_play_properly(World *world, Bot *bot) {
    const bool is_playing = strcmp(bot->phase, "playing") == 0;
    if (bot->unanswered_count > 0) return;
    if (bot->seat && !bot->game && !bot->token[0] && !bot->is_logged_in)
        bot_say(bot, "LOGIN %s", bot->key);
    else if (bot->seat && !bot->game)
        bot_say(bot, "RESUME %s", bot->token[0] ? bot->token : bot->seat->code);
    // Two who wait for different games meet only when one asks again.
    else if (!bot->seat || strcmp(bot->phase, "waiting") == 0)
        bot_say(bot, random_below(&world->random_state, 20) == 0   ? "NEW 3 vs=computer"
                     : random_below(&world->random_state, 12) == 0 ? "NEW ultimate"
                     : random_below(&world->random_state, 3) == 0  ? "NEW 3"
                     : random_below(&world->random_state, 4) == 0  ? "NEW 3 rated=yes"
                                                                   : "NAME Bot");
    else if (!is_playing)
        bot_say(bot, random_below(&world->random_state, 4) > 0 ? "AGAIN" : "REPLAY %s",
                bot->seat->code);
    else if (strcmp(bot->turn, "none") != 0 &&
             (strcmp(bot->turn, bot->you) == 0 || strcmp(bot->you, "both") == 0))
        move(world, bot);
}

void bot_do_anything(World *world, Bot *bot) {
    static const char *const commands[] = {"NEW 4 k=3 clock=20+1",
                                           "NEW 3 vs=friend",
                                           "NEW 9 k=4 vs=friend clock=5",
                                           "NEW 3 vs=self",
                                           "SUBSCRIBE me lobby",
                                           "SUBSCRIBE %s",
                                           "NEW ultimate",
                                           "NEW ultimate vs=computer level=2 seed=1",
                                           "NEW 3 vs=computer",
                                           "NEW 5 vs=computer level=easy",
                                           "JOIN %s",
                                           "JOIN %s",
                                           "WATCH %s",
                                           "REPLAY %s",
                                           "MOVE 1,1",
                                           "RESIGN",
                                           "DRAW",
                                           "DRAW",
                                           "AGAIN",
                                           "LEAVE",
                                           "STATE",
                                           "BOARD",
                                           "LIST",
                                           "SAY hello",
                                           "NAME Zoë %s",
                                           "SOLVE XBBBOBBBB",
                                           "FLY",
                                           "NEW 3 vs=friend hold=900",
                                           "NEW 3 vs=friend rated=yes",
                                           "UNDO",
                                           "UNDO",
                                           "DECLINE",
                                           "ADJOURN",
                                           "CLAIM",
                                           "CHAT",
                                           "GAMES",
                                           "PLAYER",
                                           "RANKING 3",
                                           "PLAYERS",
                                           "DECLINE %s",
                                           "REVIEW",
                                           "HELP"};
    const int latest = (int)world->game_count - 1 - random_below(&world->random_state, 8);
    if (bot->seat && !bot->game) return; // it is on its way back
    if (bot->is_logged_in && bot->unanswered_count == 0 &&
        !(bot->seat && bot->took_seat_as_guest) && random_below(&world->random_state, 25) == 0) {
        const bool forgets = random_below(&world->random_state, 2);
        bot->may_have_lost_key = true;
        if (forgets) bot_say(bot, "LEAVE");
        bot_say(bot, forgets ? "FORGET" : "REKEY");
        return;
    }
    if (random_below(&world->random_state, 12) == 0) {
        bot_say(bot, "NEW 3 hold=900 invite=%s",
                world->bots[random_below(&world->random_state, (int)world->bot_count)].player);
        return;
    }
    if (latest >= 0 && !bot->seat && bot->unanswered_count == 0 &&
        random_below(&world->random_state, 4) == 0)
        bot_say(bot, "RESUME %s", world->games[latest].code); // most likely someone else's
    bot_say(bot, commands[random_below(&world->random_state, COUNT_OF(commands))],
            latest >= 0 ? world->games[latest].code : "AAAAAA");
}
