// Finds the server that an invitation link points to.
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "client/link/address.h"
#include "common/rules/limits.h"
#include "common/util/scan.h"

// This blocks, which is harmless before the session has begun.
static int dial(const Address *web) {
    const struct timeval timeout = {.tv_sec = 3};
    char port[16];
    struct addrinfo *found = NULL;
    snprintf(port, sizeof port, "%d", web->port);
    if (getaddrinfo(web->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found) != 0)
        return -1;
    int fd = -1;
    for (const struct addrinfo *each = found; each && fd < 0; each = each->ai_next) {
        fd = socket(each->ai_family, SOCK_STREAM, 0);
        if (fd < 0) continue;
        setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
        if (connect(fd, each->ai_addr, each->ai_addrlen) == 0) break;
        close(fd);
        fd = -1;
    }
    freeaddrinfo(found);
    return fd;
}

static void ask_for_port(const Address *web, const char *path, int *port) {
    const int fd = dial(web);
    if (fd < 0) return;
    int length = (int)strcspn(path, "#? \r\n");
    while (length > 0 && path[length - 1] == '/')
        length--;
    Buffer request = {0};
    buffer_printf(&request, "GET %.*s/port HTTP/1.0\r\nHost: ", length, path);
    address_write(&request, web->host, web->port);
    buffer_add_text(&request, "\r\n\r\n");
    char reply[4096] = "";
    const bool is_sent = send(fd, request.data, request.length, MSG_NOSIGNAL) > 0;
    const ssize_t size = is_sent ? recv(fd, reply, sizeof reply - 1, MSG_WAITALL) : 0;
    buffer_free(&request);
    close(fd);
    char *body = size > 0 ? strstr(reply, "\r\n\r\n") : NULL;
    if (!body) return;
    body += 4;
    body[strcspn(body, "\n")] = '\0';
    scan_whole_integer(body, 1, MAX_PORT, port);
}

bool web_link_read(Address *address, const char *link, bool asks_for_port, Problem *problem) {
    const char *scheme_end = strstr(link, "://");
    if (!scheme_end) return FAIL(problem, "'%.60s' is not a link.", link);
    const char *start = scheme_end + 3;
    const size_t length = strcspn(start, "/?#");
    char authority[MAX_HOST_BYTES + 16];
    snprintf(authority, sizeof authority, "%.*s", (int)length, start);
    Address web = {.host = "localhost", .port = 80};
    if (!address_read(&web, authority, problem)) return false;
    memcpy(address->host, web.host, sizeof web.host);
    const bool is_plain_http = scheme_end > link && strncasecmp(scheme_end - 1, "p", 1) == 0;
    if (asks_for_port && is_plain_http) ask_for_port(&web, start + length, &address->port);
    return true;
}
