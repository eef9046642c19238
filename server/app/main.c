// ttt-server: puts the parts together, says where it listens, and runs until told to stop.
#include <signal.h>

#include "common/os/flags.h"
#include "common/os/log.h"
#include "common/os/system.h"
#include "server/app/loop.h"
#include "server/app/options.h"
#include "server/store/database.h"

enum { OWN_DESCRIPTORS = 32 }; // listeners, the database, the loop's own, and some to spare

enum { HOST_BYTES = 256 };

static const int handled_signals[] = {SIGTERM, SIGINT, SIGHUP};

typedef struct {
    Options options;
    Loop loop;
    char db_path[PATH_MAX];           // empty with --db none
    char page_url[MAX_URL_BYTES + 2]; // empty if there is no page
    bool started_on_terminal;
    Tls *tls;
    Http *http;
    Http *https;
    Listener tcp_listener;
    Listener tls_listener;
    Listener web_listener;
    Listener https_listener;
    Listener operator_socket;
    struct event *signals[COUNT_OF(handled_signals)];
} Server;

static void close_listeners(Server *server) {
    listener_close(&server->tcp_listener);
    listener_close(&server->tls_listener);
    listener_close(&server->web_listener);
    listener_close(&server->https_listener);
    listener_close(&server->operator_socket);
}

static void reload_certificate(Tls *tls) {
    Problem problem;
    if (!tls)
        log_event(LOG_INFO, "nothing_to_reload", NULL);
    else if (tls_reload(tls, &problem))
        log_event(LOG_INFO, "certificate_reloaded", NULL);
    else
        log_event(LOG_ERROR, "certificate_kept", "cause", problem.text, NULL);
}

static void on_signal(evutil_socket_t number, short what UNUSED, void *context) {
    Server *server = context;
    // SIGHUP asks for a reload, unless it was sent because the terminal has closed.
    if (number == SIGHUP && server->started_on_terminal == isatty(STDERR_FILENO)) {
        reload_certificate(server->tls);
        return;
    }
    log_event(LOG_INFO, "stopping", "signal", strsignal(number), NULL);
    close_listeners(server);
    loop_stop(&server->loop);
}

static bool handle_signals(Server *server) {
    // A closed peer or a file size limit should make a write fail, not kill the process.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < COUNT_OF(handled_signals); i++) {
        server->signals[i] =
            evsignal_new(server->loop.net.base, handled_signals[i], on_signal, server);
        if (!server->signals[i] || evsignal_add(server->signals[i], NULL) != 0) return false;
    }
    return true;
}

static bool open_listeners(Server *server, Problem *problem) {
    const Options *options = &server->options;
    Net *net = &server->loop.net;
    if (!listener_open(&server->tcp_listener, net, options->binding, options->port, &tcp_service,
                       net, problem))
        return false;
    if (options->tls_certificate &&
        !(server->tls = tls_new(net, options->tls_certificate, options->tls_key, problem)))
        return false;
    if (options->tls_port != NO_PORT &&
        !listener_open(&server->tls_listener, net, options->binding, options->tls_port,
                       &tls_service, server->tls, problem))
        return false;
    HttpConfig config = {.binding = options->binding,
                         .port = options->web_port,
                         .public_url = options->core.web_url,
                         .monitor = metrics_monitor(&server->loop.group_commit),
                         .proxies = options->proxies,
                         .exempt = options->exempt};
    if (config.port != NO_PORT &&
        !(server->http = http_open(&server->web_listener, net, config, problem)))
        return false;
    config.port = options->https_port;
    config.tls = server->tls;
    return config.port == NO_PORT ||
           (server->https = http_open(&server->https_listener, net, config, problem)) != NULL;
}

static bool choose_db_path(Server *server, Problem *problem) {
    const Options *options = &server->options;
    if (options->db) {
        if (strcmp(options->db, "none") == 0) return true;
        return snprintf(server->db_path, PATH_MAX, "%s", options->db) < PATH_MAX ||
               FAIL(problem, "--db: the path is too long");
    }
    Problem cause;
    return default_db_path(options->port, server->db_path, &cause) ||
           FAIL(problem, "%s. Give --db PATH, or --db none.", cause.text);
}

// The name or address at which players are most likely to reach this machine.
static void choose_host(const Server *server, char host[HOST_BYTES]) {
    const char *address = server->tcp_listener.addresses[0];
    const Reach reach = server->options.binding.reach;
    if (reach == REACH_EVERYONE)
        outward_address(host, HOST_BYTES);
    else if (reach == REACH_ADDRESS)
        snprintf(host, HOST_BYTES, "%.*s", (int)(strrchr(address, ':') - address), address);
    else
        snprintf(host, HOST_BYTES, "localhost");
}

// People type their keys into the page, so https goes before http.
static void choose_page_url(Server *server) {
    char host[HOST_BYTES];
    choose_host(server, host);
    if (server->https) tls_copy_host_name(server->tls, host, sizeof host);
    if (server->options.core.web_url)
        snprintf(server->page_url, sizeof server->page_url, "%s", server->options.core.web_url);
    else if (server->https || server->http)
        snprintf(server->page_url, sizeof server->page_url, "%s://%s:%d/",
                 server->https ? "https" : "http", host,
                 server->https ? server->https_listener.port : server->web_listener.port);
}

