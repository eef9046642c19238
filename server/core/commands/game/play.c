// Commands of a player in a series.
#include "common/rules/ultimate.h"
#include "server/core/commands/commands.h"

static bool refuse_wrong_board(Call *call, int target) {
    LOCAL Buffer text = {0};
    ultimate_describe_target(&text, target);
    return REFUSE(call, ERROR_WRONG_BOARD, "%sPlay in %s.",
                  target == ANY_BOARD ? "That small board is closed. " : "", buffer_text(&text));
}

static bool needs_legal_move(Call *call, int *cell) {
    int row = 0;
    int column = 0;
    if (!scan_move(call->arguments, &row, &column))
        return REFUSE(call, ERROR_BAD_MOVE,
                      "A move is row,column, both counted from 0, as in 0,2.");
    if (!call_needs_phase(call, PHASE_PLAYING)) return false;
    const Game *game = session_game(call->session);
    const int n = game_board(game)->rules.n;
    if (seat_acting(call->session) != game_seat_to_move(game))
        return REFUSE(call, ERROR_NOT_YOUR_TURN,
                      "It is not your turn. Wait for your opponent's move.");
    const MoveCheck check = board_check_move(game_board(game), row, column);
    if (check == MOVE_OFF_BOARD)
        return REFUSE(call, ERROR_OFF_BOARD,
                      "That is off the board. Rows and columns go from 0 to %d.", n - 1);
    if (check == MOVE_WRONG_BOARD)
        return refuse_wrong_board(call, ultimate_target(game_board(game)));
    *cell = row * n + column;
    return check == MOVE_LEGAL || REFUSE(call, ERROR_TAKEN, "That space is already taken!");
}

static void run_move(Call *call) {
    int cell = 0;
    if (!needs_legal_move(call, &cell) || !call_needs_writable_store(call)) return;
    // This tells everyone in the game. The mover's copy is the reply: see announce_move.
    round_play(session_game(call->session), cell, call->session);
}

const Command command_move = {
    .verb = "MOVE",
    .usage = "r,c",
    .summary = "mark row r, column c; r,c alone works too",
    .details = "Rows and columns count from 0, so 0,0 is the top left.",
    .takes_condition = true,
    .run = run_move,
};

static void run_resign(Call *call) {
    if (!call_needs_phase(call, PHASE_PLAYING) || !call_needs_writable_store(call)) return;
    Game *game = session_game(call->session);
    round_forfeit(game, seat_acting(call->session), REASON_RESIGN);
    call_send_ok(call);
}

const Command command_resign = {
    .verb = "RESIGN",
    .summary = "give up this round",
    .takes_condition = true,
    .run = run_resign,
};

static void make_offer(Call *call, Phase phase, Offer offer) {
    if (!call_needs_phase(call, phase) ||
        (offer == OFFER_AGAIN && !call_needs_storage_quota(call)) ||
        !call_needs_writable_store(call))
        return;
    offer_make(session_game(call->session), call->session->state.seat, offer);
    call_send_ok(call);
}

static void run_draw(Call *call) {
    make_offer(call, PHASE_PLAYING, OFFER_DRAW);
}

const Command command_draw = {
    .verb = "DRAW",
    .summary = "offer a draw, or accept one",
    .details = "An offer lapses with the opponent's next move.",
    .takes_condition = true,
    .run = run_draw,
};

static void run_again(Call *call) {
    if (session_is_seated(call->session) && game_is_pairing(session_game(call->session)))
        call_refuse(call, ERROR_DISABLED, "In a tournament each round starts by itself.");
    else
        make_offer(call, PHASE_OVER, OFFER_AGAIN);
}

const Command command_again = {
    .verb = "AGAIN",
    .summary = "offer another round, or accept it",
    .details = "The marks swap, so the other player starts.",
    .takes_condition = true,
    .run = run_again,
};

static bool needs_takeback(Call *call, const Game *game) {
    if (game->settings.is_rated || game_is_pairing(game))
        return REFUSE(call, ERROR_DISABLED, "No move can be taken back in a %s.",
                      game_is_pairing(game) ? "tournament" : "rated game");
    return offer_can_undo(game, call->session->state.seat) ||
           REFUSE(call, ERROR_NO_MOVE, "You have not moved in this round.");
}

static void run_undo(Call *call) {
    if (call_needs_phase(call, PHASE_PLAYING) && needs_takeback(call, session_game(call->session)))
        make_offer(call, PHASE_PLAYING, OFFER_UNDO);
}

const Command command_undo = {
    .verb = "UNDO",
    .summary = "ask to take your last move back, or agree to that",
    .details = "Any reply to it is taken back too. The offer lapses with the next move.",
    .takes_condition = true,
    .run = run_undo,
};

static void run_decline(Call *call) {
    if (*call->arguments) {
        challenge_decline(call);
        return;
    }
    if (!call_needs_seat(call)) return;
    Game *game = session_game(call->session);
    if (game->state.offer == OFFER_NONE) {
        call_refuse(call, ERROR_NO_OFFER, "No offer stands.%s",
                    game_series(game)->phase == PHASE_OVER ? " If you want no more rounds, QUIT."
                                                           : "");
    } else if (call_needs_writable_store(call)) {
        offer_decline(game, call->session->state.seat);
        call_send_ok(call);
    }
}

const Command command_decline = {
    .verb = "DECLINE",
    .usage = "[code]",
    .summary = "refuse an offer or a challenge, or withdraw your offer",
    .takes_condition = true,
    .run = run_decline,
};
