#include "tests/support/peer.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include "common/os/system.h"
#include "common/util/scan.h"

void peer_close(Peer *peer) {
    SSL_free(peer->ssl);
    if (peer->fd >= 0) close(peer->fd);
    peer->ssl = NULL;
    peer->fd = -1;
}

static void discard(void *subject) {
    Peer *peer = subject;
    peer_close(peer);
    buffer_free(&peer->input);
    buffer_free(&peer->line);
    free(peer);
}

Peer *peer_adopt(int fd) {
    const struct timeval patience = {.tv_sec = PATIENCE_MS / 1000};
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    Peer *peer = calloc(1, sizeof *peer);
    REQUIRE(peer, "out of memory");
    peer->fd = fd;
    on_tidy_up(discard, peer);
    return peer;
}

Peer *peer_dial_at(const char *host, int port) {
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST};
    struct addrinfo *address = NULL;
    REQUIRE(getaddrinfo(host, format("%d", port), &hints, &address) == 0, "bad address %s", host);
    Peer *peer = peer_adopt(socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const int result = connect(peer->fd, address->ai_addr, address->ai_addrlen);
    freeaddrinfo(address);
    REQUIRE(result == 0, "cannot connect to %s port %d: %s", host, port, strerror(errno));
    return peer;
}

Peer *peer_dial(int port) {
    return peer_dial_at("127.0.0.1", port);
}

void peer_start_tls(Peer *peer) {
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    peer->ssl = SSL_new(context);
    SSL_CTX_free(context);
    SSL_set_fd(peer->ssl, peer->fd);
    REQUIRE(SSL_connect(peer->ssl) == 1, "the TLS handshake failed");
}

void peer_write(Peer *peer, const void *bytes, size_t size) {
    // A server that has hung up shows in what is read next.
    if (peer->ssl)
        SSL_write(peer->ssl, bytes, (int)size);
    else
        send(peer->fd, bytes, size, MSG_NOSIGNAL);
}

static bool fill(Peer *peer) {
    char bytes[16384];
    buffer_consume(&peer->input, peer->input_used);
    peer->input_used = 0;
    errno = 0;
    const ssize_t size = peer->ssl ? SSL_read(peer->ssl, bytes, sizeof bytes)
                                   : recv(peer->fd, bytes, sizeof bytes, 0);
    REQUIRE(size > 0 || errno != EAGAIN, "the other end said nothing");
    if (size > 0) buffer_add(&peer->input, bytes, (size_t)size);
    return size > 0;
}

// The next `size` bytes, or NULL.
static const char *take(Peer *peer, size_t size) {
    while (peer->input.length - peer->input_used < size)
        if (!fill(peer)) return NULL;
    buffer_clear(&peer->line);
    buffer_add(&peer->line, buffer_text(&peer->input) + peer->input_used, size);
    peer->input_used += size;
    return buffer_text(&peer->line);
}

static const char *take_through(Peer *peer, const char *end) {
    const char *found = NULL;
    while (!(found = strstr(buffer_text(&peer->input) + peer->input_used, end)))
        if (!fill(peer)) return NULL;
    return take(peer, (size_t)(found - peer->input.data) - peer->input_used + strlen(end));
}

char *peer_upgrade(Peer *peer, const char *path, const char *headers) {
    const char *request =
        format("GET %s HTTP/1.1\r\nHost: game.test\r\nConnection: keep-alive, Upgrade\r\n"
               "Upgrade: WebSocket\r\nSec-WebSocket-Version: 13\r\n"
               "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n%s\r\n",
               path, headers);
    peer_write(peer, request, strlen(request));
    const char *head = take_through(peer, "\r\n\r\n");
    REQUIRE(head, "no response to the upgrade");
    peer->is_websocket = strncmp(head, "HTTP/1.1 101", 12) == 0;
    return format("%s", head);
}

Peer *peer_connect(Server server, Over over) {
    Peer *peer = peer_dial(over == OVER_TCP   ? server.port
                           : over == OVER_TLS ? server.tls_port
                                              : server.web_port);
    if (over == OVER_TLS) peer_start_tls(peer);
    if (over == OVER_WEBSOCKET) assert_contains(peer_upgrade(peer, "/ws", ""), "HTTP/1.1 101");
    return peer;
}