static bool load_games(Server *server, Problem *problem) {
    if (!choose_db_path(server, problem)) return false;
    const Options *options = &server->options;
    const char *path = server->db_path[0] ? server->db_path : NULL;
    LoopConfig config = {options->core, path, options->sync, options->keep_days, options->threads};
    config.core.commits_to_file = path != NULL;
    config.core.exempt = &options->exempt;
    config.core.port = server->tcp_listener.port;
    config.core.web_port = server->web_listener.port;
    choose_page_url(server);
    if (server->page_url[0]) config.core.page_url = server->page_url;
    Problem cause;
    return loop_load(&server->loop, &config, &cause) ||
           FAIL(problem, "cannot use %s: %s.", path ? path : "memory", cause.text);
}

// A failure is only logged, because the games matter more than the operator's controls.
static void open_operator_socket(Server *server) {
    Database database;
    Problem problem;
    if (!server->db_path[0]) return;
    const bool is_located = database_locate(&database, server->db_path, &problem);
    const Path path = database_sibling(&database, OPERATOR_SOCKET_SUFFIX);
    if (!is_located || !listener_open_for_operator(&server->operator_socket, &server->loop.net,
                                                   path.text, &problem))
        log_event(LOG_WARN, "no_operator_socket", "path", path.text, "cause", problem.text, NULL);
}

static size_t connection_limit(int wanted) {
    const int allowed = (int)larger(raise_descriptor_limit() - OWN_DESCRIPTORS, 1);
    if (wanted > allowed)
        log_event(LOG_WARN, "max_connections_lowered", "cause", "the descriptor limit", NULL);
    return (size_t)(wanted > 0 && wanted < allowed ? wanted : allowed);
}

static bool start(Server *server, Problem *problem) {
    const Options *options = &server->options;
    LimitsConfig limits = {connection_limit(options->max_connections),
                           (size_t)options->max_per_address, options->exempt};
    // This default is not for the web ports, whose visitors come from loopback through any tunnel.
    if (!flag_is_given("exempt")) networks_read(&limits.exempt, LOOPBACK_NETWORKS, problem);
    if (!loop_init(&server->loop, &limits) || !handle_signals(server))
        return FAIL(problem, "cannot start the event loop");
    // Open the ports first: a second server should report the busy port, not the locked database.
    return open_listeners(server, problem) && load_games(server, problem);
}

static void print_addresses(const Listener *listener, const char *prefix) {
    for (size_t i = 0; i < listener->count; i++)
        printf("%s%s\n", i == 0 ? prefix : "  and ", listener->addresses[i]);
}

static void print_invitation(const Server *server) {
    static const char *const reaches[] = {
        [REACH_LOOPBACK] =
            "Only this machine can connect. To let friends in, restart with --public.",
        [REACH_EVERYONE] = "Open on every interface.",
        [REACH_ADDRESS] = "Only that address is open. --public opens every interface."};
    char host[HOST_BYTES];
    choose_host(server, host);
    puts(reaches[server->options.binding.reach]);
    printf("To play: ttt-client %s:%d\n", host, server->tcp_listener.port);
    if (server->page_url[0]) printf("or open %s\n", server->page_url);
}

static void announce(const Server *server) {
    print_addresses(&server->tcp_listener, "listening on ");
    print_addresses(&server->tls_listener, "tls on ");
    print_addresses(&server->web_listener, "web on http://");
    print_addresses(&server->https_listener, "https on ");
    if (server->loop.net.own_tls)
        printf("fingerprint %s\n", tls_fingerprint(server->loop.net.own_tls).text);
    print_invitation(server);
    if (server->db_path[0])
        printf("Games are saved in %s\n", server->db_path);
    else
        puts("Games are not saved: --db PATH would keep them across restarts.");
    fflush(stdout);
    char games[24];
    snprintf(games, sizeof games, "%zu", core_stats(server->loop.net.core).games);
    log_event(LOG_INFO, "started", "version", TTT_VERSION, "address",
              server->tcp_listener.addresses[0], "restored_games", games, NULL);
}

static void release(Server *server) {
    close_listeners(server);
    for (size_t i = 0; i < COUNT_OF(server->signals); i++)
        if (server->signals[i]) event_free(server->signals[i]);
    http_free(server->http);
    http_free(server->https);
    loop_free(&server->loop);
    tls_free(server->tls);
}

int main(int argc, char **argv) {
    Server server = {0};
    Problem problem;
    open_standard_descriptors();
    server.options = *options_parse(argc, argv);
    server.started_on_terminal = isatty(STDERR_FILENO);
    log_set_level(server.options.core.log_level);
    bool is_ok = start(&server, &problem);
    if (is_ok) {
        open_operator_socket(&server);
        announce(&server);
        is_ok = loop_run(&server.loop);
    } else {
        fprintf(stderr, "ttt-server: %s\n", problem.text);
    }
    release(&server);
    return is_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
