#include <signal.h>
#include <sys/socket.h>

#include "common/os/files.h"
#include "tests/transcripts/stage.h"

static Over over;
static const char *words[32];
static Server server;
static Peer *peers[MAX_ACTORS];

static void boot(void) {
    memset(peers, 0, sizeof peers);
    server = server_start(words);
}

static void add_words(const char *const *more) {
    size_t count = 0;
    while (words[count])
        count++;
    while (*more)
        words[count++] = *more++;
}

static void start(const char *const *flags, bool is_stored) {
    (void)is_stored;
    memset(words, 0, sizeof words);
    add_words(flags);
    add_words(WORDS("--db", scratch("games.db")));
    if (over == OVER_WEBSOCKET) add_words(WORDS("--web-port", "0", "--exempt", "127.0.0.1"));
    if (over == OVER_TLS) {
        make_certificate("server");
        add_words(WORDS("--tls-port", "0", "--tls-cert", scratch("server.pem"), "--tls-key",
                        scratch("server.key")));
    }
    boot();
}

static Peer *connect_as_operator(void) {
    struct sockaddr_un address;
    Problem problem;
    const int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_true(unix_address_of(scratch("games.db.sock"), &address, &problem));
    assert_int_equal(connect(fd, (struct sockaddr *)&address, sizeof address), 0);
    return peer_adopt(fd);
}

static Peer *peer_of(int actor) {
    if (!peers[actor])
        peers[actor] = actor == OPERATOR ? connect_as_operator() : peer_connect(server, over);
    return peers[actor];
}

static void send_line(int actor, const char *line) {
    peer_send(peer_of(actor), line);
}

static void send_raw(int actor, const char *bytes, size_t size) {
    peer_write(peer_of(actor), bytes, size);
}

static const char *hear(int actor) {
    return peer_read_line(peer_of(actor));
}

static void hang_up(int actor) {
    peer_close(peer_of(actor));
    peers[actor] = NULL;
}

static void stop_sending(int actor) {
    if (over == OVER_WEBSOCKET)
        peer_write_frame(peer_of(actor), 0x88, "", 0);
    else
        peer_end_input(peer_of(actor));
}

static void restart(void) {
    process_stop(server.process, SIGKILL);
    boot();
}

static void end(void) {
    server_stop(server);
}

const Stage *real_stage(Over transport) {
    static const Stage stage = {start,        send_line, send_raw, hear, hang_up,
                                stop_sending, restart,   end,      end};
    over = transport;
    return &stage;
}
