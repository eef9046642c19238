// Who a connection is from, as far as limits and fairness go.
#pragma once

#include "common/util/ip.h"

typedef struct {
    uint64_t key;   // never 0; the same for all of an IPv6 /64, which is what one customer gets
    bool is_exempt; // from the limits on one address. It still takes turns with the others
    char text[47];  // for the log
} PeerAddress;

PeerAddress peer_address_of(Ip ip, bool is_exempt);

// The key of anyone who connects through the Unix socket. Every other key is odd.
enum { OPERATOR_KEY = 2 };
#define OPERATOR_ADDRESS ((PeerAddress){OPERATOR_KEY, true, "operator"})
