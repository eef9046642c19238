#include "server/net/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/os/log.h"
#include "server/net/stream.h"

enum { RECORDS_PER_TASK = 16 };

struct Tls {
    Net *net;
    const char *certificate_path;
    const char *key_path;
    SSL_CTX *context;
    int64_t quiet_until_ms;
};

typedef struct {
    Stream stream;
    Tls *tls;
    SSL *ssl;
} TlsConnection;

static TlsConnection *tls_connection_of(Connection *connection) {
    return CONTAINER_OF(connection, TlsConnection, stream.connection);
}

// Returns whether a failed call only has to wait for the socket. It clears OpenSSL's error queue,
// because what is left there would be blamed on the next connection.
static bool must_wait(TlsConnection *self, int result) {
    const int error = SSL_get_error(self->ssl, result);
    ERR_clear_error();
    if (error == SSL_ERROR_WANT_WRITE) self->stream.is_blocked = true;
    return error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE;
}

// Returns true once the handshake is complete and the session has begun.
static bool continue_handshake(TlsConnection *self) {
    Connection *connection = &self->stream.connection;
    const int result = SSL_accept(self->ssl);
    if (result == 1) return connection_begin(connection);
    const char *cause = ERR_reason_error_string(ERR_peek_error());
    if (must_wait(self, result)) {
        stream_watch(&self->stream, !self->stream.is_blocked);
        return false;
    }
    if (log_may_repeat(&self->tls->quiet_until_ms))
        log_event(LOG_DEBUG, "tls_handshake_failed", "address", connection->peer->address.text,
                  "cause", cause ? cause : "closed", NULL);
    connection_close(connection);
    return false;
}

// A read takes a whole record, so no input is left inside OpenSSL, where the loop cannot see it.
static bool read_records(TlsConnection *self) {
    Session *session = self->stream.connection.session;
    char bytes[SSL3_RT_MAX_PLAIN_LENGTH];
    for (int count = 0; count < RECORDS_PER_TASK && session_wants_input(session); count++) {
        const int size = SSL_read(self->ssl, bytes, sizeof bytes);
        if (size > 0)
            session_receive(session, bytes, (size_t)size);
        else if (SSL_get_error(self->ssl, size) == SSL_ERROR_ZERO_RETURN)
            session_end_input(session);
        else
            return must_wait(self, size);
    }
    return true;
}

static void work(Stream *stream) {
    Connection *connection = &stream->connection;
    if (!connection->session && !continue_handshake(tls_connection_of(connection))) return;
    if (read_records(tls_connection_of(connection)))
        connection_flush(connection);
    else
        connection_close(connection);
}

static StreamResult send_rest(Stream *stream) {
    TlsConnection *self = tls_connection_of(&stream->connection);
    const int result = SSL_shutdown(self->ssl);
    if (result >= 0) return STREAM_DONE;
    if (!must_wait(self, result)) return STREAM_BROKEN;
    return stream->is_blocked ? STREAM_BLOCKED : STREAM_DONE;
}

// A write that blocks must be repeated with the same bytes. They stay at the front of the output.
static ssize_t tls_write(Connection *connection, const char *bytes, size_t size) {
    TlsConnection *self = tls_connection_of(connection);
    size_t sent = 0;
    while (sent < size && !self->stream.is_blocked) {
        const int result = SSL_write(self->ssl, bytes + sent, (int)(size - sent));
        if (result <= 0) return must_wait(self, result) ? (ssize_t)sent : -1;
        sent += (size_t)result;
    }
    return (ssize_t)sent;
}

static void tls_set_reading(Connection *connection, bool is_reading) {
    stream_watch(&tls_connection_of(connection)->stream, is_reading);
}

static void tls_destroy(Connection *connection) {
    TlsConnection *self = tls_connection_of(connection);
    stream_release(&self->stream);
    SSL_free(self->ssl);
    close(self->stream.fd);
    free(self);
}

static bool tls_accept(void *context, int fd, const PeerAddress *peer) {
    static const Transport transport = {tls_write, tls_set_reading, stream_finish, tls_destroy};
    static const StreamCodec codec = {work, send_rest};
    Tls *tls = context;
    TlsConnection *self = calloc(1, sizeof *self);
    if (!self || !connection_admit(&self->stream.connection, &transport, tls->net, peer)) {
        free(self);
        return false;
    }
    self->tls = tls;
    self->stream.fd = fd;
    self->ssl = SSL_new(tls->context);
    if (self->ssl && SSL_set_fd(self->ssl, fd) == 1 && stream_start(&self->stream, fd, &codec))
        connection_set_deadline(&self->stream.connection, HANDSHAKE_MS);
    else
        connection_close(&self->stream.connection);
    return true;
}

// A refused peer is sent nothing, because that needs a handshake, which a full server cannot
// afford.
const Service tls_service = {.flag = "--tls-port", .accept = tls_accept, .refusal = ""};

static bool fail_with_openssl_error(const char *flag, const char *path, Problem *problem) {
    const unsigned long error = ERR_get_error();
    const char *cause =
        ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
    ERR_clear_error();
    return FAIL(problem,
                "%s %s: %s. It must be a PEM file; the key must match and have no passphrase.",
                flag, path, cause ? cause : "unreadable");
}

static bool configure(SSL_CTX *context, const Tls *tls, Problem *problem) {
    static char no_passphrase[] = ""; // or OpenSSL would stop the server to ask for one
    SSL_CTX_set_default_passwd_cb_userdata(context, no_passphrase);
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    // An end without close_notify is an end of input, as on plain TCP.
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ENABLE_PARTIAL_WRITE |
                                  SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    // Otherwise one read would go on for as long as a peer sends records that hold no data.
    SSL_CTX_clear_mode(context, SSL_MODE_AUTO_RETRY);
    if (SSL_CTX_use_certificate_chain_file(context, tls->certificate_path) != 1)
        return fail_with_openssl_error("--tls-cert", tls->certificate_path, problem);
    if (SSL_CTX_use_PrivateKey_file(context, tls->key_path, SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(context) != 1)
        return fail_with_openssl_error("--tls-key", tls->key_path, problem);
    return true;
}

bool tls_reload(Tls *tls, Problem *problem) {
    SSL_CTX *context = SSL_CTX_new(TLS_server_method());
    if (!context) return FAIL(problem, "out of memory");
    if (!configure(context, tls, problem)) {
        SSL_CTX_free(context);
        return false;
    }
    SSL_CTX_free(tls->context); // open connections keep their own references
    tls->context = context;
    return true;
}

Tls *tls_new(Net *net, const char *certificate_path, const char *key_path, Problem *problem) {
    Tls *tls = malloc(sizeof *tls);
    if (!tls) {
        problem_describe(problem, "out of memory");
        return NULL;
    }
    *tls = (Tls){net, certificate_path, key_path, NULL, 0};
    if (tls_reload(tls, problem)) return tls;
    free(tls);
    return NULL;
}

void tls_free(Tls *tls) {
    if (tls) SSL_CTX_free(tls->context);
    free(tls);
}
