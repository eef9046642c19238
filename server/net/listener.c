#include "server/net/listener.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include "common/os/alarm.h"
#include "common/os/files.h"

enum {
    PAUSE_MS = 100,
    FREE_PORT_TRIES = 20,
    BACKLOG = 4096,
    ACCEPT_BATCH = 64,
    KERNEL_BUFFER_BYTES = 128 * 1024
};

static void refuse(const Listener *listener, int fd) {
    send(fd, listener->service->refusal, strlen(listener->service->refusal), MSG_DONTWAIT);
    discard_input(fd);
    close(fd);
}

// libevent accepts until the queue is empty, which under a flood is never. So after a batch the
// listener pauses until the next pass of the loop.
void listener_count_accept(Listener *listener) {
    if (++listener->accepted_count < ACCEPT_BATCH) return;
    listener->accepted_count = 0;
    for (size_t i = 0; i < listener->count; i++)
        evconnlistener_disable(listener->sockets[i]);
    alarm_set(listener->resume, 0);
}

static void on_accept(struct evconnlistener *socket UNUSED, evutil_socket_t fd,
                      struct sockaddr *peer, int size UNUSED, void *context) {
    Listener *listener = context;
    const PeerAddress address =
        listener->local.sun_path[0]
            ? OPERATOR_ADDRESS
            : connection_limits_address(&listener->net->limits, ip_of_socket(peer));
    listener_count_accept(listener);
    if (!listener->service->accept(listener->context, fd, &address)) refuse(listener, fd);
}

static void on_resume(evutil_socket_t fd UNUSED, short what UNUSED, void *context) {
    const Listener *listener = context;
    for (size_t i = 0; i < listener->count; i++)
        evconnlistener_enable(listener->sockets[i]);
}

static int open_spare(void) {
    return open("/dev/null", O_RDONLY | O_CLOEXEC);
}

// A peer that cannot be accepted stays in the queue, and the loop would spin on it. A descriptor
// kept spare lets us accept and refuse it. If even that fails, the listener pauses.
void listener_on_accept_error(struct evconnlistener *socket, void *context) {
    Listener *listener = context;
    connection_limits_log_refusal(&listener->net->limits, strerror(errno), "unknown");
    if (listener->spare_fd >= 0) close(listener->spare_fd);
    const int fd = accept(evconnlistener_get_fd(socket), NULL, NULL);
    const bool is_stuck = fd < 0 && errno != EAGAIN;
    if (fd >= 0) refuse(listener, fd);
    listener->spare_fd = open_spare();
    if (!is_stuck) return;
    evconnlistener_disable(socket);
    alarm_set(listener->resume, PAUSE_MS);
}

static void set_option(int fd, int level, int name, int value) {
    setsockopt(fd, level, name, &value, sizeof value);
}

// Accepted sockets inherit these. A peer that vanishes is noticed in about a minute.
static void set_socket_options(int fd) {
    set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1);
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(fd, SOL_SOCKET, SO_OOBINLINE, 1); // or telnet's commands would lose a byte
    set_option(fd, SOL_SOCKET, SO_KEEPALIVE, 1);
    // By default the kernel would buffer megabytes each way for a peer that floods or never reads.
    set_option(fd, SOL_SOCKET, SO_RCVBUF, KERNEL_BUFFER_BYTES);
#ifdef TCP_NOTSENT_LOWAT
    set_option(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, KERNEL_BUFFER_BYTES);
#endif
#ifdef TCP_KEEPIDLE
    set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, 30);
    set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, 10);
    set_option(fd, IPPROTO_TCP, TCP_KEEPCNT, 3);
#endif
#ifdef TCP_USER_TIMEOUT
    // Keepalive sends no probes while data is unacknowledged, so that case needs its own timeout.
    set_option(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, 60000);
#endif
}

static void note_address(Listener *listener, int fd) {
    struct sockaddr_storage address;
    memset(&address, 0, sizeof address);
    socklen_t size = sizeof address;
    char host[64] = "";
    getsockname(fd, (struct sockaddr *)&address, &size);
    getnameinfo((struct sockaddr *)&address, size, host, sizeof host, NULL, 0, NI_NUMERICHOST);
    const bool is_ipv6 = address.ss_family == AF_INET6;
    listener->port = ntohs(is_ipv6 ? ((struct sockaddr_in6 *)&address)->sin6_port
                                   : ((struct sockaddr_in *)&address)->sin_port);
    snprintf(listener->addresses[listener->count], ADDRESS_TEXT_BYTES,
             is_ipv6 ? "[%s]:%d" : "%s:%d", host, listener->port);
}

// Takes over the socket. Returns 0 or an errno value.
static int start_listening(Listener *listener, int fd, bool is_bound) {
    struct evconnlistener *socket =
        is_bound && evutil_make_socket_nonblocking(fd) == 0
            ? evconnlistener_new(listener->net->base, on_accept, listener, LEV_OPT_CLOSE_ON_FREE,
                                 BACKLOG, fd)
            : NULL;
    if (!socket) {
        const int cause = errno;
        close(fd);
        return cause;
    }
    evconnlistener_set_error_cb(socket, listener_on_accept_error);
    listener->sockets[listener->count++] = socket;
    return 0;
}

