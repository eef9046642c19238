// The addresses that the operator has muted or banned. A player's own are in their state.
#pragma once

#include "server/core/context/context.h"

typedef struct {
    RecordKind kind;
    HashTable by_address;
} Sanctions;

void sanctions_init(Sanctions *sanctions, Context *context);
void sanctions_free(Sanctions *sanctions);

// Finds the group that a sanction covers: the address, or its IPv6 /64. False for a bad address.
bool address_group_of(const char *text, AddressGroup *group);

Sanction sanctions_of(const Sanctions *sanctions, const PeerAddress *address);
// sanctions_set stores the change; sanctions_restore is for start-up. False means no memory.
bool sanctions_set(Sanctions *sanctions, const AddressGroup *group, Sanction sanction);
bool sanctions_restore(Sanctions *sanctions, const SanctionRow *row);
Sanction sanctions_of_group(const Sanctions *sanctions, const AddressGroup *group);
