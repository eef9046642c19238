// The client without I/O. Server lines and the player's wishes go in; commands and notices come
// out. Both views show this one model.
#pragma once

#include "client/model/game_choice.h"
#include "client/model/listings.h"
#include "client/model/tables.h"

enum {
    MAX_AWAITED_REPLIES = 16,

    RETRY_AFTER_MS = 1000,
    QUIT_WITHIN_MS = 3000,
    GIVE_UP_AFTER_MS = 5 * 60 * 1000, // of trying to reconnect to a game
};

// Who the client is to the server.
typedef struct {
    bool is_guest;                 // never registers
    bool is_key_given;             // the user gave the key, so never register a new player instead
    char key[MAX_TOKEN_BYTES + 1]; // empty until there is one
    char new_key[MAX_TOKEN_BYTES + 1]; // of the latest REKEY
    char id[MAX_CODE_BYTES + 1];       // empty unless this connection is logged in
    char name[MAX_NAME_BYTES + 1];
} Identity;

// What the reply to HELLO said of the server.
typedef struct {
    bool is_members_only;
    int web_port; // 0 for none
    char web_url[512];
} Features;

typedef enum {
    NOTICE_UNREACHABLE, // no server has answered yet
    NOTICE_NOT_ENTERED, // NEW, JOIN or the like was refused
    NOTICE_WAITING,     // for the first round
    NOTICE_STARTED,     // a round begins
    NOTICE_CAUGHT_UP,   // we have the state of a round that had already begun
    NOTICE_MOVED,
    NOTICE_ENDED,
    NOTICE_OFFERED,   // by the opponent
    NOTICE_NEWS,      // of answers to offers, of absences and of the link
    NOTICE_ANNOUNCED, // by the operator
    NOTICE_CHAT,      // "Name: text"
    NOTICE_SAID,      // the server has taken the player's own message; only on the full screen
    NOTICE_REFUSED,   // something that the player did was refused
    NOTICE_LISTED,
    NOTICE_IDENTIFIED,  // logged in, registered, or given a new key
    NOTICE_KEY_REFUSED, // the receiver may call model_log_in with another key
    NOTICE_RENAMED,
    NOTICE_REVIEWABLE, // the rounds that model_ask_rounds asked for are here
    NOTICE_FINISHED,   // the session is over, and so is the seat
    NOTICE_FAILED,     // the session cannot go on; `token` says whether a seat is still held
} NoticeKind;

// The text is for the player, and safe to show. It may be empty.
typedef void Notify(void *context, NoticeKind kind, const char *text);

typedef enum {
    ACTION_NONE,
    ACTION_MOVE,
    ACTION_RESIGN,
    ACTION_DRAW,
    ACTION_AGAIN,
    ACTION_UNDO,
    ACTION_DECLINE,
    ACTION_CLAIM,
} ActionKind;

// The state of a game, as `if=` names it.
typedef struct {
    char text[2 * MAX_CODE_BYTES + 32];
} Condition;

// What the player did, kept until the server confirms or refuses it.
typedef struct {
    ActionKind kind;
    int row;
    int column;
    Condition meant_for;
    bool was_sent;
} Action;

typedef enum {
    STAGE_LOBBY,
    STAGE_ENTERING,
    STAGE_IN_GAME,
    STAGE_QUITTING,
    STAGE_DONE,
} Stage;

// An ERR line does not name its command, so the model remembers what each reply is to.
typedef enum {
    ASKED_HELLO,
    ASKED_NAME,
    ASKED_ENTRY,
    ASKED_RETURN,
    ASKED_ACTION,
    ASKED_SAY,
    ASKED_HINT,
    ASKED_LIST,
    ASKED_SUBSCRIBE,
    ASKED_MORE_LIST, // a listing whose rows go ahead of the last one's
    ASKED_QUIT,
    ASKED_ADJOURN,
    ASKED_LOGIN,
    ASKED_REGISTER,
    ASKED_REKEY,
    ASKED_RENAME,
    ASKED_TABLE,
    ASKED_PEOPLE, // to find whom to challenge
    ASKED_DECLINE,
    ASKED_RIVALRY,
    ASKED_CHAT,
    ASKED_ROUNDS,
    ASKED_REVIEW,
    ASKED_WITHDRAW,
    ASKED_NEIGHBOURS, // the list of other games that a watcher can switch to
    ASKED_SWITCH,     // WATCH for one of those games
    ASKED_OUTCOME,    // the result of a series that ended while we were away
} Asked;

// The all-time score against the opponent.
typedef struct {
    bool is_known;
    int64_t wins;
    int64_t losses;
    int64_t draws;
} Rivalry;

