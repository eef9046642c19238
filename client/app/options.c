#include "client/app/options.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/link/link.h"
#include "common/files/lines.h"
#include "common/os/flags.h"
#include "common/os/system.h"
#include "common/rules/drawing.h"
#include "common/rules/series.h"
#include "common/rules/words.h"
#include "common/util/text.h"
#include "common/wire/names.h"

enum {
    MAX_MARGIN = 200,
    DEFAULT_SECONDS = 2,
    PROOF_SECONDS = 3600,
    MAX_SECONDS = 86400,
    MAX_THREADS = 256,
    DEFAULT_TABLE_MB = 512,
    MAX_TABLE_MB = SIZE_MAX > UINT32_MAX ? 1 << 20 : 2048,
    DEFAULT_MOVE_MS = 5000
};

typedef enum {
    FLAG_INVITE,
    FLAG_CHALLENGE,
    FLAG_JOIN,
    FLAG_COMPUTER,
    FLAG_LOCAL,
    FLAG_RESUME,
    FLAG_WATCH,
    FLAG_REPLAY,
    FLAG_LIST,
    FLAG_HISTORY,
    FLAG_ENTER,
    FLAG_STANDINGS,
    FLAG_NAME,
    FLAG_KEY,
    FLAG_GUEST,
    FLAG_RATED,
    FLAG_SIZE,
    FLAG_K,
    FLAG_RULES,
    FLAG_CLOCK,
    FLAG_FIRST,
    FLAG_FROM,
    FLAG_SEED,
    FLAG_PLAIN,
    FLAG_TRACE,
    FLAG_BOT,
    FLAG_MOVE_MS,
    FLAG_ROUNDS,
    FLAG_STAY,
    FLAG_HOST,
    FLAG_PORT,
    FLAG_TLS,
    FLAG_TLS_CA,
    FLAG_NO_TLS,
    FLAG_SAME_SERVER,
    FLAG_STATE,
    FLAG_LAST,
    FLAG_ENCODING,
    FLAG_MARGIN,
    FLAG_FORMAT,
    FLAG_SOLVE,
    FLAG_REVIEW,
    FLAG_ALL,
    FLAG_PROOF,
    FLAG_SECONDS,
    FLAG_TABLE_MB,
    FLAG_THREADS,
} FlagId;

