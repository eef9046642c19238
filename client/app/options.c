#include "client/app/options.h"

#include "client/link/link.h"
#include "common/files/lines.h"
#include "common/os/flags.h"
#include "common/os/system.h"
#include "common/rules/phrases.h"
#include "common/rules/words.h"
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

static Options options;

static const Flag flags[] = {
    {"invite", NULL, "open a private game, and show how a friend joins it",
     "What to do (default: play whoever asks for the same game)", .is_basic = true},
    {"challenge", "PLAYER", .help = "invite somebody you have played, by name or id"},
    {"join", "CODE", "take the free seat in a game", .is_basic = true},
    {"computer", "[LEVEL]", "play the computer: 1 to 8, easy, medium or best (default)",
     .is_basic = true},
    {"local", NULL, "no server: two at one keyboard, or with --computer", .on = &options.is_local},
    {"resume", "[CODE]", .help = "go back to a game or a tournament that you were in"},
    {"watch", "CODE", .help = "watch a game"},
    {"replay", "[CODE]", .help = "step through a game's rounds (default: your latest)"},
    {"list", NULL, .help = "list the public games, with their scores"},
    {"history", NULL, .help = "list your held games and past series"},
    {"enter", "CODE", .help = "play in a tournament, or come back to it"},
    {"standings", "CODE", .help = "print a tournament's table"},
    {"name", "TEXT", "your name; each name is a player of its own", "The game", .is_basic = true},
    {"key", "KEY", .help = "be the player with that key; - asks for it"},
    {"guest", NULL, "play as nobody, with no history", .on = &options.is_guest},
    {"rated", NULL, "play for a rating", .on = &options.choice.settings.is_rated},
    {"size", "N", "an N by N board, from 3 to 9", .is_basic = true},
    {"k", "K", .help = "marks in a row to win (default: the size)"},
    {"rules", "standard|ultimate", .help = "Ultimate is nine small boards, and needs no size"},
    {"clock", "S[+I]", .help = "S seconds each a round, plus I for every move"},
    {"first", "me|them|random", .help = "who starts (default random)"},
    {"from", "MOVES", .help = "begin each round with those moves, as in \"1,1 0,0\""},
    {"seed", "N", .help = "with --computer: repeat the toss, and the moves up to level 7"},
    {"plain", NULL, "line by line, instead of the full screen", .on = &options.is_plain},
    {"trace", "FILE", "write every line sent and received to FILE", .text = &options.trace_path},
    {"bot", "PROGRAM", "[NAME=][KIND:]COMMAND makes the moves",
     .heading = "A program as the player"},
    {"move-ms", "N", "its time for a move (default 5000)",
     .number = {&options.move_ms, 1, MAX_SECONDS * 1000}},
    {"rounds", "N", "ask for so many rounds, and then leave",
     .number = {&options.rounds, 1, 1000000}},
    {"stay", NULL, "open the same game again when the opponent leaves", .on = &options.stays},
    {"host", "HOST", "its name or address (default localhost)", .heading = "The server"},
    {"port", "N", "its port (default 7333)", .number = {&options.address.port, 1, MAX_PORT}},
    {"tls", NULL, "for a --tls-port: verify its certificate and name",
     .on = &options.address.uses_tls},
    {"tls-ca", "FILE", .help = "the same, trusting the certificate in FILE"},
    {"no-tls", NULL, "do not encrypt, for a server that cannot", .on = &options.address.is_clear},
    {"same-server", NULL, "give your saved keys to its changed certificate",
     .on = &options.is_same_server},
    {"state", "MARKS", "report on a board, as in XBXBOOOBX; - reads standard input",
     .heading = "Board strings (no server needed)"},
    {"last", "R,C", "with --rules ultimate, the latest move on that board", .text = &options.last},
    {"encoding", "NAME", .help = "of standard input, such as windows-1252, if not UTF-8"},
    {"margin", "N", "indent the report's board by N (default 12)",
     .number = {&options.margin, 0, MAX_MARGIN}},
    {"format", "report|line|json", "line and json give one line for each board",
     .choice = &options.format},
    {"solve", "MARKS", "who wins with best play, and by which move",
     .heading = "The solver (no server needed)"},
    {"review", "MOVES", .help = "judge each move of a round, as in \"1,1 0,1 0,0\""},
    {"all", NULL, "with --solve, the value of every free cell", .on = &options.shows_all},
    {"proof", "FILE", "with --solve, write a proof for ttt-check-proof",
     .text = &options.proof_path},
    {"seconds", "N", "the most for each board (default 2; with --proof, 3600)",
     .number = {&options.seconds, 1, MAX_SECONDS}},
    {"table-mb", "N", "MiB for the positions that it remembers (default 512)",
     .number = {&options.table_mb, 1, MAX_TABLE_MB}},
    {"threads", "N", "for a long proof of a draw (default: one a core)",
     .number = {&options.threads, 1, MAX_THREADS}},
    {0},
};