typedef struct {
    Notify *notify;
    void *context;
    int64_t now_ms;  // the caller keeps this up to date
    Buffer outgoing; // commands for the server; the caller sends and clears them

    bool is_full_screen; // it shows some things by itself that the plain view must be told
    Features features;
    Identity identity;

    Stage stage;
    bool is_changing_games; // JOIN was sent by a connection that still waits in a game of its own
    bool entry_waits;       // the entry is held back until HELLO and LOGIN are answered
    GameChoice choice;
    Action action;
    GameState game;
    GameList list;
    Replay replay;
    GameState reviewed; // the past position on show, while `game` goes on
    Review review;
    TextTable table;
    Rivalry rivalry;
    int64_t chat_seq;                // of the latest message seen
    uint32_t auto_drawn_round;       // the last round in which we offered a draw automatically
    char token[MAX_TOKEN_BYTES + 1]; // empty unless a seat is held
    int hint;                        // a cell, or NO_CELL

    char tournament[MAX_CODE_BYTES + 1]; // that the player has entered, if any
    bool is_absent;                      // the server has marked the player absent
    bool has_tournament_ended;
    bool wants_next_game; // a watcher asked for the next game, not the previous one

    bool is_linked; // a connection is open
    bool is_online; // and the server has answered on it, with the game if there is one
    bool was_ever_online;
    int64_t give_up_ms;
    int64_t retry_ms; // when to resend a command that failed for a temporary reason
    bool is_retrying;
    Problem parting; // why the server closed the link, if it said
    Problem refusal; // why an entry was refused; kept while we ask if its series has ended
    char topics[2 * MAX_CODE_BYTES]; // that this connection has subscribed to
    bool has_news;                   // what the view lists may have changed

    Asked awaited[MAX_AWAITED_REPLIES];
    size_t awaited_count;
    Buffer unconfirmed_chat; // the messages whose SAY awaits its reply, each with its terminator
    Buffer sentence;
} Model;

void model_init(Model *model, Notify *notify, void *context);
void model_free(Model *model);

// From the link.
void model_link_up(Model *model);
void model_link_down(Model *model, const char *cause);
void model_receive(Model *model, char *line);

// Call model_tick no later than the time that model_deadline_ms returns.
int64_t model_deadline_ms(const Model *model);
void model_tick(Model *model);

// From the player. An entry or an action waits for the link if need be.
void model_enter(Model *model, const GameChoice *choice);
void model_act(Model *model, ActionKind kind, int row, int column);
bool model_say(Model *model, const char *text); // true if it was sent
void model_ask_hint(Model *model);

// A view that shows a listing calls this on every pass, with the topics that it depends on. It
// returns true when the view should ask for that listing, and there is then room to do so.
bool model_needs_refresh(Model *model, const char *topics);
void model_ask_list(Model *model);
// Like model_ask_list, but the list begins with the player's challenges, held games and the open
// tournaments, and ends with the people they know.
void model_ask_lobby(Model *model);
void model_decline(Model *model, const char *code); // a challenge
// For a player who is waiting for a stranger: gives up that wait to join the game with this code.
void model_join_instead(Model *model, const char *code);
void model_ask_rounds(Model *model); // of the present game, into `replay`
void model_ask_review(Model *model); // of its latest finished round, which comes as news
void model_quit(Model *model);
// Like model_quit, but the player stays in the game if leaving has come to cost a round meanwhile.
void model_leave(Model *model);
void model_adjourn(Model *model); // ends the session, but keeps the seat

void model_log_in(Model *model, const char *key);          // on this connection and every later one
void model_replace_key(Model *model, const char *new_key); // which must already be saved
void model_rename(Model *model, const char *name);
bool model_ask_table(Model *model, TableKind kind, Rules rules); // false if it must be asked later

bool model_ask_standings(Model *model, const char *code); // false if it must be asked later
void model_enter_again(Model *model);                     // rejoins the tournament after an absence
void model_withdraw(Model *model);
void model_watch_neighbour(Model *model, bool is_next);
// Resets the state of the connection. Call this after closing the link to open another.
void model_forget_link(Model *model);
// Drops the key and any place in a queue, because the next connection is to another server. Returns
// false if the player has a seat, which only the old server could give back.
bool model_forget_server(Model *model);

bool model_awaits(const Model *model, Asked asked);

// Whether something that the player did is still waiting for its reply.
bool model_is_busy(const Model *model);

// Before the first round: whether a friend needs the code, and what the wait is for.
bool model_invites(const Model *model);
const char *model_waiting_text(const Model *model);

static inline bool model_is_player(const Model *model) {
    return model->token[0] != '\0';
}

static inline bool model_waits_for_stranger(const Model *model) {
    return model->stage == STAGE_IN_GAME && model_is_player(model) && !model->tournament[0] &&
           model->game.phase == PHASE_WAITING && model->game.terms.opponent == VS_ANYONE;
}

// Whether it is somebody else's public game, with a free seat.
static inline bool model_may_join(const Model *model, const ListedGame *game) {
    return game->kind == LISTED_WAITING && strcmp(game->code, model->game.code) != 0;
}

// Whether we hold a seat in a game that has not ended.
static inline bool model_is_seated(const Model *model) {
    return model_is_player(model) && model->stage != STAGE_DONE;
}

// Whether HELLO or LOGIN is still unanswered, so that we do not yet know who we are.
static inline bool model_is_greeting(const Model *model) {
    return model_awaits(model, ASKED_HELLO) || model_awaits(model, ASKED_LOGIN);
}

// The code of the tournament that the player has entered, or else of the watched game's. May be "".
static inline const char *model_tournament_code(const Model *model) {
    return model->tournament[0] ? model->tournament : model->game.tournament;
}

static inline bool model_may_adjourn(const Model *model) {
    return model_is_seated(model) && model->game.terms.hold_s && model->identity.key[0];
}