static const Flag flags[] = {
    [FLAG_INVITE] = {"invite", NULL, "open a private game, and show how a friend joins it",
                     "What to do (default: play whoever asks for the same game)"},
    [FLAG_CHALLENGE] = {"challenge", "PLAYER", "invite somebody you have played, by name or id",
                        NULL},
    [FLAG_JOIN] = {"join", "CODE", "take the free seat in a game", NULL},
    [FLAG_COMPUTER] = {"computer", "[LEVEL]",
                       "play the computer: 1 to 8, easy, medium or best (default)", NULL},
    [FLAG_LOCAL] = {"local", NULL, "no server: two at one keyboard, or with --computer", NULL},
    [FLAG_RESUME] = {"resume", "[CODE]", "go back to a game or a tournament that you were in",
                     NULL},
    [FLAG_WATCH] = {"watch", "CODE", "watch a game", NULL},
    [FLAG_REPLAY] = {"replay", "[CODE]", "step through a game's rounds (default: your latest)",
                     NULL},
    [FLAG_LIST] = {"list", NULL, "list the public games, with their scores", NULL},
    [FLAG_HISTORY] = {"history", NULL, "list your held games and past series", NULL},
    [FLAG_ENTER] = {"enter", "CODE", "play in a tournament, or come back to it", NULL},
    [FLAG_STANDINGS] = {"standings", "CODE", "print a tournament's table", NULL},
    [FLAG_NAME] = {"name", "TEXT", "your name; each name is a player of its own", "The game"},
    [FLAG_KEY] = {"key", "KEY", "be the player with that key; - asks for it", NULL},
    [FLAG_GUEST] = {"guest", NULL, "play as nobody, with no history", NULL},
    [FLAG_RATED] = {"rated", NULL, "play for a rating", NULL},
    [FLAG_SIZE] = {"size", "N", "an N by N board, from 3 to 9", NULL},
    [FLAG_K] = {"k", "K", "marks in a row to win (default: the size)", NULL},
    [FLAG_RULES] = {"rules", "standard|ultimate",
                    "Ultimate is nine small boards, and needs no size", NULL},
    [FLAG_CLOCK] = {"clock", "S[+I]", "S seconds each a round, plus I for every move", NULL},
    [FLAG_FIRST] = {"first", "me|them|random", "who starts (default random)", NULL},
    [FLAG_FROM] = {"from", "MOVES", "begin each round with those moves, as in \"1,1 0,0\"", NULL},
    [FLAG_SEED] = {"seed", "N", "with --computer: repeat the toss, and the moves up to level 7",
                   NULL},
    [FLAG_PLAIN] = {"plain", NULL, "line by line, instead of the full screen", NULL},
    [FLAG_TRACE] = {"trace", "FILE", "write every line sent and received to FILE", NULL},
    [FLAG_BOT] = {"bot", "PROGRAM", "[NAME=][KIND:]COMMAND makes the moves",
                  "A program as the player"},
    [FLAG_MOVE_MS] = {"move-ms", "N", "its time for a move (default 5000)", NULL},
    [FLAG_ROUNDS] = {"rounds", "N", "ask for so many rounds, and then leave", NULL},
    [FLAG_STAY] = {"stay", NULL, "open the same game again when the opponent leaves", NULL},
    [FLAG_HOST] = {"host", "HOST", "its name or address (default localhost)", "The server"},
    [FLAG_PORT] = {"port", "N", "its port (default 7333)", NULL},
    [FLAG_TLS] = {"tls", NULL, "for a --tls-port: verify its certificate and name", NULL},
    [FLAG_TLS_CA] = {"tls-ca", "FILE", "the same, trusting the certificate in FILE", NULL},
    [FLAG_NO_TLS] = {"no-tls", NULL, "do not encrypt, for a server that cannot", NULL},
    [FLAG_SAME_SERVER] = {"same-server", NULL, "give your saved keys to its changed certificate",
                          NULL},
    [FLAG_STATE] = {"state", "MARKS", "report on a board, as in XBXBOOOBX; - reads standard input",
                    "Board strings (no server needed)"},
    [FLAG_LAST] = {"last", "R,C", "with --rules ultimate, the latest move on that board", NULL},
    [FLAG_ENCODING] = {"encoding", "NAME", "of standard input, such as windows-1252, if not UTF-8",
                       NULL},
    [FLAG_MARGIN] = {"margin", "N", "indent the report's board by N (default 12)", NULL},
    [FLAG_FORMAT] = {"format", "report|line|json", "line and json give one line for each board",
                     NULL},
    [FLAG_SOLVE] = {"solve", "MARKS", "who wins with best play, and by which move",
                    "The solver (no server needed)"},
    [FLAG_REVIEW] = {"review", "MOVES", "judge each move of a round, as in \"1,1 0,1 0,0\"", NULL},
    [FLAG_ALL] = {"all", NULL, "with --solve, the value of every free cell", NULL},
    [FLAG_PROOF] = {"proof", "FILE", "with --solve, write a proof for ttt-check-proof", NULL},
    [FLAG_SECONDS] = {"seconds", "N", "the most for each board (default 2; with --proof, 3600)",
                      NULL},
    [FLAG_TABLE_MB] = {"table-mb", "N", "MiB for the positions that it remembers (default 512)",
                       NULL},
    [FLAG_THREADS] = {"threads", "N", "for a long proof of a draw (default: one a core)", NULL},
};

