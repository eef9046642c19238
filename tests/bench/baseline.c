// ttt-baseline SIZE: the least that a server can do for ttt-bench. A move is one read and two
// writes of lines made in advance. It has no rules, parser or store, and trusts its client
// completely.
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "common/os/system.h"
#include "common/rules/board_string.h"
#include "common/util/scan.h"
#include "common/wire/fields.h"
#include "tests/bench/script.h"

#define SCORE " x_name=guest1 o_name=guest2 x_wins=0 o_wins=0 draws=1"

typedef struct {
    int opponent;
    int ply;
    bool wants_again;
} Seat;

static int cell_count;
static Buffer to_mover[MAX_CELLS];
static Buffer to_opponent[MAX_CELLS];
static Buffer starts[SEATS];

static void add_move(Buffer *out, const char *start, const Board *board, int cell, int ply) {
    char marks[MAX_CELLS + 1];
    const bool is_last = ply + 1 == cell_count;
    board_string_write(board, marks);
    buffer_printf(out, "%s mark=%c", start, "XO"[ply % 2]);
    field_cell(out, "at", cell, board->rules.n);
    buffer_printf(out, " status=%s board=%s turn=%s\n", is_last ? "DRAW" : "IN_PROGRESS", marks,
                  is_last   ? "none"
                  : ply % 2 ? "X"
                            : "O");
    if (is_last)
        buffer_printf(
            out,
            "* END game=ABCDEF result=DRAW reason=full status=DRAW board=%s turn=none" SCORE "\n",
            marks);
}

static void prepare_lines(Board *board) {
    const Moves moves = drawn_round(board);
    char marks[MAX_CELLS + 1];
    cell_count = moves.count;
    board_clear(board);
    board_string_write(board, marks);
    for (int player = 0; player < SEATS; player++)
        buffer_printf(&starts[player],
                      "%s* START game=ABCDEF n=%d k=%d vs=friend round=1 phase=playing you=%c "
                      "status=NEW board=%s turn=X" SCORE " moves=\"\"\n",
                      player == 1 ? "OK JOIN\n" : "", board->rules.n, board->rules.n, "XO"[player],
                      marks);
    for (int ply = 0; ply < cell_count; ply++) {
        board->cells[moves.cells[ply]] = ply % 2 ? MARK_O : MARK_X;
        add_move(&to_mover[ply], "OK MOVE", board, moves.cells[ply], ply);
        add_move(&to_opponent[ply], "* MOVE game=ABCDEF", board, moves.cells[ply], ply);
    }
}

static void say(int fd, const Buffer *text) {
    send(fd, text->data, text->length, 0);
}

static void answer(Seat *seats, int fd, const char *line) {
    Seat *seat = &seats[fd];
    if (line[0] == 'M') {
        say(fd, &to_mover[seat->ply]);
        say(seat->opponent, &to_opponent[seat->ply]);
        seats[seat->opponent].ply = ++seat->ply;
    } else if (line[0] == 'H' || line[0] == 'N') {
        dprintf(fd, "OK NEW game=%d\n", fd);
    } else if (line[0] == 'A' && !seats[seat->opponent].wants_again) {
        static const char offer[] = "* OFFER game=ABCDEF mark=X kind=again\n";
        seat->wants_again = true;
        send(fd, "OK AGAIN\n", 9, 0);
        send(seat->opponent, offer, sizeof offer - 1, 0);
    } else {
        const int other = line[0] == 'J' ? (int)strtol(line + 5, NULL, 10) : seat->opponent;
        *seat = (Seat){.opponent = other};
        seats[other] = (Seat){.opponent = fd};
        say(fd, &starts[1]);
        say(other, &starts[0]);
    }
}

static _Noreturn void serve(int listener, Seat *seats) {
    const int poller = epoll_create1(0);
    epoll_ctl(poller, EPOLL_CTL_ADD, listener, &(struct epoll_event){EPOLLIN, {.fd = listener}});
    for (;;) {
        struct epoll_event events[1024];
        const int count = epoll_wait(poller, events, COUNT_OF(events), -1);
        for (int i = 0; i < count; i++) {
            const bool is_new = events[i].data.fd == listener;
            const int fd = is_new ? accept(listener, NULL, NULL) : events[i].data.fd;
            char line[64] = "";
            if (is_new)
                epoll_ctl(poller, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.fd = fd}});
            else if (recv(fd, line, sizeof line - 1, 0) > 0)
                answer(seats, fd, line);
            else
                close(fd);
        }
    }
}

int main(int argc, char **argv) {
    int n = 0;
    if (argc != 2 || !scan_whole_integer(argv[1], MIN_SIZE, MAX_SIZE, &n)) {
        fputs("usage: ttt-baseline SIZE\n", stderr);
        return 2;
    }
    Board room = board_empty((Rules){.n = n, .k = n}), *board = &room;
    prepare_lines(board);
    signal(SIGPIPE, SIG_IGN);

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, SOMAXCONN) != 0) {
        perror("ttt-baseline");
        return 1;
    }
    getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    printf("listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
    fflush(stdout);
    serve(listener, calloc((size_t)raise_descriptor_limit(), sizeof(Seat)));
}
