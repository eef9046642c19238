// ttt-bench: plays games through the protocol against a server on this machine, checks every line
// that comes back, and reports what that cost the server and how long each move took to be seen.
#include <limits.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#include "common/os/flags.h"
#include "common/os/system.h"
#include "common/rules/board_string.h"
#include "common/util/buffer.h"
#include "tests/bench/script.h"

enum { SECOND_NS = 1000000000, WARM_UP_NS = SECOND_NS / 2, SLOWEST_US = 1000000, STALL_MS = 10000 };

typedef enum { PORT, PID, GAMES, SIZE, SECONDS, RATE, RATED, SETTING_COUNT } Setting;

static int settings[SETTING_COUNT] = {
    [PORT] = DEFAULT_PORT, [GAMES] = 1000, [SIZE] = 3, [SECONDS] = 2};

static const Flag flags[SETTING_COUNT + 1] = {
    {"port", "N", "the server's port on 127.0.0.1 (default 7333)", "Options",
     .number = {&settings[PORT], 1, INT_MAX}},
    {"pid", "N", "the server's process, to report its CPU time and memory",
     .number = {&settings[PID], 1, INT_MAX}},
    {"games", "N", "games at once (default 1000)", .number = {&settings[GAMES], 1, INT_MAX}},
    {"size", "N", "the board size (default 3)", .number = {&settings[SIZE], MIN_SIZE, MAX_SIZE}},
    {"seconds", "N", "how long to measure, after a warm-up (default 2)",
     .number = {&settings[SECONDS], 1, INT_MAX}},
    {"rate", "N", "moves a second in all (default: flat out)",
     .number = {&settings[RATE], 1, INT_MAX}},
    {"rated", NULL, .help = "register the players, and rate their games"},
};

typedef struct Match Match;

typedef struct {
    int fd;
    int ply; // the moves of this round that it has heard of
    Match *match;
    size_t held;
    char input[1024];
} Player;

struct Match {
    Player players[SEATS];
    Player *to_move;  // NULL while a move is in flight
    int64_t due_ns;   // of its next move, at a fixed rate
    int64_t since_ns; // of the move in flight
};

static char commands[MAX_CELLS][16];
static char positions[MAX_CELLS][128];
static int cell_count;
static int64_t now_ns;
static long moves;
static long *latencies; // counts, by microsecond

static _Noreturn void fail(const char *what, const char *detail) {
    fprintf(stderr, "ttt-bench: %s%s\n", what, detail);
    exit(EXIT_FAILURE);
}

static void write_script(void) {
    const int n = settings[SIZE];
    Board room = board_empty((Rules){.n = n, .k = n}), *board = &room;
    const Moves round = drawn_round(board);
    cell_count = round.count;
    board_clear(board);
    for (int ply = 0; ply < cell_count; ply++) {
        char marks[MAX_CELLS + 1];
        board->cells[round.cells[ply]] = ply % 2 ? MARK_O : MARK_X;
        board_string_write(board, marks);
        snprintf(commands[ply], sizeof commands[ply], "MOVE %d,%d\n", round.cells[ply] / n,
                 round.cells[ply] % n);
        snprintf(positions[ply], sizeof positions[ply], " status=%s board=%s ",
                 ply + 1 < cell_count ? "IN_PROGRESS" : "DRAW", marks);
    }
}

static void say(const Player *player, const char *text) {
    if (send(player->fd, text, strlen(text), MSG_NOSIGNAL) < 0) fail("cannot send ", text);
}

// A late move is timed from when it was due, or a stalled server would hide its own stall.
static void move_if_due(Match *match) {
    if (!match->to_move || match->due_ns > now_ns) return;
    match->since_ns = settings[RATE] ? match->due_ns : monotonic_ns();
    if (settings[RATE]) match->due_ns += (int64_t)settings[GAMES] * SECOND_NS / settings[RATE];
    say(match->to_move, commands[match->to_move->ply]);
    match->to_move = NULL;
}

static bool starts(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0;
}

static void hear(Player *player, const char *line) {
    Match *match = player->match;
    if (starts(line, "* MOVE") || starts(line, "OK MOVE")) {
        if (player->ply == cell_count || !strstr(line, positions[player->ply++]))
            fail("a wrong position: ", line);
        if (line[0] != '*') return;
        moves++;
        latencies[smaller((now_ns - match->since_ns) / 1000, SLOWEST_US)]++;
        if (player->ply < cell_count) match->to_move = player;
    } else if (starts(line, "* START")) {
        player->ply = 0;
        if (strstr(line, " you=X")) match->to_move = player;
    } else if (starts(line, "* END") && player->ply == cell_count && strstr(line, " result=DRAW")) {
        say(player, "AGAIN\n");
    } else if (!starts(line, "OK") && !starts(line, "* OFFER")) {
        fail("unexpected: ", line);
    }
    move_if_due(match);
}

static void receive(Player *player) {
    const ssize_t size =
        recv(player->fd, player->input + player->held, sizeof player->input - player->held, 0);
    if (size <= 0) fail("the server closed a connection", "");
    now_ns = monotonic_ns();
    player->held += (size_t)size;
    char *line = player->input;
    for (char *end = NULL; (end = memchr(line, '\n', player->held)); line = end + 1) {
        *end = '\0';
        player->held -= (size_t)(end + 1 - line);
        hear(player, line);
    }
    memmove(player->input, line, player->held);
}

