#include "server/app/options.h"

#include "common/os/flags.h"
#include "common/os/system.h"
#include "common/util/scan.h"

enum { MAX_THREADS = 256, WEEK_S = 7 * 86400, CENTURY_DAYS = 36500, MANY = 100000000 };

static Options options;

static const Flag flags[] = {
    {"port", "N", "the port (default 7333; 0 picks a free one)", "Listening",
     .number = {&options.port, 0, MAX_PORT}},
    {"public", NULL, .help = "let other machines in (default: only this one)"},
    {"bind", "ADDRESS", .help = "listen on that address alone"},
    {"tls-port", "N", "also listen for TLS on that port",
     .number = {&options.tls_port, 0, MAX_PORT}},
    {"tls-cert", "FILE", "the certificate chain, in PEM; SIGHUP reloads it",
     .text = &options.tls_certificate},
    {"tls-key", "FILE", "its private key, in PEM", .text = &options.tls_key},
    {"web-port", "N", "also serve the web page on that port",
     .number = {&options.web_port, 0, MAX_PORT}},
    {"https-port", "N", "also serve the page over TLS on that port",
     .number = {&options.https_port, 0, MAX_PORT}},
    {"web-url", "URL", .help = "where outsiders reach the page, for invitation links"},
    {"trust-proxy", "CIDR,...", .help = "believe these proxies about who a web visitor is"},
    {"db", "PATH", "the database, or none (default: in the state folder)", "Storage",
     .text = &options.db},
    {"sync", "full|normal", "full survives a power cut (default); normal, only a crash",
     .choice = &options.sync},
    {"keep-days", "N", "forget finished rounds after N days (default: never)",
     .number = {&options.keep_days, 1, CENTURY_DAYS}},
    {"grace", "SECONDS", "hold a dropped player's seat so long (default 120)", "Limits",
     .number = {&options.core.grace_s, 0, WEEK_S}},
    {"idle", "SECONDS", "close idle connections outside a game (default 1800)",
     .number = {&options.core.idle_s, 1, WEEK_S}},
    {"max-connections", "N", "in all (default: what the descriptor limit allows)",
     .number = {&options.max_connections, 1, MANY}},
    {"max-per-address", "N", "from one address (default 256)",
     .number = {&options.max_per_address, 1, MANY}},
    {"max-held", "N", "games held for absent players (default 200000)",
     .number = {&options.core.max_held_games, 1, MANY}},
    {"exempt", "CIDR,...",
     .help = "free of limits, or none (default: loopback, except on the web)"},
    {"threads", "N", "for searches (default: one fewer than the cores)",
     .number = {&options.threads, 1, MAX_THREADS}},
    {"no-chat", NULL, "refuse SAY", .off = &options.core.allows_chat},
    {"no-solve", NULL, "refuse SOLVE and ANALYSE", .off = &options.core.allows_solve},
    {"members-only", NULL, "only players from ttt-admin add may play or chat",
     .on = &options.core.is_members_only},
    {"no-forget", NULL, "members cannot delete themselves; ttt-admin forget can",
     .on = &options.core.keeps_members},
    {"log-level", "error|warn|info|debug", "how much is logged (default info)", "Logging",
     .choice = &options.core.log_level},
    {0},
};

static bool take_binding(Reach reach, char *address, Problem *problem) {
    if (options.binding.reach != REACH_LOOPBACK && options.binding.reach != reach)
        return FAIL(problem, "give either --bind or --public.");
    const size_t length = address ? strlen(address) : 0;
    if (length > 2 && address[0] == '[' && address[length - 1] == ']') {
        address[length - 1] = '\0';
        address++;
    }
    options.binding = (Binding){reach, address};
    return true;
}

// The page names its files relative to its own address, so that must end in a slash.
static bool take_web_url(char *value, Problem *problem) {
    const char *url = text_trim(value);
    const char *host = url;
    const size_t length = strlen(url);
    if ((!scan_literal(&host, "https://") && !scan_literal(&host, "http://")) || !*host ||
        *host == '/' || length > MAX_URL_BYTES || strpbrk(url, " \"\\#?") ||
        text_check(url, length) != TEXT_OK)
        return FAIL(
            problem,
            "give an address like https://example.org/ttt/, with no ? or #, of at most %d bytes.",
            MAX_URL_BYTES);
    snprintf(options.web_url, sizeof options.web_url, "%s%s", url,
             url[length - 1] == '/' ? "" : "/");
    options.core.web_url = options.web_url;
    return true;
}

static bool take(const char *flag, char *value, Problem *problem) {
    if (flag_is(flag, "public")) return take_binding(REACH_EVERYONE, NULL, problem);
    if (flag_is(flag, "bind")) return take_binding(REACH_ADDRESS, value, problem);
    if (flag_is(flag, "web-url")) return take_web_url(value, problem);
    if (flag_is(flag, "exempt")) return networks_read(&options.exempt, value, problem);
    if (flag_is(flag, "trust-proxy")) return networks_read(&options.proxies, value, problem);
    return FAIL(problem, "'%.40s' is not a flag. To choose the port, use --port N.", value);
}

static bool finish(Problem *problem) {
    const bool has_tls = options.tls_port != NO_PORT || options.https_port != NO_PORT;
    const bool has_page = options.web_port != NO_PORT || options.https_port != NO_PORT;
    if (has_tls != (options.tls_certificate != NULL) || has_tls != (options.tls_key != NULL))
        return FAIL(problem, "%s, --tls-cert and --tls-key go together.",
                    options.https_port != NO_PORT ? "--https-port" : "--tls-port");
    if (options.core.web_url && !has_page)
        return FAIL(problem, "--web-url goes with --web-port or --https-port.");
    if (options.proxies.count > 0 && !has_page)
        return FAIL(problem, "--trust-proxy goes with --web-port or --https-port.");
    // Games are not saved with port 0, because nobody could find them again after a restart.
    if (!options.db && options.port == 0) options.db = "none";
    return !options.core.is_members_only || !options.db || strcmp(options.db, "none") != 0 ||
           FAIL(problem, "--members-only needs a database to keep its members in. Give --db PATH.");
}

const Options *options_parse(int argc, char **argv) {
    static const CommandLine line = {
        .program = "ttt-server",
        .usage = "[OPTION]...",
        .summary = "Serves games of tic-tac-toe to ttt-client, netcat and browsers.",
        .flags = flags,
        .take = take,
        .finish = finish,
    };
    options = (Options){
        .core = core_default_config(),
        .port = DEFAULT_PORT,
        .tls_port = NO_PORT,
        .web_port = NO_PORT,
        .https_port = NO_PORT,
        .max_per_address = DEFAULT_MAX_PER_ADDRESS,
        .threads = (int)smaller(larger(processor_count() - 1, 1), MAX_THREADS),
    };
    flags_parse(&line, argc, argv);
    return &options;
}
