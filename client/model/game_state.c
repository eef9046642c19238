#include "client/model/game_state.h"

#include "common/rules/board_string.h"

static const char *const you_words[] = {"none", "X", "O", "both", NULL};

GameState game_state_new(const Settings *terms) {
    return (GameState){.terms = *terms, .board = board_empty(terms->rules)};
}

bool game_state_read_terms(GameState *game, const Message *message) {
    Settings terms;
    if (!message_settings(message, &terms)) return false;
    *game = game_state_new(&terms);
    text_copy(game->code, sizeof game->code, message_text(message, "game"));
    text_copy(game->tournament, sizeof game->tournament, message_text(message, "tournament"));
    return true;
}

static bool read_position(GameState *game, const Message *message, int64_t now_ms) {
    Board board;
    Problem unused;
    if (!board_string_read(message_text(message, "board"), &board, &unused) ||
        board.rules.n != game->board.rules.n)
        return false;
    memcpy(game->board.cells, board.cells, (size_t)board_cell_count(&board));
    game->status = (Status)message_choice(message, "status", status_words);
    game->turn = (Mark)message_choice(message, "turn", mark_words);
    game->is_dead = message_has(message, "dead");
    game->sides[MARK_X].clock_ms = message_number(message, "x_ms");
    game->sides[MARK_O].clock_ms = message_number(message, "o_ms");
    game->clocks_read_ms = now_ms;
    return field_read_cells(message_text(message, "line"), game->board.rules.n, &game->line);
}

void game_state_read_score(GameState *game, const Message *message) {
    if (!message_has(message, "x_name")) return;
    Side *x = &game->sides[MARK_X];
    Side *o = &game->sides[MARK_O];
    text_copy(x->name, sizeof x->name, message_text(message, "x_name"));
    text_copy(o->name, sizeof o->name, message_text(message, "o_name"));
    text_copy(x->player, sizeof x->player, message_text(message, "x_player"));
    text_copy(o->player, sizeof o->player, message_text(message, "o_player"));
    x->wins = (uint32_t)message_number(message, "x_wins");
    o->wins = (uint32_t)message_number(message, "o_wins");
    game->draws = (uint32_t)message_number(message, "draws");
}

static void read_ratings(GameState *game, const Message *message) {
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        Side *side = &game->sides[mark];
        const bool had_rating = side->has_rating;
        const int before = side->rating;
        side->has_rating =
            scan_whole_integer(message_text(message, mark == MARK_X ? "x_rating" : "o_rating"),
                               -99999, 99999, &side->rating);
        side->rating_change = had_rating && side->has_rating ? side->rating - before : 0;
    }
}

bool game_state_read_snapshot(GameState *game, const Message *message, int64_t now_ms) {
    Moves opening;
    if (!game_state_read_terms(game, message) || !read_position(game, message, now_ms) ||
        !field_read_cells(message_text(message, "moves"), game->board.rules.n, &game->moves) ||
        !field_read_cells(message_text(message, "from"), game->board.rules.n, &opening))
        return false;
    game_state_read_score(game, message);
    read_ratings(game, message);
    game->opening_length = opening.count;
    if (game->moves.count > 0) game->board.last_cell = game->moves.cells[game->moves.count - 1];
    game->you = (You)message_choice(message, "you", you_words);
    game->round = (uint32_t)message_number(message, "round");
    game->takebacks = (uint32_t)message_number(message, "takebacks");
    game->phase = (Phase)message_choice(message, "phase", phase_words);
    game->reason = (Reason)message_choice(message, "reason", reason_words);
    game->offer = (Offer)message_choice(message, "offer", offer_words);
    game->offer_by = (Mark)message_choice(message, "offer_by", mark_words);
    const You away = (You)message_choice(message, "away", you_words);
    game->sides[MARK_X].is_away = away == YOU_X || away == YOU_BOTH;
    game->sides[MARK_O].is_away = away == YOU_O || away == YOU_BOTH;
    if (message_has(message, "grace"))
        game->sides[MARK_X].held_until_ms = game->sides[MARK_O].held_until_ms =
            now_ms + message_number(message, "grace") * 1000;
    return true;
}

int read_cell_field(const Message *message, const char *key, int n) {
    Moves cells;
    const bool is_read = field_read_cells(message_text(message, key), n, &cells);
    return is_read && cells.count == 1 ? cells.cells[0] : NO_CELL;
}

bool game_state_read_move(GameState *game, const Message *message, int64_t now_ms) {
    const int cell = read_cell_field(message, "at", game->board.rules.n);
    if (cell == NO_CELL || !read_position(game, message, now_ms)) return false;
    game->board.last_cell = cell;
    if (game->moves.count < MAX_CELLS) game->moves.cells[game->moves.count++] = (uint8_t)cell;
    if (game->offer == OFFER_UNDO || game->offer_by != game->board.cells[cell])
        game->offer = OFFER_NONE;
    return true;
}

bool game_state_read_end(GameState *game, const Message *message, int64_t now_ms) {
    if (!read_position(game, message, now_ms)) return false;
    game_state_read_score(game, message);
    read_ratings(game, message);
    game->phase = PHASE_OVER;
    game->reason = (Reason)message_choice(message, "reason", reason_words);
    game->offer = OFFER_NONE;
    return true;
}

int64_t game_state_time_left_ms(const GameState *game, Mark mark, int64_t now_ms) {
    const bool is_running = game->phase == PHASE_PLAYING && game->turn == mark;
    const int64_t used_ms = is_running ? now_ms - game->clocks_read_ms : 0;
    return larger(game->sides[mark].clock_ms - used_ms, 0);
}
