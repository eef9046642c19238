// The invariants about players: whose a seat is, and what the stored totals and ratings add up to.
#include <math.h>
#include <sqlite3.h>

#include "common/util/text.h"
#include "server/core/player/glicko.h"
#include "tests/sim/world.h"
#include "tests/support/query.h"

enum { MAX_PLAYERS = 512 };

// A bot never shares its key or its tokens, so any seat that it is given must be its own.
static void check_seat(World *world, const Bot *bot, const Message *message) {
    const char *you = message_text(message, "you");
    const char *holder = message_text(message, you[0] == 'O' ? "o_player" : "x_player");
    const bool has_token =
        bot->token[0] && bot->seat && strcmp(bot->seat->code, message_text(message, "game")) == 0;
    if (strcmp(you, "none") == 0) return;
    CHECK(world, *holder ? strcmp(holder, bot->player) == 0 : has_token,
          "%s got the seat of '%s' in %s", bot->player, holder, message_text(message, "game"));
}

static void retire_key(World *world, Bot *bot) {
    text_copy(world->dead_keys[(world->rekeys + world->forgettings) % MAX_DEAD_KEYS],
              sizeof bot->key, bot->key);
    bot->key[0] = bot->token[0] = '\0';
    bot->may_have_lost_key = false;
}

// A bot that has lost its key starts again as a guest. Its tokens went with the key.
static void hear_of_key(World *world, Bot *bot, const Message *message) {
    if (message_is(message, MESSAGE_ERR, "BAD_KEY")) {
        CHECK(world, bot->may_have_lost_key, "player %s is lost", bot->player);
        bot->key[0] = bot->token[0] = '\0';
        bot->seat = NULL;
    } else if (message_is(message, MESSAGE_OK, "REKEY")) {
        retire_key(world, bot);
        world->rekeys++;
        text_copy(bot->key, sizeof bot->key, message_text(message, "key"));
    } else if (message_is(message, MESSAGE_OK, "FORGET")) {
        retire_key(world, bot);
        world->forgettings++;
        bot->is_logged_in = false;
        bot->seat = NULL;
    }
}

void accounts_hear(World *world, Bot *bot, const Message *message) {
    hear_of_key(world, bot, message);
    if (message_is(message, MESSAGE_OK, "REGISTER")) {
        text_copy(bot->key, sizeof bot->key, message_text(message, "key"));
        text_copy(bot->player, sizeof bot->player, message_text(message, "player"));
        bot->is_logged_in = true;
        bot->may_have_lost_key = false;
    }
    if (message_is(message, MESSAGE_OK, "LOGIN")) {
        bot->is_logged_in = true;
        bot->may_have_lost_key = false;
    }
    if (!message_is(message, MESSAGE_OK, "RESUME")) return;
    check_seat(world, bot, message);
    Told *game = ledger_find(world, message_text(message, "game"));
    if (game != bot->seat) bot->token[0] = '\0'; // it came by the code
    bot->seat = game;
}

static void audit_totals(World *world) {
    static const char *const wrong =
        "WITH results AS (SELECT x_player AS own, o_player AS other, result = 'X_WIN' AS won, "
        "  result = 'O_WIN' AS lost, result = 'DRAW' AS drawn FROM rounds WHERE x_player != "
        "o_player"
        "  UNION ALL SELECT o_player, x_player, result = 'O_WIN', result = 'X_WIN', result = 'DRAW'"
        "  FROM rounds WHERE x_player != o_player),"
        "pairs AS (SELECT own << 32 | other, sum(won), sum(lost), sum(drawn) FROM results "
        "  WHERE own < other GROUP BY own, other) "
        "SELECT (SELECT count(*) FROM players WHERE (wins, losses, draws) != "
        "  (SELECT total(won), total(lost), total(drawn) FROM results WHERE own = id)) + "
        "(SELECT count(*) FROM (SELECT * FROM pairs EXCEPT SELECT * FROM rivals)) + "
        "(SELECT count(*) FROM (SELECT * FROM rivals EXCEPT SELECT * FROM pairs))";
    CHECK(world, query("games.db", wrong) == 0, "%s", "totals differ from the stored rounds");
}

// Bots play rated games on 3x3 only.
static void audit_ratings(World *world) {
    Rating ratings[MAX_PLAYERS];
    for (size_t i = 0; i < MAX_PLAYERS; i++)
        ratings[i] = GLICKO_NEW_RATING;
    sqlite3 *db = NULL;
    sqlite3_stmt *rows = NULL;
    sqlite3_open_v2(scratch("games.db"), &db, SQLITE_OPEN_READONLY, NULL);
    sqlite3_prepare_v2(db,
                       "SELECT x_player, o_player, (result = 'X_WIN') + (result = 'DRAW') / 2.0, "
                       "ended_at FROM rounds WHERE rated ORDER BY id",
                       -1, &rows, NULL);
    for (world->rated_rounds = 0; sqlite3_step(rows) == SQLITE_ROW; world->rated_rounds++) {
        Rating *x = &ratings[sqlite3_column_int(rows, 0) % MAX_PLAYERS];
        Rating *o = &ratings[sqlite3_column_int(rows, 1) % MAX_PLAYERS];
        const Rating x_before = *x;
        *x = glicko_after_round(*x, *o, sqlite3_column_double(rows, 2),
                                sqlite3_column_int64(rows, 3));
        *o = glicko_after_round(*o, x_before, 1 - sqlite3_column_double(rows, 2),
                                sqlite3_column_int64(rows, 3));
    }
    sqlite3_finalize(rows);
    sqlite3_prepare_v2(db, "SELECT player, rating, deviation, rounds FROM ratings", -1, &rows,
                       NULL);
    long rated_seats = 0;
    while (sqlite3_step(rows) == SQLITE_ROW) {
        const Rating *wanted = &ratings[sqlite3_column_int(rows, 0) % MAX_PLAYERS];
        CHECK(world,
              fabs(wanted->rating - sqlite3_column_double(rows, 1)) < 1e-6 &&
                  fabs(wanted->deviation - sqlite3_column_double(rows, 2)) < 1e-6,
              "the rating of p%d differs from a recomputation", sqlite3_column_int(rows, 0));
        rated_seats += sqlite3_column_int(rows, 3);
    }
    sqlite3_finalize(rows);
    sqlite3_close(db);
    CHECK(world, rated_seats == 2 * world->rated_rounds, "%ld rated rounds are not all counted",
          world->rated_rounds);
}

static void audit_dead_keys(World *world) {
    Wire wire = {0};
    for (int i = 0; i < MAX_DEAD_KEYS && world->dead_keys[i][0]; i++) {
        CHECK(world, rig_connect(&world->rig, &wire), "cannot try key %d", i);
        const char *login = format("LOGIN %s\n", world->dead_keys[i]);
        wire_send(&wire, login, strlen(login));
        rig_settle(&world->rig);
        assert_line(wire_next_line(&wire), "ERR BAD_KEY");
        wire_drop(&wire);
    }
    buffer_free(&wire.heard);
}

void accounts_audit(World *world) {
    audit_dead_keys(world);
    audit_totals(world);
    audit_ratings(world);
}