typedef struct {
    Options *options;
    bool is_given[COUNT_OF(flags)];
    const char *mode_flag;
    int bare_flag; // the previous word, if it was --computer or --replay with no value
    bool has_host;
    const char *link;
    const char *from;
} Parse;

static bool take_mode(Parse *parse, FlagId flag, Mode mode, Problem *problem) {
    if (parse->mode_flag && parse->options->mode != mode)
        return FAIL(problem, "give either this or --%s.", parse->mode_flag);
    parse->mode_flag = flags[flag].name;
    parse->options->mode = mode;
    return true;
}

static bool take_code(GameChoice *choice, const char *value, Problem *problem) {
    game_choice_set_code(choice, value);
    return choice->key[0] || FAIL(problem, "give the code, like K7QM3X.");
}

static bool take_host(Parse *parse, const char *value, Problem *problem) {
    if (parse->has_host)
        return FAIL(problem,
                    "'%.40s' is one word too many. Put quotes around a value with spaces, "
                    "write a port as HOST:PORT, and a code after --join.",
                    value);
    parse->has_host = true;
    return address_read(&parse->options->address, value, problem);
}

static bool take_key(Options *options, const char *value, Problem *problem) {
    const char *in_link = strstr(value, "#key=");
    char key[sizeof options->key];
    text_copy(key, sizeof key, in_link ? in_link + strlen("#key=") : value);
    text_make_safe(key);
    text_copy(options->key, sizeof options->key, text_trim(key));
    return options->key[0] || FAIL(problem, "give the key that the profile shows.");
}

// Other users of the machine can read a command line, so the key is blanked out of it.
static bool take_key_and_hide_it(Options *options, char *word, Problem *problem) {
    char *secret = strstr(word, "#key=") ? strstr(word, "#key=") + strlen("#key=") : word;
    const bool is_taken = take_key(options, word, problem);
    memset(secret, '*', strlen(secret));
    return is_taken;
}

// From a pipe it takes one line, a byte at a time, and leaves the rest for the game.
static bool ask_for_key(Options *options, Problem *problem) {
    char line[MAX_COMMAND_BYTES] = "";
    if (isatty(STDIN_FILENO)) {
        const char *typed = getpass("Your key (it is not shown): ");
        return take_key(options, typed ? typed : "", problem);
    }
    char byte = 0;
    for (size_t length = 0;
         length + 1 < sizeof line && read(STDIN_FILENO, &byte, 1) == 1 && byte != '\n';)
        if (byte != '\r') line[length++] = byte;
    return take_key(options, line, problem);
}

static bool finish_key(Options *options, Problem *problem) {
    const char *variable = getenv("TTT_KEY");
    const bool is_taken =
        options->key[0] || options->is_guest ||
        (options->asks_for_key ? ask_for_key(options, problem)
                               : !variable || !*variable || take_key(options, variable, problem));
    unsetenv("TTT_KEY"); // or a --bot would get it
    return is_taken;
}

static bool take_format(Options *options, const char *value, Problem *problem) {
    const int found = word_find((const char *const[]){"report", "line", "json", NULL}, value);
    if (found == NO_WORD) return FAIL(problem, "the format is report, line or json.");
    options->format = (Format)found;
    return true;
}

static bool take_game(Parse *parse, FlagId flag, const char *code, Problem *problem) {
    static const struct {
        Mode mode;
        ChoiceKind kind;
    } ways[] = {
        [FLAG_JOIN] = {MODE_JOIN, CHOICE_JOIN},
        [FLAG_WATCH] = {MODE_WATCH, CHOICE_WATCH},
        [FLAG_REPLAY] = {MODE_REPLAY, CHOICE_REPLAY},
        [FLAG_ENTER] = {MODE_ENTER, CHOICE_ENTER},
        [FLAG_STANDINGS] = {MODE_STANDINGS, CHOICE_ENTER},
    };
    GameChoice *choice = &parse->options->choice;
    choice->kind = ways[flag].kind;
    return take_mode(parse, flag, ways[flag].mode, problem) &&
           (!code || take_code(choice, code, problem));
}