void peer_write_frame(Peer *peer, int first_byte, const void *payload, size_t size) {
    static const uint8_t mask[] = {0x12, 0x34, 0x56, 0x78};
    Buffer frame = {0};
    const int length_bytes = size < 126 ? 0 : size < 65536 ? 2 : 8;
    buffer_add_char(&frame, (char)first_byte);
    buffer_add_char(&frame, (char)(0x80 | (length_bytes == 0   ? size
                                           : length_bytes == 2 ? 126
                                                               : 127)));
    for (int i = length_bytes; i-- > 0;)
        buffer_add_char(&frame, (char)((uint64_t)size >> 8 * i));
    buffer_add(&frame, mask, sizeof mask);
    for (size_t i = 0; i < size; i++)
        buffer_add_char(&frame, (char)(((const uint8_t *)payload)[i] ^ mask[i % 4]));
    peer_write(peer, frame.data, frame.length);
    buffer_free(&frame);
}

void peer_send(Peer *peer, const char *line) {
    if (peer->is_websocket)
        peer_write_frame(peer, 0x81, line, strlen(line));
    else
        peer_write(peer, format("%s\n", line), strlen(line) + 1);
}

const char *peer_read_frame(Peer *peer, int *opcode) {
    const uint8_t *head = (const uint8_t *)take(peer, 2);
    if (!head) return NULL;
    *opcode = head[0] & 0x0f;
    size_t size = head[1];
    if (size == 126 && (head = (const uint8_t *)take(peer, 2)))
        size = (size_t)head[0] << 8 | head[1];
    return take(peer, size);
}

const char *peer_read_line(Peer *peer) {
    if (peer->is_websocket) {
        int opcode = 0;
        const char *message = peer_read_frame(peer, &opcode);
        if (message && opcode == 1) assert_null(strpbrk(message, "\r\n"));
        return opcode == 1 ? message : NULL;
    }
    if (!take_through(peer, "\n")) return NULL;
    peer->line.length = strcspn(peer->line.data, "\r\n");
    return buffer_text(&peer->line);
}

char *peer_read_all(Peer *peer) {
    while (fill(peer)) {
    }
    return format("%s", take(peer, peer->input.length - peer->input_used));
}

char *peer_expect(Peer *peer, const char *pattern) {
    const size_t kind_length = strcspn(pattern, " ") + 1;
    const size_t head_length = kind_length + strcspn(pattern + kind_length, " ");
    const char *line = NULL;
    while ((line = peer_read_line(peer)) && strncmp(line, pattern, head_length) != 0) {
    }
    assert_line(line, pattern);
    return format("%s", line);
}

char *peer_ask(Peer *peer, const char *command, const char *pattern) {
    peer_send(peer, command);
    const char *line = NULL;
    while ((line = peer_read_line(peer)) && (line[0] == '*' || line[0] == '#')) {
    }
    assert_line(line, pattern);
    if (*field_of(line, "token")) {
        peer->game = field_of(line, "game");
        peer->token = field_of(line, "token");
    }
    return format("%s", line);
}

void peer_end_input(Peer *peer) {
    if (peer->ssl) SSL_shutdown(peer->ssl);
    shutdown(peer->fd, SHUT_WR);
}

Pair pair_start(Server server, const char *options) {
    const Pair pair = {peer_dial(server.port), peer_dial(server.port)};
    peer_ask(pair.x, "HELLO 1", "OK HELLO");
    peer_ask(pair.o, "HELLO 1", "OK HELLO");
    peer_ask(pair.x, "NAME Ann", "OK NAME");
    peer_ask(pair.o, "NAME Bob", "OK NAME");
    peer_ask(pair.x, format("NEW %s vs=friend first=me", options), "OK NEW");
    peer_ask(pair.o, format("JOIN %s", pair.x->game), "OK JOIN");
    peer_expect(pair.x, "* START you=X");
    peer_expect(pair.o, "* START you=O");
    return pair;
}

void pair_play(Peer *first, Peer *second, const char *moves) {
    char *rest = format("%s", moves);
    for (int i = 0; *rest; i++)
        peer_ask(i % 2 == 0 ? first : second, scan_word(&rest), "OK MOVE");
}

int listen_locally(int *port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int fd = peer_adopt(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))->fd;
    REQUIRE(bind(fd, (struct sockaddr *)&address, sizeof address) == 0 && listen(fd, 16) == 0 &&
                getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0,
            "cannot listen");
    *port = ntohs(address.sin_port);
    return fd;
}

Peer *accept_peer(int listener) {
    REQUIRE(poll(&(struct pollfd){listener, POLLIN, 0}, 1, PATIENCE_MS) == 1, "nobody connected");
    return peer_adopt(accept(listener, NULL, NULL));
}
