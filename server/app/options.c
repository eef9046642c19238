#include "server/app/options.h"

#include <stdio.h>

#include "common/os/flags.h"
#include "common/os/system.h"
#include "common/rules/words.h"
#include "common/util/scan.h"
#include "common/util/text.h"

enum { MAX_THREADS = 256, WEEK_S = 7 * 86400, CENTURY_DAYS = 36500, MANY = 100000000 };

typedef enum {
    FLAG_PORT,
    FLAG_PUBLIC,
    FLAG_BIND,
    FLAG_TLS_PORT,
    FLAG_TLS_CERT,
    FLAG_TLS_KEY,
    FLAG_WEB_PORT,
    FLAG_HTTPS_PORT,
    FLAG_WEB_URL,
    FLAG_TRUST_PROXY,
    FLAG_DB,
    FLAG_SYNC,
    FLAG_KEEP_DAYS,
    FLAG_GRACE,
    FLAG_IDLE,
    FLAG_MAX_CONNECTIONS,
    FLAG_MAX_PER_ADDRESS,
    FLAG_MAX_HELD,
    FLAG_EXEMPT,
    FLAG_THREADS,
    FLAG_NO_CHAT,
    FLAG_NO_SOLVE,
    FLAG_MEMBERS_ONLY,
    FLAG_NO_FORGET,
    FLAG_LOG_LEVEL,
} FlagId;

static const Flag flags[] = {
    [FLAG_PORT] = {"port", "N", "the port (default 7333; 0 picks a free one)", "Listening"},
    [FLAG_PUBLIC] = {"public", NULL, "let other machines in (default: only this one)", NULL},
    [FLAG_BIND] = {"bind", "ADDRESS", "listen on that address alone", NULL},
    [FLAG_TLS_PORT] = {"tls-port", "N", "also listen for TLS on that port", NULL},
    [FLAG_TLS_CERT] = {"tls-cert", "FILE", "the certificate chain, in PEM; SIGHUP reloads it",
                       NULL},
    [FLAG_TLS_KEY] = {"tls-key", "FILE", "its private key, in PEM", NULL},
    [FLAG_WEB_PORT] = {"web-port", "N", "also serve the web page on that port", NULL},
    [FLAG_HTTPS_PORT] = {"https-port", "N", "also serve the page over TLS on that port", NULL},
    [FLAG_WEB_URL] = {"web-url", "URL", "where outsiders reach the page, for invitation links",
                      NULL},
    [FLAG_TRUST_PROXY] = {"trust-proxy", "CIDR,...",
                          "believe these proxies about who a web visitor is", NULL},
    [FLAG_DB] = {"db", "PATH", "the database, or none (default: in the state folder)", "Storage"},
    [FLAG_SYNC] = {"sync", "full|normal",
                   "full survives a power cut (default); normal, only a crash", NULL},
    [FLAG_KEEP_DAYS] = {"keep-days", "N", "forget finished rounds after N days (default: never)",
                        NULL},
    [FLAG_GRACE] = {"grace", "SECONDS", "hold a dropped player's seat so long (default 120)",
                    "Limits"},
    [FLAG_IDLE] = {"idle", "SECONDS", "close idle connections outside a game (default 1800)", NULL},
    [FLAG_MAX_CONNECTIONS] = {"max-connections", "N",
                              "in all (default: what the descriptor limit allows)", NULL},
    [FLAG_MAX_PER_ADDRESS] = {"max-per-address", "N", "from one address (default 256)", NULL},
    [FLAG_MAX_HELD] = {"max-held", "N", "games held for absent players (default 200000)", NULL},
    [FLAG_EXEMPT] = {"exempt", "CIDR,...",
                     "free of limits, or none (default: loopback, except on the web)", NULL},
    [FLAG_THREADS] = {"threads", "N", "for searches (default: one fewer than the cores)", NULL},
    [FLAG_NO_CHAT] = {"no-chat", NULL, "refuse SAY", NULL},
    [FLAG_NO_SOLVE] = {"no-solve", NULL, "refuse SOLVE and ANALYSE", NULL},
    [FLAG_MEMBERS_ONLY] = {"members-only", NULL, "only players from ttt-admin add may play or chat",
                           NULL},
    [FLAG_NO_FORGET] = {"no-forget", NULL, "members cannot delete themselves; ttt-admin forget can",
                        NULL},
    [FLAG_LOG_LEVEL] = {"log-level", "error|warn|info|debug", "how much is logged (default info)",
                        "Logging"},
};

static bool take_binding(Options *options, Reach reach, char *address, Problem *problem) {
    if (options->binding.reach != REACH_LOOPBACK && options->binding.reach != reach)
        return FAIL(problem, "give either --bind or --public.");
    const size_t length = address ? strlen(address) : 0;
    if (length > 2 && address[0] == '[' && address[length - 1] == ']') {
        address[length - 1] = '\0';
        address++;
    }
    options->binding = (Binding){reach, address};
    return true;
}

static bool take_sync(Options *options, const char *value, Problem *problem) {
    const int found = word_find((const char *const[]){"normal", "full", NULL}, value);
    if (found == NO_WORD) return FAIL(problem, "the mode is normal or full.");
    options->sync = (Sync)found;
    return true;
}

