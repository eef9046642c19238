#include "client/link/secure.h"

#include <event2/bufferevent_ssl.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

const bool link_has_tls = true;

struct Secure {
    const Address *address;
    SSL_CTX *context;
    char answer[SSL3_RT_HEADER_LENGTH + 1]; // the first bytes that the latest connection received
};

static bool configure(SSL_CTX *context, const Address *address, Problem *problem) {
    const char *ca_path = address->tls_ca;
    SSL_CTX_set_min_proto_version(context, address->uses_tls ? TLS1_2_VERSION : TLS1_3_VERSION);
    // A server's own certificate has no chain to verify. The handshake still proves that the server
    // holds its private key, and the fingerprint then says which server that is.
    if (!address->uses_tls) return true;
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    if (!*ca_path)
        return SSL_CTX_set_default_verify_paths(context) == 1 ||
               FAIL(problem, "cannot load the system's certificates");
    // Trust the certificate in the player's file, even if its issuer is not in that file.
    X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context), X509_V_FLAG_PARTIAL_CHAIN);
    if (SSL_CTX_load_verify_locations(context, ca_path, NULL) == 1) return true;
    const unsigned long error = ERR_get_error();
    return FAIL(problem, "--tls-ca %s: %s", ca_path,
                ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error))
                                        : "it holds no certificate in PEM form");
}

Secure *secure_new(const Address *address, Problem *problem) {
    Secure *secure = malloc(sizeof *secure);
    if (secure) *secure = (Secure){.address = address, .context = SSL_CTX_new(TLS_client_method())};
    if (!secure || !secure->context)
        problem_describe(problem, "out of memory");
    else if (configure(secure->context, address, problem))
        return secure;
    secure_free(secure);
    return NULL;
}

void secure_free(Secure *secure) {
    if (secure) SSL_CTX_free(secure->context);
    free(secure);
}

static bool expect_host(SSL *ssl, const char *host) {
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host) == 1) return true;
    ERR_clear_error();
    SSL_set_hostflags(ssl, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    return SSL_set1_host(ssl, host) == 1 && SSL_set_tlsext_host_name(ssl, host) == 1;
}

// OpenSSL does not say what it read when that was not TLS, so this looks on as it reads.
// NOLINTNEXTLINE(readability-non-const-parameter): OpenSSL fixes the signature
static long note_answer(BIO *socket, int operation, const char *bytes, size_t room UNUSED,
                        int unused UNUSED, long also_unused UNUSED, int result, size_t *size) {
    if (operation != (BIO_CB_READ | BIO_CB_RETURN) || result <= 0) return result;
    Secure *secure = (void *)BIO_get_callback_arg(socket);
    snprintf(secure->answer, sizeof secure->answer, "%.*s", (int)*size, bytes);
    BIO_set_callback_ex(socket, NULL);
    return result;
}

struct bufferevent *secure_wrap(Secure *secure, struct event_base *base, int fd) {
    SSL *ssl = SSL_new(secure->context);
    if (!ssl || !expect_host(ssl, secure->address->host)) {
        SSL_free(ssl);
        return NULL;
    }
    struct bufferevent *stream = bufferevent_openssl_socket_new(
        base, fd, ssl, BUFFEREVENT_SSL_CONNECTING, BEV_OPT_CLOSE_ON_FREE | BEV_OPT_DEFER_CALLBACKS);
    if (!stream) return NULL;
    bufferevent_openssl_set_allow_dirty_shutdown(stream, 1);
    secure->answer[0] = '\0';
    BIO_set_callback_arg(SSL_get_rbio(ssl), (void *)secure);
    BIO_set_callback_ex(SSL_get_rbio(ssl), note_answer);
    return stream;
}

Fingerprint secure_fingerprint(struct bufferevent *stream) {
    return certificate_fingerprint(SSL_get0_peer_certificate(bufferevent_openssl_get_ssl(stream)));
}

static void explain_verification(const Address *address, const SSL *ssl, Problem *problem) {
    const long result = SSL_get_verify_result(ssl);
    if (result == X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT &&
        certificate_fingerprint(sk_X509_value(SSL_get_peer_cert_chain(ssl), 0)).text[0])
        problem_describe(problem, "that port has only the server's own certificate; %s",
                         address_is_link(address)
                             ? "start the link with http://, which is encrypted too"
                             : "leave out --tls, and it is encrypted too");
    else if (result == X509_V_ERR_HOSTNAME_MISMATCH || result == X509_V_ERR_IP_ADDRESS_MISMATCH)
        problem_describe(problem, "its certificate is for another host name");
    else if (result != X509_V_OK)
        problem_describe(problem,
                         "its certificate is not trusted (%s); --tls-ca FILE trusts a private one",
                         X509_verify_cert_error_string(result));
    else
        problem_describe(problem, "the TLS handshake failed; %s",
                         address_is_link(address) ? "does that port serve https?"
                                                  : "is that the server's --tls-port?");
}

HandshakeFailure secure_explain(const Secure *secure, struct bufferevent *stream,
                                Problem *problem) {
    const SSL *ssl = bufferevent_openssl_get_ssl(stream);
    const Address *address = secure->address;
    const char first = secure->answer[0];
    if (address->uses_tls) {
        explain_verification(address, ssl, problem);
    } else if (first == '#') {
        problem_describe(problem, "the network is too slow for the TLS handshake");
        return HANDSHAKE_CROSSED;
    } else if (first == '*') {
        problem_describe(problem, "the server is full, or is stopping");
    } else if (SSL_is_init_finished(ssl)) {
        problem_describe(problem, "it has a certificate that is not a ttt-server's own; %s",
                         address_is_link(address) ? "should the link start with https?"
                                                  : "for a --tls-port, add --tls");
        return HANDSHAKE_NOT_TTT;
    } else if (!first || first == SSL3_RT_HANDSHAKE) {
        problem_describe(problem, "the TLS handshake got no answer; if that server does not speak "
                                  "TLS, --no-tls plays in the clear");
    } else {
        problem_describe(problem, "it does not speak TLS; --no-tls plays in the clear%s",
                         first == 'H' && !address_is_link(address)
                             ? ", and a web page's port needs http:// in front"
                             : "");
        return HANDSHAKE_NOT_TTT;
    }
    return HANDSHAKE_FAILED;
}
