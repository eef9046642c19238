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
} Secure;

static Secure *secure_of(Connection *connection) {
    return CONTAINER_OF(connection, Secure, stream.connection);
}

// After a call that did not succeed: whether it only has to wait for the socket. OpenSSL's error
// queue is emptied, as what is left there would be blamed on the next connection.
static bool must_wait(Secure *secure, int result) {
    const int error = SSL_get_error(secure->ssl, result);
    ERR_clear_error();
    if (error == SSL_ERROR_WANT_WRITE) secure->stream.is_blocked = true;
    return error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE;
}

// False unless its session has begun.
static bool shake_hands(Secure *secure) {
    Connection *connection = &secure->stream.connection;
    const int result = SSL_accept(secure->ssl);
    if (result == 1) return connection_begin(connection);
    const char *cause = ERR_reason_error_string(ERR_peek_error());
    if (must_wait(secure, result)) {
        stream_watch(&secure->stream, !secure->stream.is_blocked);
        return false;
    }
    if (log_may_repeat(&secure->tls->quiet_until_ms))
        log_event(LOG_DEBUG, "tls_handshake_failed", "address", connection->peer->address.text,
                  "cause", cause ? cause : "closed", NULL);
    connection_close(connection);
    return false;
}

// A read takes a whole record, so no input is left inside OpenSSL, where the loop cannot see it.
static bool read_records(Secure *secure) {
    Session *session = secure->stream.connection.session;
    char bytes[SSL3_RT_MAX_PLAIN_LENGTH];
    for (int count = 0; count < RECORDS_PER_TASK && session_wants_input(session); count++) {
        const int size = SSL_read(secure->ssl, bytes, sizeof bytes);
        if (size > 0)
            session_receive(session, bytes, (size_t)size);
        else if (SSL_get_error(secure->ssl, size) == SSL_ERROR_ZERO_RETURN)
            session_end_input(session);
        else
            return must_wait(secure, size);
    }
    return true;
}

static void work(Stream *stream) {
    Connection *connection = &stream->connection;
    if (!connection->session && !shake_hands(secure_of(connection))) return;
    if (read_records(secure_of(connection)))
        connection_flush(connection);
    else
        connection_close(connection);
}

static StreamResult send_rest(Stream *stream) {
    Secure *secure = secure_of(&stream->connection);
    const int result = SSL_shutdown(secure->ssl);
    if (result >= 0) return STREAM_DONE;
    if (!must_wait(secure, result)) return STREAM_BROKEN;
    return stream->is_blocked ? STREAM_BLOCKED : STREAM_DONE;
}

// A write that blocks must be repeated with the same bytes. They stay at the front of the output.
static ssize_t tls_write(Connection *connection, const char *bytes, size_t size) {
    Secure *secure = secure_of(connection);
    size_t sent = 0;
    while (sent < size && !secure->stream.is_blocked) {
        const int result = SSL_write(secure->ssl, bytes + sent, (int)(size - sent));
        if (result <= 0) return must_wait(secure, result) ? (ssize_t)sent : -1;
        sent += (size_t)result;
    }
    return (ssize_t)sent;
}

static void tls_set_reading(Connection *connection, bool is_reading) {
    stream_watch(&secure_of(connection)->stream, is_reading);
}

static void tls_destroy(Connection *connection) {
    Secure *secure = secure_of(connection);
    stream_release(&secure->stream);
    SSL_free(secure->ssl);
    close(secure->stream.fd);
    free(secure);
}

static bool tls_accept(void *context, int fd, const PeerAddress *peer) {
    static const Transport transport = {tls_write, tls_set_reading, stream_finish, tls_destroy};
    static const StreamCodec codec = {work, send_rest};
    Tls *tls = context;
    Secure *secure = calloc(1, sizeof *secure);
    if (!secure || !connection_admit(&secure->stream.connection, &transport, tls->net, peer)) {
        free(secure);
        return false;
    }
    secure->tls = tls;
    secure->stream.fd = fd;
    secure->ssl = SSL_new(tls->context);
    if (secure->ssl && SSL_set_fd(secure->ssl, fd) == 1 &&
        stream_start(&secure->stream, fd, &codec))
        connection_set_deadline(&secure->stream.connection, HANDSHAKE_MS);
    else
        connection_close(&secure->stream.connection);
    return true;
}

// A refusal cannot be said without a handshake, which is what a full server cannot afford.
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
    // Or one read would go on for as long as a peer sends records that hold no data.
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
