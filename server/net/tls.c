#include "server/net/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <unistd.h>

#include "common/os/log.h"

enum { RECORDS_PER_TASK = 16 };

struct Tls {
    Net *net;
    const char *certificate_path;
    const char *key_path;
    SSL_CTX *context;
    int64_t quiet_until_ms;
};

_Static_assert(READ_BYTES >= SSL3_RT_MAX_PLAIN_LENGTH, "a read must take a whole record");

// Returns whether a failed call only has to wait for the socket. OpenSSL's error queue is
// cleared before each call, or what another connection left there would be blamed on this one.
static bool must_wait(Stream *stream, int result) {
    const int error = SSL_get_error(stream->ssl, result);
    if (error == SSL_ERROR_WANT_WRITE) stream->is_blocked = true;
    return error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE;
}

bool tls_start(Tls *tls, Stream *stream) {
    stream->ssl = SSL_new(tls->context);
    return stream->ssl && SSL_set_fd(stream->ssl, stream->fd) == 1 &&
           SSL_set_app_data(stream->ssl, tls) == 1;
}

bool tls_continue_handshake(Stream *stream) {
    if (stream->has_shaken_hands) return true;
    ERR_clear_error();
    const int result = SSL_accept(stream->ssl);
    stream->has_shaken_hands = result == 1;
    if (stream->has_shaken_hands) return true;
    const char *cause = ERR_reason_error_string(ERR_peek_error());
    if (must_wait(stream, result)) {
        stream_watch(stream, !stream->is_blocked);
        return false;
    }
    Tls *tls = SSL_get_app_data(stream->ssl);
    if (log_may_repeat(&tls->quiet_until_ms))
        log_event(LOG_DEBUG, "tls_handshake_failed", "address",
                  stream->connection.peer->address.text, "cause", cause ? cause : "closed", NULL);
    connection_close(&stream->connection);
    return false;
}

ssize_t tls_recv(Stream *stream, char bytes[READ_BYTES]) {
    ERR_clear_error();
    const int size = SSL_read(stream->ssl, bytes, READ_BYTES);
    if (size > 0) return size;
    if (SSL_get_error(stream->ssl, size) == SSL_ERROR_ZERO_RETURN) return 0;
    errno = must_wait(stream, size) ? EAGAIN : EPROTO;
    return -1;
}

ssize_t tls_send(Stream *stream, const char *bytes, size_t size) {
    size_t sent = 0;
    while (sent < size) {
        ERR_clear_error();
        const int result = SSL_write(stream->ssl, bytes + sent, (int)(size - sent));
        if (result <= 0) return must_wait(stream, result) ? (ssize_t)sent : -1;
        sent += (size_t)result;
    }
    return (ssize_t)sent;
}

StreamResult tls_send_close(Stream *stream) {
    ERR_clear_error();
    const int result = SSL_shutdown(stream->ssl);
    if (result >= 0) return STREAM_DONE;
    if (!must_wait(stream, result)) return STREAM_BROKEN;
    return stream->is_blocked ? STREAM_BLOCKED : STREAM_DONE;
}

void tls_release(Stream *stream) {
    SSL_free(stream->ssl);
}

// ---- The protocol's lines, with nothing between them and TLS.

static Stream *stream_of(Connection *connection) {
    return CONTAINER_OF(connection, Stream, connection);
}

static bool read_records(Stream *stream) {
    Session *session = stream->connection.session;
    char bytes[READ_BYTES];
    for (int count = 0; count < RECORDS_PER_TASK && session_wants_input(session); count++) {
        const ssize_t size = tls_recv(stream, bytes);
        if (size < 0) return errno_is_transient();
        if (size > 0)
            session_receive(session, bytes, (size_t)size);
        else
            session_end_input(session);
    }
    return true;
}

static void work(Stream *stream) {
    Connection *connection = &stream->connection;
    if (!connection->session && !connection_begin(connection)) return;
    if (read_records(stream))
        connection_flush(connection);
    else
        connection_close(connection);
}

static ssize_t write_lines(Connection *connection, const char *bytes, size_t size) {
    return stream_send(stream_of(connection), bytes, size);
}

static void set_reading(Connection *connection, bool is_reading) {
    stream_watch(stream_of(connection), is_reading);
}

static void destroy(Connection *connection) {
    Stream *stream = stream_of(connection);
    stream_release(stream);
    close(stream->fd);
    free(stream);
}

