#include "server/engine/defence_log.h"

void defence_log_add(DefenceLog *log, Key key, Bits zone, const Exchanges *exchanges) {
    const LoggedDefence defence = {.zone = zone,
                                   .first_exchange =
                                       (uint32_t)(log->exchanges.length / sizeof(Exchange)),
                                   .exchange_count = exchanges ? (uint32_t)exchanges->count : 0};
    if (exchanges)
        buffer_add(&log->exchanges, exchanges->each, defence.exchange_count * sizeof(Exchange));
    LoggedDefence *room =
        log->exchanges.failed ? NULL : key_map_add(&log->defences, sizeof defence, key);
    if (room) *room = defence;
}

LoggedDefence *defence_log_find(const DefenceLog *log, Key key) {
    return key_map_find(&log->defences, sizeof(LoggedDefence), key);
}

Exchange defence_log_exchange(const DefenceLog *log, const LoggedDefence *defence, size_t index) {
    return ((const Exchange *)(const void *)log->exchanges.data)[defence->first_exchange + index];
}

void defence_log_free(DefenceLog *log) {
    key_map_free(&log->defences);
    buffer_free(&log->exchanges);
}
