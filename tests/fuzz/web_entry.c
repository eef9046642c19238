// Any bytes sent to the web port of a server in this process. Every connection must come to an end.
#include <errno.h>
#include <netinet/in.h>
#include <signal.h>
#include <unistd.h>

#include "server/app/group_commit.h"
#include "server/app/loop.h"
#include "tests/fuzz/fuzz.h"

static Loop loop;
static Listener listener;

static void start(void) {
    Problem problem;
    CoreConfig config = core_default_config();
    config.grace_s = 0;
    config.max_held_games = 8;
    config.log_level = LOG_ERROR;
    signal(SIGPIPE, SIG_IGN);
    const HttpConfig http = {.public_url = "https://a/b/",
                             .monitor = metrics_monitor(&loop.group_commit)};
    if (!loop_init(&loop, &(LimitsConfig){.max_count = 16, .max_per_address = 16}) ||
        !loop_load(&loop, &(LoopConfig){.core = config, .search_threads = 1}, &problem) ||
        !http_open(&listener, &loop.net, http, &problem))
        abort();
}

static void discard_output(int fd) {
    loop_step(&loop, false);
    discard_input(fd);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!listener.net) start();
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)listener.port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    if (connect(fd, (const struct sockaddr *)&address, sizeof address) != 0 && errno != EINTR)
        abort();
    send(fd, data, size, 0);
    for (int i = 0; i < 6; i++)
        discard_output(fd);
    if (size % 2) shutdown(fd, SHUT_WR);
    discard_output(fd);
    close(fd);
    while (!LIST_EMPTY(&loop.net.connections))
        loop_step(&loop, true);
    return 0;
}
