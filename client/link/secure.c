#include "client/link/secure.h"

#include <event2/bufferevent_ssl.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <stdlib.h>

struct Secure {
    const Address *address;
    SSL_CTX *context;
};

static bool configure(SSL_CTX *context, const char *ca_path, Problem *problem) {
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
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
    if (secure) *secure = (Secure){address, SSL_CTX_new(TLS_client_method())};
    if (!secure || !secure->context)
        problem_describe(problem, "out of memory");
    else if (configure(secure->context, address->tls_ca, problem))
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

struct bufferevent *secure_wrap(const Secure *secure, struct event_base *base, int fd) {
    SSL *ssl = SSL_new(secure->context);
    if (!ssl || !expect_host(ssl, secure->address->host)) {
        SSL_free(ssl);
        return NULL;
    }
    struct bufferevent *stream = bufferevent_openssl_socket_new(
        base, fd, ssl, BUFFEREVENT_SSL_CONNECTING, BEV_OPT_CLOSE_ON_FREE | BEV_OPT_DEFER_CALLBACKS);
    if (stream) bufferevent_openssl_set_allow_dirty_shutdown(stream, 1);
    return stream;
}

void secure_explain(const Secure *secure, struct bufferevent *stream, Problem *problem) {
    const long verdict = SSL_get_verify_result(bufferevent_openssl_get_ssl(stream));
    if (verdict == X509_V_ERR_HOSTNAME_MISMATCH || verdict == X509_V_ERR_IP_ADDRESS_MISMATCH)
        problem_describe(problem, "its certificate is for another host name");
    else if (verdict != X509_V_OK)
        problem_describe(problem,
                         "its certificate is not trusted (%s); --tls-ca FILE trusts a private one",
                         X509_verify_cert_error_string(verdict));
    else
        problem_describe(problem, "the TLS handshake failed; %s",
                         address_is_link(secure->address) ? "does that port serve https?"
                                                          : "is that the server's --tls-port?");
}