// The flag that chooses each mode. `finish` sets MODE_RESUME, because --resume may be added to the
// flags of a run that was cut off.
static const char *const mode_flags[] = {"",        "invite",    "join",  "computer", "",
                                         "enter",   "standings", "watch", "replay",   "list",
                                         "history", "state",     "solve", "review",   NULL};

// What only the checks in `finish` need.
static struct {
    const char *mode_flag;
    bool has_host;
    const char *link;
    const char *from;
} parse;

static bool take_code(const char *value, Problem *problem) {
    game_choice_set_code(&options.choice, value);
    return options.choice.key[0] || FAIL(problem, "give the code, like K7QM3X.");
}

static bool take_host(const char *value, Problem *problem) {
    if (parse.has_host)
        return FAIL(problem,
                    "'%.40s' is one word too many. Put quotes around a value with spaces, "
                    "write a port as HOST:PORT, and a code after --join.",
                    value);
    parse.has_host = true;
    return address_read(&options.address, value, problem);
}

static bool take_key(const char *value, Problem *problem) {
    const char *in_link = strstr(value, "#key=");
    char key[sizeof options.key];
    text_copy(key, sizeof key, in_link ? in_link + strlen("#key=") : value);
    text_make_safe(key);
    text_copy(options.key, sizeof options.key, text_trim(key));
    return options.key[0] || FAIL(problem, "give the key that the profile shows.");
}

// Other users of the machine can read a command line, so the key is blanked out of it.
static bool take_key_and_hide_it(char *word, Problem *problem) {
    char *secret = strstr(word, "#key=") ? strstr(word, "#key=") + strlen("#key=") : word;
    const bool is_taken = take_key(word, problem);
    memset(secret, '*', strlen(secret));
    return is_taken;
}

// From a pipe it takes one line, a byte at a time, and leaves the rest for the game.
static bool ask_for_key(Problem *problem) {
    char line[MAX_COMMAND_BYTES] = "";
    if (isatty(STDIN_FILENO)) {
        const char *typed = getpass("Your key (it is not shown): ");
        return take_key(typed ? typed : "", problem);
    }
    char byte = 0;
    for (size_t length = 0;
         length + 1 < sizeof line && read(STDIN_FILENO, &byte, 1) == 1 && byte != '\n';)
        if (byte != '\r') line[length++] = byte;
    return take_key(line, problem);
}

static bool finish_key(Problem *problem) {
    const char *variable = getenv("TTT_KEY");
    options.forgets_key &= !flag_is_given("key");
    const bool is_taken =
        options.key[0] || options.is_guest ||
        (options.asks_for_key ? ask_for_key(problem)
                              : !variable || !*variable || take_key(variable, problem));
    unsetenv("TTT_KEY"); // or a --bot would get it
    return is_taken;
}