static bool take_log_level(Options *options, const char *value, Problem *problem) {
    const int found = word_find(log_level_words, value);
    if (found == NO_WORD) return FAIL(problem, "the level is error, warn, info or debug.");
    options->core.log_level = (LogLevel)found;
    return true;
}

static bool take_path(const char **path, const char *value, Problem *problem) {
    *path = value;
    return *value || FAIL(problem, "the path is empty.");
}

// The page names its files relative to its own address, so that must end in a slash.
static bool take_web_url(Options *options, char *value, Problem *problem) {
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
    snprintf(options->web_url, sizeof options->web_url, "%s%s", url,
             url[length - 1] == '/' ? "" : "/");
    options->core.web_url = options->web_url;
    return true;
}

static bool take(void *context, int flag, char *value, Problem *problem) {
    Options *options = context;
    switch ((FlagId)flag) {
    case FLAG_PORT:
        return flag_integer(value, 0, MAX_PORT, &options->port, problem);
    case FLAG_PUBLIC:
        return take_binding(options, REACH_EVERYONE, NULL, problem);
    case FLAG_BIND:
        return take_binding(options, REACH_ADDRESS, value, problem);
    case FLAG_TLS_PORT:
        return flag_integer(value, 0, MAX_PORT, &options->tls_port, problem);
    case FLAG_TLS_CERT:
        return take_path(&options->tls_certificate, value, problem);
    case FLAG_TLS_KEY:
        return take_path(&options->tls_key, value, problem);
    case FLAG_WEB_PORT:
        return flag_integer(value, 0, MAX_PORT, &options->web_port, problem);
    case FLAG_HTTPS_PORT:
        return flag_integer(value, 0, MAX_PORT, &options->https_port, problem);
    case FLAG_WEB_URL:
        return take_web_url(options, value, problem);
    case FLAG_DB:
        return take_path(&options->db, value, problem);
    case FLAG_SYNC:
        return take_sync(options, value, problem);
    case FLAG_KEEP_DAYS:
        return flag_integer(value, 1, CENTURY_DAYS, &options->keep_days, problem);
    case FLAG_GRACE:
        return flag_integer(value, 0, WEEK_S, &options->core.grace_s, problem);
    case FLAG_IDLE:
        return flag_integer(value, 1, WEEK_S, &options->core.idle_s, problem);
    case FLAG_MAX_CONNECTIONS:
        return flag_integer(value, 1, MANY, &options->max_connections, problem);
    case FLAG_MAX_PER_ADDRESS:
        return flag_integer(value, 1, MANY, &options->max_per_address, problem);
    case FLAG_MAX_HELD:
        return flag_integer(value, 1, MANY, &options->core.max_held_games, problem);
    case FLAG_EXEMPT:
        options->has_exempt = true;
        return networks_read(&options->exempt, value, problem);
    case FLAG_TRUST_PROXY:
        return networks_read(&options->proxies, value, problem);
    case FLAG_THREADS:
        return flag_integer(value, 1, MAX_THREADS, &options->threads, problem);
    case FLAG_NO_CHAT:
        options->core.allows_chat = false;
        return true;
    case FLAG_NO_SOLVE:
        options->core.allows_solve = false;
        return true;
    case FLAG_MEMBERS_ONLY:
        options->core.is_members_only = true;
        return true;
    case FLAG_NO_FORGET:
        options->core.keeps_members = true;
        return true;
    case FLAG_LOG_LEVEL:
        return take_log_level(options, value, problem);
    }
    return FAIL(problem, "'%.40s' is not a flag. To choose the port, use --port N.", value);
}

static bool finish(void *context, Problem *problem) {
    Options *options = context;
    const bool has_tls = options->tls_port != NO_PORT || options->https_port != NO_PORT;
    const bool has_page = options->web_port != NO_PORT || options->https_port != NO_PORT;
    if (has_tls != (options->tls_certificate != NULL) || has_tls != (options->tls_key != NULL))
        return FAIL(problem, "%s, --tls-cert and --tls-key go together.",
                    options->https_port != NO_PORT ? "--https-port" : "--tls-port");
    if (options->core.web_url && !has_page)
        return FAIL(problem, "--web-url goes with --web-port or --https-port.");
    if (options->proxies.count > 0 && !has_page)
        return FAIL(problem, "--trust-proxy goes with --web-port or --https-port.");
    // Games are not saved with port 0, because nobody could find them again after a restart.
    if (!options->db && options->port == 0) options->db = "none";
    return !options->core.is_members_only || !options->db || strcmp(options->db, "none") != 0 ||
           FAIL(problem, "--members-only needs a database to keep its members in. Give --db PATH.");
}

void options_parse(Options *options, int argc, char **argv) {
    static const CommandLine line = {
        .program = "ttt-server",
        .usage = "[OPTION]...",
        .summary = "Serves games of tic-tac-toe to ttt-client, netcat and browsers.",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .take = take,
        .finish = finish,
    };
    *options = (Options){
        .core = core_default_config(),
        .port = DEFAULT_PORT,
        .tls_port = NO_PORT,
        .web_port = NO_PORT,
        .https_port = NO_PORT,
        .sync = SYNC_FULL,
        .max_per_address = DEFAULT_MAX_PER_ADDRESS,
        .threads = (int)smaller(larger(processor_count() - 1, 1), MAX_THREADS),
    };
    flags_parse(&line, argc, argv, options);
}