// A link to the web page does what the flag for that page would do.
static bool take_link(Parse *parse, char *link, Problem *problem) {
    parse->link = link;
    if (strstr(link, "#key=")) return take_key_and_hide_it(parse->options, link, problem);
    if (strstr(link, "#/login")) {
        parse->options->asks_for_key |= !getenv("TTT_KEY");
        return true;
    }
    if (!strchr(link, '#')) return true;
    static const FlagId flag_for[] = {[CHOICE_JOIN] = FLAG_JOIN,
                                      [CHOICE_WATCH] = FLAG_WATCH,
                                      [CHOICE_REPLAY] = FLAG_REPLAY,
                                      [CHOICE_ENTER] = FLAG_ENTER};
    return take_game(parse, flag_for[game_choice_kind_of_link(link)], link, problem);
}

// Takes a word that is not a flag. It may be the optional value of the flag before it.
static bool take_operand(Parse *parse, int bare_flag, char *word, Problem *problem) {
    GameChoice *choice = &parse->options->choice;
    if (bare_flag == FLAG_REPLAY) return take_code(choice, word, problem);
    if (strstr(word, "://")) return take_link(parse, word, problem);
    if (bare_flag == FLAG_COMPUTER && settings_read_level(word, &choice->settings.level, problem))
        return true;
    return take_host(parse, word, problem);
}

// The functions below each take one group of flags, as --help shows them.

static bool take_action(Parse *parse, FlagId flag, char *value, Problem *problem) {
    GameChoice *choice = &parse->options->choice;
    switch (flag) {
    case FLAG_INVITE:
        choice->settings.opponent = VS_FRIEND;
        return take_mode(parse, flag, MODE_INVITE, problem);
    case FLAG_CHALLENGE:
        choice->settings.opponent = VS_FRIEND;
        if (settings_read_player(value, &choice->settings.invitee))
            return take_mode(parse, flag, MODE_INVITE, problem);
        choice->settings.invitee = 0;
        return take_mode(parse, flag, MODE_INVITE, problem) &&
               game_choice_set_name(choice->invitee, text_trim(value), problem);
    case FLAG_COMPUTER:
        choice->settings.opponent = VS_COMPUTER;
        return take_mode(parse, flag, MODE_COMPUTER, problem) &&
               (!value || settings_read_level(value, &choice->settings.level, problem));
    case FLAG_LOCAL:
        parse->options->is_local = true;
        return true;
    case FLAG_RESUME:
        // `finish` sets the mode, because --resume may be added to the flags of a run that was cut
        // off.
        if (value) text_copy(choice->code, sizeof choice->code, text_trim(value));
        return true;
    case FLAG_LIST:
        return take_mode(parse, flag, MODE_LIST, problem);
    case FLAG_HISTORY:
        return take_mode(parse, flag, MODE_HISTORY, problem);
    default:
        return take_game(parse, flag, value, problem);
    }
}

static bool take_game_flag(Parse *parse, FlagId flag, char *value, Problem *problem) {
    Options *options = parse->options;
    Settings *settings = &options->choice.settings;
    switch (flag) {
    case FLAG_NAME:
        return game_choice_set_name(options->choice.name, text_trim(value), problem);
    case FLAG_KEY:
        options->asks_for_key = strcmp(value, "-") == 0;
        return options->asks_for_key || take_key_and_hide_it(options, value, problem);
    case FLAG_SIZE:
        return rules_read_board(value, &settings->rules, problem) == SIZE_OK;
    case FLAG_RULES:
        return rules_read_variant(value, &settings->rules.variant, problem);
    case FLAG_K:
        return rules_read_k(value, MAX_SIZE, &settings->rules.k, problem);
    case FLAG_CLOCK:
        return settings_read_clock(value, &settings->clock, problem);
    case FLAG_SEED:
        return settings_read_seed(value, settings, problem);
    case FLAG_TRACE:
        options->trace_path = value;
        return true;
    case FLAG_FIRST:
        return settings_read_first(value, &settings->first, problem);
    default:
        if (flag == FLAG_FROM) parse->from = value; // it is read once the rules are known
        options->is_guest |= flag == FLAG_GUEST;
        options->is_plain |= flag == FLAG_PLAIN;
        settings->is_rated |= flag == FLAG_RATED;
        return true;
    }
}

