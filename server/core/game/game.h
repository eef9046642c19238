// A live game, and the set of them all.
//
// The game layer knows nothing of commands or of the protocol's lines. Its functions change games,
// and report what happened as events to one observer, which tells the sessions.
#pragma once

#include "common/rules/words.h"
#include "server/core/game/registry.h"

enum { OWNER = 0, JOINER = 1, NO_SEAT = -1 }; // the two seats, and neither

typedef struct {
    SharedText *name; // NULL while the seat is free
    Player *player;   // NULL for a guest
    Session *session; // NULL while it has no connection of its own
    int64_t clock_ms;
    int64_t since_ms; // the game time at which its session came or went
    TokenHash token;  // unused where the joiner is the computer, or the owner again
} Seat;

// All that a rollback must put back.
typedef struct {
    Seat seats[SEATS];
    uint64_t last_round_id; // 0 until a round has finished
    int64_t clock_read_ms;  // the game time at which the seats' clocks were brought up to date
    int64_t turn_started_ms;
    int64_t updated_at; // the Unix time of its latest progress
    Series series;
    uint32_t takebacks; // in this round
    uint32_t chat_seq;  // of the latest message
    uint32_t chat_seq_limit;
    Offer offer;
    uint8_t offer_by;
    bool is_adjourned[SEATS];
    bool is_rematch_agreed; // but it waits for a player who is away
    bool is_closed;
} GameState;

// A game's place in a tournament. Zeroed for any other game.
typedef struct {
    Code tournament;
    uint8_t slots[SEATS]; // of its entrants
    uint16_t number;
} Pairing;

struct Game {
    JournaledRecord stored;
    GameState state;
    Code code;
    Pairing pairing;
    Settings settings;
    uint64_t serial;   // older games have lower ones
    Peer *peer;        // the address that opened it or its tournament; a restart may lose it
    struct Chat *chat; // NULL until something is said
    Channel channel;
    RegistryLinks links;

    // Owned by computer.c.
    Job *job;
    int64_t think_after_ms;
};

typedef enum {
    EVENT_WAITING, // someone has sat down or come back, and the first round cannot start yet
    EVENT_STARTED,
    EVENT_MOVED,
    EVENT_TIMED_OUT, // sent just before a round is lost on time
    EVENT_ENDED,
    EVENT_OFFERED,
    EVENT_DECLINED, // or withdrawn
    EVENT_AWAY,
    EVENT_BACK,
    EVENT_UNDONE,
    EVENT_RENAMED,
    EVENT_VACATED,
    EVENT_LEFT,
} GameEventKind;

typedef struct {
    GameEventKind kind;
    const Game *game;
    int seat;       // the seat that the event is about, if any
    Session *actor; // the session that caused it, which gets a reply and no event; or NULL
} GameEvent;

enum { CODE_POOL_SIZE = 32 };

typedef struct {
    RecordKind kind;
    Context *context;
    Sessions *sessions;
    Players *players;
    void (*observer)(const GameEvent *event);
    Registry registry;
    Code free_codes[CODE_POOL_SIZE]; // codes that no game has ever had
    size_t free_code_count;
    uint64_t last_serial;
    uint64_t last_round_id;
} Games;

// The board always reflects the series' moves. It follows the Game in one allocation, which has
// room only for the cells in use, so only board_copy may copy it.
static inline Board *game_board(const Game *game) {
    return (Board *)(void *)(game + 1);
}

static inline Games *games_of(const Game *game) {
    return CONTAINER_OF(game->stored.record.kind, Games, kind);
}

static inline Context *game_context(const Game *game) {
    return games_of(game)->context;
}

static inline Game *game_of_record(Record *record) {
    return CONTAINER_OF(record, Game, stored.record);
}

// Returns the game that the session plays or watches, or NULL.
static inline Game *session_game(const Session *session) {
    return session->state.channel ? CONTAINER_OF(session->state.channel, Game, channel) : NULL;
}

// Returns a closed, empty game for the caller to fill in, or NULL when out of memory.
Game *game_new(Games *games, Code code, const Settings *settings);
void game_free(Game *game);

// Call one of these before changing the game's state. game_change also has the game stored. Both
// bring its clocks up to date.
GameState *game_touch(Game *game);
GameState *game_change(Game *game);

// As game_change, for a step that counts as progress: a new player, round, move or result.
GameState *game_advance(Game *game);

void game_emit(const Game *game, GameEventKind kind, int seat, Session *actor);

// As context_log, with the game's code.
Buffer *game_log(const Game *game, LogLevel level, const char *event);

static inline const Series *game_series(const Game *game) {
    return &game->state.series;
}

static inline Session *game_session(const Game *game, int seat) {
    return game->state.seats[seat].session;
}

static inline Mark game_mark(const Game *game, int seat) {
    return series_mark_of(game_series(game), seat);
}

// Whether it is a tournament's game. The tournament starts its rounds and handles absence.
static inline bool game_is_pairing(const Game *game) {
    return game->pairing.number != 0;
}

// The player whose seat the session has, even if it came by the token alone; or NULL.
static inline Player *session_seat_player(const Session *session) {
    return session_is_seated(session)
               ? session_game(session)->state.seats[session->state.seat].player
               : NULL;
}

// Returns all sanctions on the session, its player, its seat's player or its address.
Sanction session_sanction(const Games *games, const Session *session);

static inline bool game_has_clock(const Game *game) {
    return game->settings.clock.base_s > 0;
}

static inline bool game_is_between_people(const Game *game) {
    return opponent_is_person(game->settings.opponent);
}

// Whether the seat is taken by someone who has a token and a connection of their own.
static inline bool game_has_person(const Game *game, int seat) {
    return game->state.seats[seat].name && (seat == OWNER || game_is_between_people(game));
}

// Whether it is an invitation for one player, who has not answered yet.
static inline bool game_is_challenge(const Game *game) {
    return game->settings.invitee && !game->state.is_closed && !game->state.seats[JOINER].name;
}

static inline bool game_is_away(const Game *game, int seat) {
    return game_has_person(game, seat) && !game_session(game, seat);
}

static inline int game_seat_to_move(const Game *game) {
    return series_seat_of(game_series(game), series_turn(game_series(game)));
}

// The player must hold a seat in the game. If they hold both, this returns OWNER.
static inline int game_seat_of(const Game *game, const Player *player) {
    return game->state.seats[OWNER].player == player ? OWNER : JOINER;
}

// The game must be rated. Returns NULL only if a new rating is needed and memory has run out.
PlayerRating *game_rating(const Game *game, int seat);

// Both return an empty string for a free seat.
const char *game_name(const Game *game, int seat);
const char *game_name_of_mark(const Game *game, Mark mark);

// A random number. In a game with a seed, it depends only on that and on the round's moves.
uint64_t game_chance(const Game *game);

bool game_clock_is_running(const Game *game);
int64_t game_time_left_ms(const Game *game, int seat);

// Walks the connected players, then the watchers. Pass NULL to start.
Session *game_next_session(const Game *game, const Session *previous);
