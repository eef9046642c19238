// The addresses that the operator has muted or banned. A player's own are in their state.
#pragma once

#include "server/core/context/context.h"

typedef struct {
    RecordKind kind;
    HashTable by_address;
} Sanctions;

// The set must be zeroed, and is to be freed even if this fails.
bool sanctions_init(Sanctions *sanctions, Context *context);
void sanctions_free(Sanctions *sanctions);

// What an address is sanctioned as: itself, or for IPv6 its /64. False if the text is no address.
bool address_group_of(const char *text, AddressGroup *group);

Sanction sanctions_of(const Sanctions *sanctions, const PeerAddress *address);
// The first is stored, and the second is for start-up. Both are false when out of memory.
bool sanctions_set(Sanctions *sanctions, const AddressGroup *group, Sanction sanction);
bool sanctions_restore(Sanctions *sanctions, const SanctionRow *row);
Sanction sanctions_of_group(const Sanctions *sanctions, const AddressGroup *group);