// For a command whose reply is all that comes.
static const char *ask(Player *player, const char *command) {
    say(player, command);
    const ssize_t size = recv(player->fd, player->input, sizeof player->input - 1, 0);
    player->input[size > 0 ? size : 0] = '\0';
    if (!starts(player->input, "OK")) fail("refused: ", player->input);
    return player->input;
}

static void open_match(Match *match, int poller) {
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)settings[PORT]),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    for (Player *player = match->players; player < match->players + SEATS; player++) {
        player->match = match;
        player->fd = socket(AF_INET, SOCK_STREAM, 0);
        setsockopt(player->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        // No TIME_WAIT, or a few runs would use up the ports.
        setsockopt(player->fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
                   sizeof(struct linger));
        if (connect(player->fd, (const struct sockaddr *)&address, sizeof address) != 0)
            fail("cannot connect", "");
        epoll_ctl(poller, EPOLL_CTL_ADD, player->fd,
                  &(struct epoll_event){EPOLLIN, {.ptr = player}});
        ask(player, "HELLO 1\n");
        if (settings[RATED]) ask(player, "REGISTER\n");
    }
    char command[64];
    snprintf(command, sizeof command, "NEW %d vs=friend%s\n", settings[SIZE],
             settings[RATED] ? " rated=yes" : "");
    const char *code = strstr(ask(&match->players[0], command), "game=") + 5;
    snprintf(command, sizeof command, "JOIN %.*s\n", (int)strcspn(code, " \n"), code);
    say(&match->players[1], command);
}

static void play(Match *matches, int poller, int64_t start_ns, int64_t until_ns) {
    static int64_t ticks; // moves that have fallen due, over all games in rotation
    while ((now_ns = monotonic_ns()) < until_ns) {
        for (; settings[RATE] && start_ns + ticks * SECOND_NS / settings[RATE] <= now_ns; ticks++)
            move_if_due(&matches[ticks % settings[GAMES]]);
        struct epoll_event events[1024];
        const int count =
            epoll_wait(poller, events, COUNT_OF(events), settings[RATE] ? 0 : STALL_MS);
        if (count == 0 && !settings[RATE]) fail("the server has stalled", "");
        for (int i = 0; i < count; i++)
            receive(events[i].data.ptr);
    }
}

static double server_cpu_us(void) {
    clockid_t clock = 0;
    struct timespec used = {0};
    if (settings[PID] &&
        (clock_getcpuclockid(settings[PID], &clock) != 0 || clock_gettime(clock, &used) != 0))
        fail("--pid: no such process", "");
    return (double)used.tv_sec * 1e6 + (double)used.tv_nsec / 1e3;
}

static long server_bytes(void) {
    char text[64] = "";
    snprintf(text, sizeof text, "/proc/%d/statm", settings[PID]);
    FILE *file = fopen(text, "r");
    const char *resident = file && fgets(text, sizeof text, file) ? strchr(text, ' ') : NULL;
    if (file) fclose(file);
    return resident ? strtol(resident, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
}

static long percentile_us(double share) {
    long us = 0;
    for (long seen = latencies[0]; (double)seen < share * (double)moves; seen += latencies[us])
        us++;
    return us;
}

static bool take(const char *flag, char *value, Problem *problem) {
    settings[RATED] = true;
    return *flag || FAIL(problem, "'%s' is not a flag.", value);
}

static bool finish(Problem *problem) {
    return 2L * settings[GAMES] + 8 <= raise_descriptor_limit() ||
           FAIL(problem, "the descriptor limit is too low for so many games.");
}

int main(int argc, char **argv) {
    flags_parse(&(CommandLine){"ttt-bench", "[OPTION]...", "Measures a running ttt-server.", flags,
                               take, finish},
                argc, argv);
    write_script();
    const int poller = epoll_create1(0);
    const long empty_bytes = server_bytes();
    Match *matches = calloc((size_t)settings[GAMES], sizeof *matches);
    latencies = calloc(SLOWEST_US + 1, sizeof *latencies);
    if (!matches || !latencies) fail("out of memory", "");
    for (int i = 0; i < settings[GAMES]; i++)
        open_match(&matches[i], poller);

    const int64_t start_ns = monotonic_ns() + SECOND_NS / 100;
    for (int i = 0; i < settings[GAMES] && settings[RATE]; i++)
        matches[i].due_ns = start_ns + (int64_t)i * SECOND_NS / settings[RATE];
    memset(latencies, 0, (SLOWEST_US + 1) * sizeof *latencies);
    play(matches, poller, start_ns, start_ns + WARM_UP_NS);
    const long warm_bytes = server_bytes();
    memset(latencies, 0, (SLOWEST_US + 1) * sizeof *latencies);
    moves = 0;
    const double cpu_us = server_cpu_us();
    const int64_t from_ns = monotonic_ns();
    play(matches, poller, start_ns, from_ns + (int64_t)settings[SECONDS] * SECOND_NS);
    if (moves == 0) fail("no move was played", "");

    printf("moves=%ld moves_per_s=%.0f p50_us=%ld p99_us=%ld max_us=%ld", moves,
           (double)moves * SECOND_NS / (double)(now_ns - from_ns), percentile_us(0.5),
           percentile_us(0.99), percentile_us(1));
    if (settings[PID])
        printf(" cpu_us_per_move=%.2f bytes_per_player=%ld grown_bytes=%ld",
               (server_cpu_us() - cpu_us) / (double)moves,
               (server_bytes() - empty_bytes) / (2L * settings[GAMES]),
               server_bytes() - warm_bytes);
    putchar('\n');
    free(matches);
    free(latencies);
    return EXIT_SUCCESS;
}