static bool tls_accept(void *context, int fd, const PeerAddress *peer) {
    static const Transport transport = {write_lines, set_reading, stream_finish, destroy};
    static const StreamCodec codec = {.work = work};
    Tls *tls = context;
    Stream *stream = calloc(1, sizeof *stream);
    if (!stream || !connection_admit(&stream->connection, &transport, tls->net, peer)) {
        free(stream);
        return false;
    }
    stream->fd = fd;
    if (tls_start(tls, stream) && stream_start(stream, &codec))
        connection_set_deadline(&stream->connection, HANDSHAKE_MS);
    else
        connection_close(&stream->connection);
    return true;
}

// A refused peer is sent nothing, as a full server cannot afford the handshake.
const Service tls_service = {.flag = "--tls-port", .accept = tls_accept, .refusal = ""};

static bool fail_with_openssl_error(const char *flag, const char *path, Problem *problem) {
    const unsigned long error = ERR_get_error();
    const char *cause =
        ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
    return FAIL(problem,
                "%s %s: %s. It must be a PEM file; the key must match and have no passphrase.",
                flag, path, cause ? cause : "unreadable");
}

static SSL_CTX *new_context(void) {
    SSL_CTX *context = SSL_CTX_new(TLS_server_method());
    if (!context) return NULL;
    static char no_passphrase[] = ""; // or OpenSSL would stop the server to ask for one
    SSL_CTX_set_default_passwd_cb_userdata(context, no_passphrase);
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    // An end without close_notify is an end of input, as on plain TCP.
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ENABLE_PARTIAL_WRITE |
                                  SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    // Otherwise one read would go on for as long as a peer sends records that hold no data.
    SSL_CTX_clear_mode(context, SSL_MODE_AUTO_RETRY);
    return context;
}

static bool load_files(SSL_CTX *context, const Tls *tls, Problem *problem) {
    ERR_clear_error();
    if (SSL_CTX_use_certificate_chain_file(context, tls->certificate_path) != 1)
        return fail_with_openssl_error("--tls-cert", tls->certificate_path, problem);
    if (SSL_CTX_use_PrivateKey_file(context, tls->key_path, SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(context) != 1)
        return fail_with_openssl_error("--tls-key", tls->key_path, problem);
    return true;
}

bool tls_reload(Tls *tls, Problem *problem) {
    SSL_CTX *context = new_context();
    if (!context) return FAIL(problem, "out of memory");
    if (!load_files(context, tls, problem)) {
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

// Browsers do not accept an Ed25519 certificate. So one that tries https first on the web port
// fails at the handshake, and goes on with http, without a warning about the certificate.
bool tls_make_own(Net *net, const CertificateKey *key) {
    Tls *tls = net->own_tls = malloc(sizeof *tls);
    if (!tls) return false;
    *tls = (Tls){.net = net, .context = new_context()};
    EVP_PKEY *pair = EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, key->bytes, sizeof *key);
    X509 *certificate = pair ? certificate_new(pair) : NULL;
    const bool is_made = tls->context && certificate &&
                         SSL_CTX_use_cert_and_key(tls->context, certificate, pair, NULL, 1) == 1 &&
                         SSL_CTX_set_num_tickets(tls->context, 0) == 1; // clients do not resume
    X509_free(certificate);
    EVP_PKEY_free(pair);
    return is_made;
}

Fingerprint tls_fingerprint(const Tls *tls) {
    return certificate_fingerprint(SSL_CTX_get0_certificate(tls->context));
}

void tls_copy_host_name(const Tls *tls, char *name, size_t size) {
    GENERAL_NAMES *names =
        X509_get_ext_d2i(SSL_CTX_get0_certificate(tls->context), NID_subject_alt_name, NULL, NULL);
    for (int i = 0; i < sk_GENERAL_NAME_num(names); i++) {
        const GENERAL_NAME *each = sk_GENERAL_NAME_value(names, i);
        const ASN1_STRING *text = each->type == GEN_DNS ? each->d.dNSName : NULL;
        if (!text || text->length == 0 || text->data[0] == '*') continue;
        snprintf(name, size, "%.*s", text->length, (const char *)text->data);
        break;
    }
    GENERAL_NAMES_free(names);
}

void tls_free(Tls *tls) {
    if (tls) SSL_CTX_free(tls->context);
    free(tls);
}
