#include "server/net/tls.h"

#include <event2/buffer.h>
#include <event2/bufferevent_ssl.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdlib.h>

#include "os/log.h"
#include "server/net/stream.h"

struct Tls {
    Net *net;
    const char *certificate_path;
    const char *key_path;
    SSL_CTX *context;
};

typedef struct {
    Connection connection;
    struct bufferevent *stream;
} Secure;

static struct bufferevent *stream_of(Connection *connection) {
    return CONTAINER_OF(connection, Secure, connection)->stream;
}

static void on_read(struct bufferevent *stream, void *context) {
    Connection *connection = context;
    char bytes[READ_BYTES];
    for (size_t size = 0;
         connection->session && (size = bufferevent_read(stream, bytes, sizeof bytes)) > 0;)
        session_receive(connection->session, bytes, size);
}

static void on_drained(struct bufferevent *stream, void *context) {
    (void)stream;
    Connection *connection = context;
    if (connection->session) connection_flush(connection);
}

static void on_event(struct bufferevent *stream, short what, void *context) {
    Connection *connection = context;
    if (what & BEV_EVENT_CONNECTED) {
        if (connection_begin(connection)) on_read(stream, connection);
    } else if ((what & BEV_EVENT_EOF) && connection->session) {
        on_read(stream, connection);
        session_end_input(connection->session);
        bufferevent_enable(stream,
                           EV_WRITE); // libevent stopped both ways, but replies are still due
    } else {
        const char *cause = ERR_reason_error_string(bufferevent_get_openssl_error(stream));
        if (!connection->session)
            log_event(LOG_DEBUG, "tls_handshake_failed", "cause", cause ? cause : "closed", NULL);
        connection_close(connection);
    }
}

static ssize_t tls_write(Connection *connection, const char *bytes, size_t size) {
    const size_t room = stream_room(stream_of(connection));
    if (size > room) size = room;
    return bufferevent_write(stream_of(connection), bytes, size) == 0 ? (ssize_t)size : -1;
}

static void tls_set_reading(Connection *connection, bool is_reading) {
    stream_set_reading(stream_of(connection), is_reading);
}

static void tls_finish(Connection *connection) {
    stream_finish(connection, stream_of(connection));
}

static void tls_say_goodbye(Connection *connection) {
    SSL_shutdown(bufferevent_openssl_get_ssl(stream_of(connection)));
    ERR_clear_error();
}

static void tls_destroy(Connection *connection) {
    if (stream_of(connection)) bufferevent_free(stream_of(connection));
    free(CONTAINER_OF(connection, Secure, connection));
}

static const Transport transport = {tls_write, tls_set_reading, tls_finish, tls_say_goodbye,
                                    tls_destroy};

static bool tls_accept(void *context, int fd, const struct sockaddr *peer) {
    const Tls *tls = context;
    Secure *secure = calloc(1, sizeof *secure);
    if (!secure || !connection_admit(&secure->connection, &transport, tls->net, peer)) {
        free(secure);
        return false;
    }
    SSL *ssl = SSL_new(tls->context);
    // Deferred callbacks, so that none runs in the middle of a write of ours.
    if (ssl)
        secure->stream =
            bufferevent_openssl_socket_new(tls->net->base, fd, ssl, BUFFEREVENT_SSL_ACCEPTING,
                                           BEV_OPT_CLOSE_ON_FREE | BEV_OPT_DEFER_CALLBACKS);
    if (!secure->stream) {
        connection_close(&secure->connection);
        return false;
    }
    bufferevent_openssl_set_allow_dirty_shutdown(secure->stream, 1);
    bufferevent_setcb(secure->stream, on_read, on_drained, on_event, &secure->connection);
    bufferevent_enable(secure->stream, EV_READ);
    connection_set_deadline(&secure->connection, HANDSHAKE_MS);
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
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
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
    *tls = (Tls){net, certificate_path, key_path, NULL};
    if (tls_reload(tls, problem)) return tls;
    free(tls);
    return NULL;
}

void tls_free(Tls *tls) {
    if (tls) SSL_CTX_free(tls->context);
    free(tls);
}
