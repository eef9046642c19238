// What the core keeps in the store rather than in memory: the rows that it adds to a Batch, and
// the queries that its jobs make. All are plain data, so they can cross threads.
#pragma once

#include "common/rules/series.h"
#include "common/rules/settings.h"
#include "common/util/ip.h"

// These numbers are stored.
typedef enum { ENTRY_GAME = 1 } EntryType;

typedef enum {
    ROW_ROUND,
    ROW_CLOSED_GAME,
    ROW_PLAYER,
    ROW_RATING,
    ROW_MEMBER,
    ROW_RENAMED,
    ROW_SANCTION,
    ROW_TOURNAMENT,
    ROW_ENTRANT,
    ROW_PAIRING
} RowType;

typedef struct {
    char text[CODE_CHARS + 1];
} Code;

typedef struct {
    char text[MAX_NAME_BYTES + 1];
} Name;

#define STAND_IN_NAME "Anonymous" // of a player who has been forgotten

// The private key of the server's own certificate: an Ed25519 key, which is any 32 random bytes.
typedef struct {
    uint8_t bytes[32];
} CertificateKey;

enum { TOKEN_BYTES = 16 };

// The hash of a seat's token, or of a player's key.
typedef struct {
    uint8_t bytes[TOKEN_BYTES];
} TokenHash;

typedef uint64_t PlayerId;
enum { NO_PLAYER = 0, MAX_PLAYER_ID = INT32_MAX };
#define MAX_ROUND_ID (INT64_C(1) << 60)

typedef struct {
    uint32_t wins;
    uint32_t losses;
    uint32_t draws;
} Totals;

static inline uint32_t half_points_of(Totals totals) {
    return 2 * totals.wins + totals.draws;
}

// Returns the same totals from the opponent's side.
static inline Totals totals_reversed(Totals totals) {
    return (Totals){totals.losses, totals.wins, totals.draws};
}

typedef struct {
    double rating;
    double deviation;
    double volatility;
    uint32_t rounds;
    int64_t rated_at; // Unix time
} Rating;

// A game's rounds form a chain, from the latest back to the first.
typedef struct {
    uint64_t id;
    uint64_t previous_id;
    int64_t ended_at;
    PlayerId x_player;
    PlayerId o_player;
    Opponent opponent;
    TimeControl clock;
    bool is_rated;
    bool has_terms; // the three above, which format 1 did not keep
    Rules rules;
    uint32_t round;
    Status result;
    Reason reason;
    Fault fault; // with REASON_RESIGN, if the loser was a program that failed
    Code code;
    Code tournament; // empty for none
    int opening_length;
    Name x_name;
    Name o_name;
    Moves moves;
} RoundRow;

// X and O are as in the game's last finished round.
typedef struct {
    uint64_t last_round_id;
    PlayerId x_player;
    PlayerId o_player;
    Totals score; // X's
    Code code;
} ClosedGameRow;

// Each is a bit, so that it can be lifted alone. These numbers are stored.
typedef enum { SANCTION_NONE, SANCTION_MUTED, SANCTION_BANNED, SANCTION_BOTH } Sanction;

// An address is sanctioned together with its group: see ip_group_text.
typedef IpText AddressGroup;

typedef struct {
    AddressGroup group;
    Sanction sanction;
} SanctionRow;

// What tells the members of a roster apart: "id:" or "name:", and that column's text.
typedef struct {
    char text[sizeof "name:" + MAX_NAME_BYTES];
} RosterId;

typedef struct {
    PlayerId id;
    RosterId roster_id;
} MemberRow;

// A ROW_RENAMED is just a PlayerId: their new name is to replace the old in their rounds.

// What the core decides about a player, apart from the name. The same struct is in the player's
// record and in their row, so a member that is added here needs only a column in schema.c.
typedef struct {
    TokenHash key;
    int64_t seen_at; // Unix time, to within a day
    Sanction sanction;
    bool is_member; // the operator added them
    bool has_fixed_name;
    bool is_forgotten;
} Account;

typedef struct {
    PlayerId id;
    Name name;
    Account account;

    // The store maintains these, and ignores them in a batch.
    RosterId roster_id;
    uint32_t rounds;
    Totals totals;
    bool is_being_scrubbed; // an old name is being taken out of their rounds
    uint64_t scrubbed_to;   // the id of the last round that is done
} PlayerRow;

typedef struct {
    PlayerId player;
    Rules rules;
    Rating rating;
} RatingRow;

typedef enum {
    QUERY_ROUNDS,
    QUERY_SERIES,
    QUERY_PLAYER,
    QUERY_PEOPLE,
    QUERY_RANKING,
    QUERY_STANDINGS,
    QUERY_TOURNAMENT,
    QUERY_TOURNAMENTS
} QueryKind;

// The first member of each query struct below. `kind` says which struct that is, so that the store
// can get from a pointer to this member back to the whole query.
typedef struct {
    QueryKind kind;
    size_t most; // rows that are wanted
    Buffer rows; // the result, as an array of the structs that each query names
} Query;

// A game's RoundRows, latest first.
typedef struct {
    Query head;
    Code code;
    uint64_t last_round_id; // where the chain starts; 0 to look the code up among closed games
} RoundsQuery;

typedef struct {
    RoundRow last_round;
    Totals score; // X's
} SeriesRow;

// The SeriesRows of a player's closed games, latest first.
typedef struct {
    Query head;
    PlayerId player;
    uint64_t before_id; // of the last round; 0 to start with the latest
} SeriesQuery;

// One player. It uses no rows: the results are the members from `is_found` on.
typedef struct {
    Query head;
    PlayerId id; // NO_PLAYER to look up the roster id if there is one, or else the key
    RosterId roster_id;
    TokenHash key;
    PlayerId asker;        // optional
    bool finds_key_holder; // also look up who has that key, if anyone

    bool is_found;
    PlayerId key_holder;
    PlayerRow row;
    Totals askers_totals; // against this player
    size_t rating_count;
    RatingRow ratings[MAX_RULES];
} PlayerQuery;

typedef struct {
    PlayerId id;
    Name name;
    Totals askers_totals;
} PersonRow;

// The PersonRows of those whom the asker knows. The most played come first.
typedef struct {
    Query head;
    PlayerId asker;
    bool is_member;
} PeopleQuery;

typedef struct {
    PlayerId player; // NO_PLAYER for one who has been forgotten
    Name name;
    Rating rating;
} RankRow;

// RankRows, best first.
typedef struct {
    Query head;
    Rules rules;
} RankingQuery;

typedef struct TournamentQuery TournamentQuery; // see tournament_rows.h

// TournamentRows: running ones first, then open ones.
typedef struct {
    Query head;
    PlayerId asker; // optional: theirs are included even if unlisted
} TournamentsQuery;

typedef struct History {
    // Fills in the query's results. Returns false if the store cannot be read.
    bool (*read)(struct History *history, Query *query);
} History;

// For start-up, which reads the players who hold seats.
typedef struct {
    void *context;
    void (*find)(void *context, PlayerQuery *query);
} PlayerSource;

static_assert(CODE_CHARS < 8, "a code must fit an entry's key");

// A game's key in the journal is its code's bytes, the first one lowest.
static inline uint64_t code_key(Code code) {
    uint64_t key = 0;
    for (size_t i = CODE_CHARS; i-- > 0;)
        key = key << 8 | (uint8_t)code.text[i];
    return key;
}

static inline Code code_of_key(uint64_t key) {
    Code code = {{0}};
    for (size_t i = 0; i < CODE_CHARS; i++, key >>= 8)
        code.text[i] = (char)(key & 0x7f);
    return code;
}