static bool take_bot_flag(Options *options, FlagId flag, char *value, Problem *problem) {
    if (flag == FLAG_STAY) return options->stays = true;
    if (flag == FLAG_MOVE_MS)
        return flag_integer(value, 1, MAX_SECONDS * 1000, &options->move_ms, problem);
    if (flag == FLAG_ROUNDS) return flag_integer(value, 1, 1000000, &options->rounds, problem);
    if (options->bot.command)
        return FAIL(problem,
                    "a client seats one program. To play two against each other, use ttt-match.");
    if (strncmp(value, "computer:", strlen("computer:")) == 0)
        return FAIL(
            problem,
            "the computer plays by itself only in ttt-match. To play against it, use --computer.");
    return program_spec_read(value, &options->bot, problem) &&
           (!options->bot.name || name_is_valid(options->bot.name, problem));
}

static bool take_server_flag(Parse *parse, FlagId flag, char *value, Problem *problem) {
    Address *address = &parse->options->address;
    if (flag == FLAG_HOST) return take_host(parse, value, problem);
    if (flag == FLAG_PORT) return flag_integer(value, 1, MAX_PORT, &address->port, problem);
    address->is_clear |= flag == FLAG_NO_TLS;
    parse->options->is_same_server |= flag == FLAG_SAME_SERVER;
    if (flag > FLAG_TLS_CA) return true;
    address->uses_tls = true;
    // The full path is kept, because a saved seat may be resumed from another folder.
    return flag == FLAG_TLS || realpath(value, address->tls_ca) ||
           FAIL(problem, "%s: %s", value, strerror(errno));
}

static bool take_board_flag(Parse *parse, FlagId flag, char *value, Problem *problem) {
    Options *options = parse->options;
    switch (flag) {
    case FLAG_STATE:
    case FLAG_SOLVE:
        options->marks = value;
        return take_mode(parse, flag, flag == FLAG_STATE ? MODE_STATE : MODE_SOLVE, problem);
    case FLAG_REVIEW:
        options->marks = value;
        return take_mode(parse, flag, MODE_REVIEW, problem);
    case FLAG_ENCODING:
        return lines_know_encoding(options->encoding = value, problem);
    case FLAG_MARGIN:
        return flag_integer(value, 0, MAX_MARGIN, &options->margin, problem);
    case FLAG_FORMAT:
        return take_format(options, value, problem);
    case FLAG_SECONDS:
        return flag_integer(value, 1, MAX_SECONDS, &options->seconds, problem);
    case FLAG_TABLE_MB:
        return flag_integer(value, 1, MAX_TABLE_MB, &options->table_mb, problem);
    case FLAG_THREADS:
        return flag_integer(value, 1, MAX_THREADS, &options->threads, problem);
    default:
        if (flag == FLAG_PROOF) options->proof_path = value;
        if (flag == FLAG_LAST) options->last = value;
        options->shows_all |= flag == FLAG_ALL;
        return true;
    }
}

