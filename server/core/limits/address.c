#include "server/core/limits/address.h"

#include "common/util/random.h"

PeerAddress peer_address_of(Ip ip, bool is_exempt) {
    uint64_t half = 0;
    memcpy(&half, ip.bytes + (ip_is_v4(ip) ? sizeof half : 0), sizeof half);
    // The low bits keep the kinds of address apart, and the key from being 0.
    PeerAddress address = {.key = random_mix(half) << 3 | (ip_is_v4(ip) ? 4U : 0) |
                                  (is_exempt ? 2U : 0) | 1,
                           .is_exempt = is_exempt};
    memcpy(address.text, ip_text(ip).text, sizeof address.text);
    return address;
}
