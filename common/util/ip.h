// IP addresses, and the lists of networks that flags name.
#pragma once

#include <sys/socket.h>

#include "common/util/problem.h"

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

// Accepts blanks and square brackets around the address, and a port after it.
bool ip_read(const char *text, size_t length, Ip *ip);

bool ip_is_v4(Ip ip);

typedef struct {
    char text[52];
} IpText;

IpText ip_text(Ip ip);

// Returns what one ISP customer gets: an IPv4 address, or an IPv6 network like 2001:db8::/64.
IpText ip_group_text(Ip ip);

// Adds a list such as "10.0.0.0/8, ::1". "none" adds nothing.
bool networks_read(Networks *networks, const char *text, Problem *problem);
bool networks_contain(const Networks *networks, Ip ip);

#define LOOPBACK_NETWORKS "127.0.0.0/8,::1"
