#include "common/util/ip.h"

#include <arpa/inet.h>
#include <netinet/in.h>

#include "common/util/scan.h"

enum { IPV4_AT = 12, IP_BITS = 128 };

static const Ip ipv4_prefix = {{[10] = 0xff, [11] = 0xff}};

bool ip_is_v4(Ip ip) {
    return memcmp(ip.bytes, ipv4_prefix.bytes, IPV4_AT) == 0;
}

Ip ip_of_socket(const struct sockaddr *address) {
    Ip ip = ipv4_prefix;
    if (address->sa_family == AF_INET)
        memcpy(ip.bytes + IPV4_AT, &((const struct sockaddr_in *)(const void *)address)->sin_addr,
               sizeof(struct in_addr));
    else
        memcpy(ip.bytes, &((const struct sockaddr_in6 *)(const void *)address)->sin6_addr,
               sizeof ip.bytes);
    return ip;
}

bool ip_read(const char *text, size_t length, Ip *ip) {
    char copy[80];
    if (length >= sizeof copy) return false;
    snprintf(copy, sizeof copy, "%.*s", (int)length, text);
    char *rest = copy;
    char *host = scan_word(&rest);
    if (!scan_is_at_end(rest)) return false;
    if (*host == '[') {
        host++;
        host[strcspn(host, "]")] = '\0';
    } else if (strchr(host, ':') == strrchr(host, ':')) { // a single colon starts a port
        host[strcspn(host, ":")] = '\0';
    }
    *ip = ipv4_prefix;
    return inet_pton(AF_INET, host, ip->bytes + IPV4_AT) == 1 ||
           inet_pton(AF_INET6, host, ip->bytes) == 1;
}

IpText ip_text(Ip ip) {
    IpText written;
    inet_ntop(ip_is_v4(ip) ? AF_INET : AF_INET6, ip.bytes + (ip_is_v4(ip) ? IPV4_AT : 0),
              written.text, sizeof written.text);
    return written;
}

IpText ip_group_text(Ip ip) {
    if (ip_is_v4(ip)) return ip_text(ip);
    memset(ip.bytes + sizeof ip.bytes / 2, 0, sizeof ip.bytes / 2);
    IpText group = ip_text(ip);
    memcpy(group.text + strlen(group.text), "/64", sizeof "/64");
    return group;
}

static bool read_network(const char *text, size_t length, Ip *ip, int *bits) {
    const char *slash = memchr(text, '/', length);
    if (!ip_read(text, slash ? (size_t)(slash - text) : length, ip)) return false;
    *bits = IP_BITS;
    if (!slash) return true;
    const int skipped_bits = memchr(text, ':', length) ? 0 : 8 * IPV4_AT;
    const char *end = slash + 1;
    if (!scan_integer(&end, bits) || end != text + length || *bits < 0 ||
        *bits > IP_BITS - skipped_bits)
        return false;
    *bits += skipped_bits;
    return true;
}

bool networks_read(Networks *networks, const char *text, Problem *problem) {
    static const char separators[] = ", \t;";
    if (!text[strspn(text, separators)]) return FAIL(problem, "the list is empty; say none.");
    while (*(text += strspn(text, separators))) {
        const size_t length = strcspn(text, separators);
        if (length != strlen("none") || strncasecmp(text, "none", length) != 0) {
            if (networks->count == MAX_NETWORKS)
                return FAIL(problem, "it takes at most %d networks.", MAX_NETWORKS);
            if (!read_network(text, length, &networks->all[networks->count].ip,
                              &networks->all[networks->count].bits))
                return FAIL(problem, "'%.*s' is not an address, or a network like 10.0.0.0/8.",
                            (int)smaller((int64_t)length, 60), text);
            networks->count++;
        }
        text += length;
    }
    return true;
}

bool networks_contain(const Networks *networks, Ip ip) {
    for (size_t i = 0; i < networks->count; i++) {
        const uint8_t *bytes = networks->all[i].ip.bytes;
        const size_t whole = (size_t)networks->all[i].bits / 8;
        const int rest = networks->all[i].bits % 8;
        if (memcmp(bytes, ip.bytes, whole) == 0 &&
            (rest == 0 || (bytes[whole] ^ ip.bytes[whole]) >> (8 - rest) == 0))
            return true;
    }
    return false;
}
