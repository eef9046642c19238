// IP addresses, and the lists of networks that flags name.
#pragma once

#include <sys/socket.h>

#include "common/util/problem.h"
#include "server/core/core.h"

// IPv4 is kept in its IPv6-mapped form.
typedef struct {
    uint8_t bytes[16];
} Ip;

enum { MAX_NETWORKS = 64 };

typedef struct {
    size_t count;
    struct {
        Ip ip;
        int bits;
    } all[MAX_NETWORKS];
} Networks;

Ip ip_of_socket(const struct sockaddr *address);

// Takes blanks around it, square brackets, and a port after it.
bool ip_read(const char *text, size_t length, Ip *ip);

PeerAddress ip_address(Ip ip, bool is_exempt);

// Adds a list such as "10.0.0.0/8, ::1". "none" adds nothing.
bool networks_read(Networks *networks, const char *text, Problem *problem);
bool networks_hold(const Networks *networks, Ip ip);

#define LOOPBACK_NETWORKS "127.0.0.0/8,::1"