static bool take(void *context, int flag, char *value, Problem *problem) {
    Parse *parse = context;
    const int bare_flag = parse->bare_flag;
    parse->bare_flag =
        (flag == FLAG_COMPUTER || flag == FLAG_REPLAY) && !value ? flag : FLAG_OPERAND;
    if (flag == FLAG_OPERAND) return take_operand(parse, bare_flag, value, problem);
    parse->is_given[flag] = true;
    if (flag < FLAG_NAME) return take_action(parse, (FlagId)flag, value, problem);
    if (flag < FLAG_BOT) return take_game_flag(parse, (FlagId)flag, value, problem);
    if (flag < FLAG_HOST) return take_bot_flag(parse->options, (FlagId)flag, value, problem);
    if (flag < FLAG_STATE) return take_server_flag(parse, (FlagId)flag, value, problem);
    return take_board_flag(parse, (FlagId)flag, value, problem);
}

static bool finish_bot(const Parse *parse, Problem *problem) {
    Options *options = parse->options;
    Settings *settings = &options->choice.settings;
    if (options->stays &&
        (!options->bot.command || options->mode > MODE_INVITE || options->is_local ||
         parse->is_given[FLAG_CHALLENGE] || parse->is_given[FLAG_RESUME]))
        return FAIL(problem, "--stay goes with --bot, in a quick match or with --invite.");
    if (!options->bot.command)
        return (!parse->is_given[FLAG_MOVE_MS] && !parse->is_given[FLAG_ROUNDS]) ||
               FAIL(problem, "--move-ms and --rounds go with --bot.");
    if (!mode_takes_seat(options->mode))
        return FAIL(problem, "--bot does not go with --%s.", parse->mode_flag);
    return settings->rules.n || options->mode == MODE_JOIN || options->mode == MODE_ENTER ||
           parse->is_given[FLAG_RESUME] ||
           FAIL(problem, "--bot asks no questions, so give --size.");
}

static bool finish_variant(const Options *options, Problem *problem) {
    const Rules rules = options->choice.settings.rules;
    const bool is_k_in_a_row = variant_of(rules)->is_k_in_a_row;
    if (options->last && (!options->marks || is_k_in_a_row))
        return FAIL(problem, "--last goes with --rules ultimate, and --state or --solve.");
    if (options->mode == MODE_REVIEW && !rules.n)
        return FAIL(problem, "--review needs the board: give --size, or --rules ultimate.");
    if (options->proof_path && !is_k_in_a_row)
        return FAIL(problem,
                    "--proof cannot write a proof for %s. --solve alone still says "
                    "what it has proven.",
                    variant_of(rules)->title);
    return is_k_in_a_row || program_kind_suits(options->bot.kind, rules, false, problem);
}

static bool finish_opening(const Parse *parse, Problem *problem) {
    GameChoice *choice = &parse->options->choice;
    const Settings *settings = &choice->settings;
    if (!parse->from) return true;
    if (settings->opponent == VS_ANYONE || settings->is_rated || !settings->rules.n)
        return FAIL(problem,
                    "--from goes with --size, and --invite, --computer or --local, unrated.");
    return opening_read(parse->from, game_choice_rules(settings), &choice->opening, problem);
}

// With a host, --port or --tls, a link gives only what it leads to and, if none is given, the host.
static bool finish_link(const Parse *parse, Problem *problem) {
    Address *address = &parse->options->address;
    Address link = *address;
    if (!address_read_link(&link, parse->link, problem)) return false;
    if (!parse->has_host && !parse->is_given[FLAG_PORT] && !parse->is_given[FLAG_TLS] &&
        (link.uses_tls || !address->uses_tls)) {
        *address = link;
    } else if (!parse->has_host) {
        memcpy(address->host, link.host, sizeof link.host);
    }
    return true;
}