static bool take_mode(const char *flag, Mode mode, const char *value, Problem *problem) {
    GameChoice *choice = &options.choice;
    if (parse.mode_flag && options.mode != mode)
        return FAIL(problem, "give either this or --%s.", parse.mode_flag);
    parse.mode_flag = flag;
    options.mode = mode;
    if (mode == MODE_INVITE) choice->settings.opponent = VS_FRIEND;
    if (mode == MODE_COMPUTER) choice->settings.opponent = VS_COMPUTER;
    if (mode == MODE_JOIN) choice->kind = CHOICE_JOIN;
    if (mode == MODE_WATCH) choice->kind = CHOICE_WATCH;
    if (mode == MODE_REPLAY) choice->kind = CHOICE_REPLAY;
    if (mode == MODE_ENTER || mode == MODE_STANDINGS) choice->kind = CHOICE_ENTER;
    if (mode >= MODE_STATE) options.marks = value;
    if (!value || options.marks) return true;
    return mode == MODE_COMPUTER ? settings_read_level(value, &choice->settings.level, problem)
                                 : take_code(value, problem);
}

// A link to the web page does what the flag for that page would do.
static bool take_link(char *link, Problem *problem) {
    parse.link = link;
    if (strstr(link, "#key=")) return take_key_and_hide_it(link, problem);
    if (strstr(link, "#/login")) {
        options.asks_for_key |= !getenv("TTT_KEY");
        options.forgets_key = true;
        return true;
    }
    if (!strchr(link, '#')) return true;
    const ChoiceKind kind = game_choice_kind_of_link(link);
    const Mode mode = kind == CHOICE_WATCH    ? MODE_WATCH
                      : kind == CHOICE_REPLAY ? MODE_REPLAY
                      : kind == CHOICE_ENTER  ? MODE_ENTER
                                              : MODE_JOIN;
    return take_mode(mode_flags[mode], mode, link, problem);
}

// Takes a word that is not a flag. It may be the optional value of the flag before it.
static bool take_operand(char *word, Problem *problem) {
    if (flag_was_just_given("replay")) return take_code(word, problem);
    if (strstr(word, "://")) return take_link(word, problem);
    return (flag_was_just_given("computer") &&
            settings_read_level(word, &options.choice.settings.level, problem)) ||
           take_host(word, problem);
}

static bool take_challenge(char *player, Problem *problem) {
    GameChoice *choice = &options.choice;
    if (!take_mode("challenge", MODE_INVITE, NULL, problem)) return false;
    if (settings_read_player(player, &choice->settings.invitee)) return true;
    choice->settings.invitee = 0;
    return game_choice_set_name(choice->invitee, text_trim(player), problem);
}

static bool take_bot(char *value, Problem *problem) {
    if (options.bot.command)
        return FAIL(problem,
                    "a client seats one program. To play two against each other, use ttt-match.");
    if (strncmp(value, "computer:", strlen("computer:")) == 0)
        return FAIL(
            problem,
            "the computer plays by itself only in ttt-match. To play against it, use --computer.");
    return program_spec_read(value, &options.bot, problem) &&
           (!options.bot.name || name_is_valid(options.bot.name, problem));
}