static int listen_at(Listener *listener, const struct addrinfo *address, bool is_only_address) {
    const int fd = socket(address->ai_family, SOCK_STREAM, 0);
    if (fd < 0) return errno;
    const in_port_t port = htons((uint16_t)listener->port);
    if (address->ai_family == AF_INET6) {
        ((struct sockaddr_in6 *)(void *)address->ai_addr)->sin6_port = port;
        set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, !is_only_address);
    } else {
        ((struct sockaddr_in *)(void *)address->ai_addr)->sin_port = port;
    }
    set_socket_options(fd);
    const bool is_bound = bind(fd, address->ai_addr, address->ai_addrlen) == 0;
    if (is_bound) note_address(listener, fd);
    return start_listening(listener, fd, is_bound);
}

static void close_sockets(Listener *listener) {
    while (listener->count > listener->lent_count)
        evconnlistener_free(listener->sockets[--listener->count]);
    while (listener->count > 0)
        evconnlistener_disable(listener->sockets[--listener->count]);
}

// IPv4 goes first, because the first address is announced. A family that the host lacks is skipped.
static int listen_at_all(Listener *listener, const struct addrinfo *addresses, int port) {
    static const int families[] = {AF_INET, AF_INET6};
    int skipped_cause = EADDRNOTAVAIL;
    close_sockets(listener);
    listener->port = port;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (const struct addrinfo *at = addresses; at && listener->count < MAX_ADDRESSES;
             at = at->ai_next) {
            const int cause =
                at->ai_family == families[i] ? listen_at(listener, at, !addresses->ai_next) : 0;
            if (cause != 0 && cause != EADDRNOTAVAIL && cause != EAFNOSUPPORT) return cause;
            if (cause != 0) skipped_cause = cause;
        }
    }
    return listener->count > 0 ? 0 : skipped_cause;
}

static bool prepare(Listener *listener, Net *net, const Service *service, void *context,
                    Problem *problem) {
    *listener =
        (Listener){.net = net, .service = service, .context = context, .spare_fd = open_spare()};
    listener->resume = evtimer_new(net->base, on_resume, listener);
    return listener->resume || FAIL(problem, "out of memory");
}

// Nobody can connect until the socket listens, so it is safe to call chmod after bind.
bool listener_open_for_operator(Listener *listener, Net *net, const char *path, Problem *problem) {
    struct sockaddr_un address;
    struct stat old;
    if (!unix_address_of(path, &address, problem) ||
        !prepare(listener, net, &tcp_service, net, problem))
        return false;
    if (lstat(path, &old) == 0 && S_ISSOCK(old.st_mode)) unlink(path);
    const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    const bool is_bound = fd >= 0 && bind(fd, (struct sockaddr *)&address, sizeof address) == 0;
    if (is_bound) listener->local = address;
    const int cause =
        start_listening(listener, fd, is_bound && chmod(path, S_IRUSR | S_IWUSR) == 0);
    return cause == 0 || FAIL(problem, "%s", strerror(cause));
}

bool listener_open(Listener *listener, Net *net, Binding binding, int port, const Service *service,
                   void *context, Problem *problem) {
    if (!prepare(listener, net, service, context, problem)) return false;

    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM,
                                   .ai_flags = binding.reach == REACH_EVERYONE ? AI_PASSIVE : 0};
    struct addrinfo *addresses = NULL;
    const int error = getaddrinfo(binding.address, "0", &hints, &addresses);
    if (error != 0)
        return FAIL(problem, "--bind %s: %s", binding.address ? binding.address : "",
                    gai_strerror(error));
    int cause = listen_at_all(listener, addresses, port);
    for (int tries = 1; cause == EADDRINUSE && port == 0 && tries < FREE_PORT_TRIES; tries++)
        cause = listen_at_all(listener, addresses, port);
    freeaddrinfo(addresses);

    if (cause == EADDRINUSE)
        return FAIL(
            problem,
            "port %d is already in use, perhaps by another ttt-server. Choose another with %s N.",
            port, service->flag);
    if (cause == EADDRNOTAVAIL && binding.address)
        return FAIL(problem, "--bind %s: that is not an address of this machine.", binding.address);
    return cause == 0 || FAIL(problem, "cannot listen on port %d: %s. Choose another with %s N.",
                              port, strerror(cause), service->flag);
}

void listener_close(Listener *listener) {
    if (!listener->net) return;
    close_sockets(listener);
    if (listener->resume) event_free(listener->resume);
    if (listener->spare_fd >= 0) close(listener->spare_fd);
    if (listener->local.sun_path[0]) unlink(listener->local.sun_path);
    listener->net = NULL;
}