static bool finish(void *context, Problem *problem) {
    Parse *parse = context;
    Options *options = parse->options;
    Settings *settings = &options->choice.settings;
    const bool *is_given = parse->is_given;
    options->has_address = parse->has_host || parse->link || is_given[FLAG_PORT];
    if (parse->link && !finish_link(parse, problem)) return false;
    if (options->address.is_clear && options->address.uses_tls)
        return FAIL(problem, "--no-tls does not go with --tls or an https link.");
    options->address.is_clear |= !link_has_tls && !options->address.uses_tls;
    if (options->is_guest && (options->key[0] || options->asks_for_key || settings->is_rated))
        return FAIL(problem, "--guest does not go with --%s.",
                    settings->is_rated ? "rated" : "key");
    if (options->mode == MODE_ENTER && (options->is_guest || is_given[FLAG_RESUME]))
        return FAIL(problem, "--enter does not go with --%s.",
                    options->is_guest ? "guest" : "resume");
    if (settings->is_rated && (options->is_local || options->mode == MODE_COMPUTER))
        return FAIL(problem, "--rated is for games between two players on a server.");

    if (!rules_settle_flags(&settings->rules, problem) || !finish_variant(options, problem) ||
        !finish_bot(parse, problem))
        return false;
    if (is_given[FLAG_RESUME]) {
        if (!mode_takes_seat(options->mode) || options->is_local)
            return FAIL(problem, "--resume does not go with --%s.",
                        options->is_local ? "local" : parse->mode_flag);
        options->mode = MODE_RESUME;
        return finish_key(options, problem);
    }
    if (options->is_local && options->mode != MODE_PLAY && options->mode != MODE_COMPUTER)
        return FAIL(problem, "--local does not go with --%s.", parse->mode_flag);
    if (parse->has_host && (options->is_local || options->marks))
        return FAIL(problem,
                    "--%s needs no server, so '%s' is one word too many. Put quotes around "
                    "a value with spaces.",
                    options->marks ? parse->mode_flag : "local", options->address.host);
    if (options->is_local && options->mode == MODE_PLAY) settings->opponent = VS_SELF;
    if (settings->has_seed && options->mode != MODE_COMPUTER)
        return FAIL(problem, "--seed goes with --computer.");
    if (is_given[FLAG_FIRST] && settings->opponent == VS_ANYONE)
        return FAIL(problem, "--first goes with --invite, --computer or --local.");
    static const FlagId solving[] = {FLAG_ALL, FLAG_SECONDS, FLAG_TABLE_MB, FLAG_THREADS};
    for (size_t i = 0; i < COUNT_OF(solving); i++)
        if (is_given[solving[i]] && options->mode != MODE_SOLVE)
            return FAIL(problem, "--%s goes with --solve.", flags[solving[i]].name);
    if (options->proof_path && (options->mode != MODE_SOLVE || options->shows_all))
        return FAIL(problem, "--proof goes with --solve, and not with --all.");
    if (options->proof_path && !is_given[FLAG_SECONDS]) options->seconds = PROOF_SECONDS;
    if ((is_given[FLAG_MARGIN] || is_given[FLAG_FORMAT]) && !options->marks)
        return FAIL(problem, "--%s goes with --state, --solve or --review.",
                    is_given[FLAG_FORMAT] ? "format" : "margin");
    return finish_opening(parse, problem) && finish_key(options, problem);
}

void options_parse(Options *options, int argc, char **argv) {
    static const int first_flags[] = {FLAG_INVITE, FLAG_JOIN, FLAG_COMPUTER, FLAG_NAME, FLAG_SIZE};
    static const CommandLine line = {
        .program = "ttt-client",
        .usage = "[HOST[:PORT] | LINK] [OPTION]...",
        .summary = "Plays tic-tac-toe through a ttt-server, or at one keyboard.",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .first_flags = first_flags,
        .first_count = COUNT_OF(first_flags),
        .take = take,
        .finish = finish,
    };
    *options = (Options){.address = {.host = "localhost", .port = DEFAULT_PORT},
                         .move_ms = DEFAULT_MOVE_MS,
                         .margin = DEFAULT_MARGIN,
                         .seconds = DEFAULT_SECONDS,
                         .table_mb = DEFAULT_TABLE_MB,
                         .threads = processor_count()};
    flags_parse(&line, argc, argv, &(Parse){.options = options, .bare_flag = FLAG_OPERAND});
}