static bool take(const char *flag, char *value, Problem *problem) {
    GameChoice *choice = &options.choice;
    Settings *settings = &choice->settings;
    const int mode = word_find(mode_flags, flag);
    if (!*flag) return take_operand(value, problem);
    if (mode != NO_WORD) return take_mode(flag, (Mode)mode, value, problem);
    if (flag_is(flag, "challenge")) return take_challenge(value, problem);
    if (flag_is(flag, "name")) return game_choice_set_name(choice->name, text_trim(value), problem);
    if (flag_is(flag, "size")) return rules_read_board(value, &settings->rules, problem) == SIZE_OK;
    if (flag_is(flag, "rules")) return rules_read_variant(value, &settings->rules.variant, problem);
    if (flag_is(flag, "k")) return rules_read_k(value, MAX_SIZE, &settings->rules.k, problem);
    if (flag_is(flag, "clock")) return settings_read_clock(value, &settings->clock, problem);
    if (flag_is(flag, "seed")) return settings_read_seed(value, settings, problem);
    if (flag_is(flag, "first")) return settings_read_first(value, &settings->first, problem);
    if (flag_is(flag, "bot")) return take_bot(value, problem);
    if (flag_is(flag, "host")) return take_host(value, problem);
    if (flag_is(flag, "encoding")) return lines_know_encoding(options.encoding = value, problem);
    if (flag_is(flag, "key")) {
        options.asks_for_key = strcmp(value, "-") == 0;
        return options.asks_for_key || take_key_and_hide_it(value, problem);
    }
    if (flag_is(flag, "tls-ca")) {
        options.address.uses_tls = true;
        // The full path is kept, because a saved seat may be resumed from another folder.
        return realpath(value, options.address.tls_ca) ||
               FAIL(problem, "%s: %s", value, strerror(errno));
    }
    if (flag_is(flag, "from")) parse.from = value; // it is read once the rules are known
    if (flag_is(flag, "resume") && value)
        text_copy(choice->code, sizeof choice->code, text_trim(value));
    return true;
}

static bool finish_bot(Problem *problem) {
    Settings *settings = &options.choice.settings;
    if (options.stays && (!options.bot.command || options.mode > MODE_INVITE || options.is_local ||
                          flag_is_given("challenge") || flag_is_given("resume")))
        return FAIL(problem, "--stay goes with --bot, in a quick match or with --invite.");
    if (!options.bot.command)
        return (!flag_is_given("move-ms") && !flag_is_given("rounds")) ||
               FAIL(problem, "--move-ms and --rounds go with --bot.");
    if (!mode_takes_seat(options.mode))
        return FAIL(problem, "--bot does not go with --%s.", parse.mode_flag);
    return settings->rules.n || options.mode == MODE_JOIN || options.mode == MODE_ENTER ||
           flag_is_given("resume") || FAIL(problem, "--bot asks no questions, so give --size.");
}

static bool finish_variant(Problem *problem) {
    const Rules rules = options.choice.settings.rules;
    const bool is_k_in_a_row = variant_of(rules)->is_k_in_a_row;
    if (options.last && (!options.marks || is_k_in_a_row))
        return FAIL(problem, "--last goes with --rules ultimate, and --state or --solve.");
    if (options.mode == MODE_REVIEW && !rules.n)
        return FAIL(problem, "--review needs the board: give --size, or --rules ultimate.");
    if (options.proof_path && !is_k_in_a_row)
        return FAIL(problem,
                    "--proof cannot write a proof for %s. --solve alone still says "
                    "what it has proven.",
                    variant_of(rules)->title);
    return is_k_in_a_row || program_kind_suits(options.bot.kind, rules, false, problem);
}

static bool finish_opening(Problem *problem) {
    GameChoice *choice = &options.choice;
    const Settings *settings = &choice->settings;
    if (!parse.from) return true;
    if (settings->opponent == VS_ANYONE || settings->is_rated || !settings->rules.n)
        return FAIL(problem,
                    "--from goes with --size, and --invite, --computer or --local, unrated.");
    return opening_read(parse.from, game_choice_rules(settings), &choice->opening, problem);
}

// With a host, --port or --tls, a link gives only what it leads to and, if none is given, the host.
static bool finish_link(Problem *problem) {
    Address *address = &options.address;
    Address link = *address;
    if (!address_read_link(&link, parse.link, problem)) return false;
    if (!parse.has_host && !flag_is_given("port") && !flag_is_given("tls") &&
        (link.uses_tls || !address->uses_tls)) {
        *address = link;
    } else if (!parse.has_host) {
        memcpy(address->host, link.host, sizeof link.host);
    }
    return true;
}

