#include "server/app/banner.h"

#include <stdio.h>

#include "common/os/system.h"

static void print_addresses(const Listener *listener, const char *prefix) {
    for (size_t i = 0; i < listener->count; i++)
        printf("%s%s\n", i == 0 ? prefix : "  and ", listener->addresses[i]);
}

static void print_invitation(const Banner *banner) {
    const int port = banner->tcp->port;
    char host[ADDRESS_TEXT_BYTES] = "localhost";
    if (banner->reach == REACH_LOOPBACK) {
        puts("Only this machine can connect. To let friends in, restart with --public.");
    } else if (banner->reach == REACH_EVERYONE) {
        puts("Open on every interface.");
        outward_address(host, sizeof host);
    } else {
        const char *address = banner->tcp->addresses[0];
        puts("Only that address is open. --public opens every interface.");
        snprintf(host, sizeof host, "%.*s", (int)(strrchr(address, ':') - address), address);
    }
    printf("To play: ttt-client %s:%d\n", host, port);
    if (banner->web_url)
        printf("or open %s\n", banner->web_url);
    else if (banner->web->count > 0)
        printf("or open http://%s:%d/\n", host, banner->web->port);
}

void banner_print(const Banner *banner) {
    print_addresses(banner->tcp, "listening on ");
    print_addresses(banner->tls, "tls on ");
    print_addresses(banner->web, "web on http://");
    print_invitation(banner);
    if (banner->db_path[0])
        printf("Games are saved in %s\n", banner->db_path);
    else
        puts("Games are not saved: --db PATH would keep them across restarts.");
    fflush(stdout);
}
