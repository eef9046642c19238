#include "server/core/player/sanctions.h"

#include "common/util/random.h"

typedef struct {
    Record record;
    Sanction state;
    AddressGroup group;
    HashNode by_address;
} SanctionedAddress;

static SanctionedAddress *address_of(Record *record) {
    return CONTAINER_OF(record, SanctionedAddress, record);
}

static void store(Record *record, Journal *journal) {
    const SanctionRow row = {address_of(record)->group, address_of(record)->state};
    batch_add_row(&journal->batch, ROW_SANCTION, &row, sizeof row);
}

static void address_free(HashNode *node) {
    SanctionedAddress *address = CONTAINER_OF(node, SanctionedAddress, by_address);
    Sanctions *sanctions = CONTAINER_OF(address->record.kind, Sanctions, kind);
    hash_table_set(&sanctions->by_address, &address->by_address, NO_KEY);
    record_free(&address->record);
}

static void on_end(Record *record) {
    if (address_of(record)->state == SANCTION_NONE) address_free(&address_of(record)->by_address);
}

void sanctions_init(Sanctions *sanctions, Context *context) {
    sanctions->kind = (RecordKind){.txn = &context->txn,
                                   .state_offset = offsetof(SanctionedAddress, state),
                                   .state_size = sizeof(Sanction),
                                   .store = store,
                                   .on_end = on_end};
    hash_table_init(&sanctions->by_address, secrets_number(&context->secrets));
}

void sanctions_free(Sanctions *sanctions) {
    hash_table_free(&sanctions->by_address, address_free);
}

bool address_group_of(const char *text, AddressGroup *group) {
    const size_t length = strcspn(text, "/");
    Ip ip;
    if (!ip_read(text, length, &ip) ||
        (text[length] && (ip_is_v4(ip) || strcmp(text + length, "/64") != 0)))
        return false;
    *group = ip_group_text(ip);
    return true;
}

static uint64_t key_of(const AddressGroup *group) {
    uint64_t key = 0;
    for (const char *at = group->text; *at; at++)
        key = random_mix(key + (uint8_t)*at);
    return key | 1;
}

static SanctionedAddress *find(const Sanctions *sanctions, const AddressGroup *group) {
    for (HashNode *node = hash_table_find(&sanctions->by_address, key_of(group)); node;
         node = hash_table_find_next(node)) {
        SanctionedAddress *address = CONTAINER_OF(node, SanctionedAddress, by_address);
        if (strcmp(address->group.text, group->text) == 0) return address;
    }
    return NULL;
}

static SanctionedAddress *find_or_add(Sanctions *sanctions, const AddressGroup *group) {
    SanctionedAddress *address = find(sanctions, group);
    if (address) return address;
    address = record_new(&sanctions->kind, sizeof *address);
    if (!address) return NULL;
    address->group = *group;
    hash_table_set(&sanctions->by_address, &address->by_address, key_of(group));
    return address;
}

Sanction sanctions_of_group(const Sanctions *sanctions, const AddressGroup *group) {
    const SanctionedAddress *address = find(sanctions, group);
    return address ? address->state : SANCTION_NONE;
}

Sanction sanctions_of(const Sanctions *sanctions, const PeerAddress *address) {
    AddressGroup group;
    return sanctions->by_address.count > 0 && address_group_of(address->text, &group)
               ? sanctions_of_group(sanctions, &group)
               : SANCTION_NONE;
}

bool sanctions_set(Sanctions *sanctions, const AddressGroup *group, Sanction sanction) {
    SanctionedAddress *address = find_or_add(sanctions, group);
    if (!address) return false;
    record_change(&address->record);
    address->state = sanction;
    return true;
}

bool sanctions_restore(Sanctions *sanctions, const SanctionRow *row) {
    SanctionedAddress *address = find_or_add(sanctions, &row->group);
    if (address) address->state = row->sanction;
    return address != NULL;
}