static bool finish(Problem *problem) {
    Settings *settings = &options.choice.settings;
    options.has_address = parse.has_host || parse.link || flag_is_given("port");
    if (parse.link && !finish_link(problem)) return false;
    if (options.address.is_clear && options.address.uses_tls)
        return FAIL(problem, "--no-tls does not go with --tls or an https link.");
    options.address.is_clear |= !link_has_tls && !options.address.uses_tls;
    if (options.is_guest && (options.key[0] || options.asks_for_key || settings->is_rated))
        return FAIL(problem, "--guest does not go with --%s.",
                    settings->is_rated ? "rated" : "key");
    if (options.mode == MODE_ENTER && (options.is_guest || flag_is_given("resume")))
        return FAIL(problem, "--enter does not go with --%s.",
                    options.is_guest ? "guest" : "resume");
    if (settings->is_rated && (options.is_local || options.mode == MODE_COMPUTER))
        return FAIL(problem, "--rated is for games between two players on a server.");

    if (!rules_settle_flags(&settings->rules, problem) || !finish_variant(problem) ||
        !finish_bot(problem))
        return false;
    if (flag_is_given("resume")) {
        if (!mode_takes_seat(options.mode) || options.is_local)
            return FAIL(problem, "--resume does not go with --%s.",
                        options.is_local ? "local" : parse.mode_flag);
        if (options.address.uses_tls && !options.has_address && !options.choice.code[0])
            return FAIL(problem,
                        "--resume reaches the server as before. With --tls, give its address.");
        options.mode = MODE_RESUME;
        return finish_key(problem);
    }
    if (options.is_local && options.mode != MODE_PLAY && options.mode != MODE_COMPUTER)
        return FAIL(problem, "--local does not go with --%s.", parse.mode_flag);
    if (parse.has_host && (options.is_local || options.marks))
        return FAIL(problem,
                    "--%s needs no server, so '%s' is one word too many. Put quotes around "
                    "a value with spaces.",
                    options.marks ? parse.mode_flag : "local", options.address.host);
    if (options.is_local && options.mode == MODE_PLAY) settings->opponent = VS_SELF;
    if (settings->has_seed && options.mode != MODE_COMPUTER)
        return FAIL(problem, "--seed goes with --computer.");
    if (flag_is_given("first") && settings->opponent == VS_ANYONE)
        return FAIL(problem, "--first goes with --invite, --computer or --local.");
    static const char *const solving[] = {"all", "seconds", "table-mb", "threads"};
    for (size_t i = 0; i < COUNT_OF(solving); i++)
        if (flag_is_given(solving[i]) && options.mode != MODE_SOLVE)
            return FAIL(problem, "--%s goes with --solve.", solving[i]);
    if (options.proof_path && (options.mode != MODE_SOLVE || options.shows_all))
        return FAIL(problem, "--proof goes with --solve, and not with --all.");
    if (options.proof_path && !flag_is_given("seconds")) options.seconds = PROOF_SECONDS;
    if ((flag_is_given("margin") || flag_is_given("format")) && !options.marks)
        return FAIL(problem, "--%s goes with --state, --solve or --review.",
                    flag_is_given("format") ? "format" : "margin");
    return finish_opening(problem) && finish_key(problem);
}

const Options *options_parse(int argc, char **argv) {
    static const CommandLine line = {
        .program = "ttt-client",
        .usage = "[HOST[:PORT] | LINK] [OPTION]...",
        .summary = "Plays tic-tac-toe through a ttt-server, or at one keyboard.",
        .flags = flags,
        .take = take,
        .finish = finish,
    };
    options = (Options){.address = {.host = "localhost", .port = DEFAULT_PORT},
                        .move_ms = DEFAULT_MOVE_MS,
                        .margin = DEFAULT_MARGIN,
                        .seconds = DEFAULT_SECONDS,
                        .table_mb = DEFAULT_TABLE_MB,
                        .threads = processor_count()};
    flags_parse(&line, argc, argv);
    return &options;
}
