// A journal row of any bytes is refused, or gives games that the core can run to their end.
#include "server/store/codec.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/rig.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Rig rig = {.config = core_default_config(), .holds_jobs = true};
    Problem problem;
    if (!rig_start(&rig, &problem)) abort();
    for (EntryReader reader = {data, data + size, RESTORED};
         reader.result == RESTORED && reader.at < reader.end;) {
        GameRecord record;
        entry_read(&reader, &record);
        if (reader.result == RESTORED) reader.result = core_restore(rig.core, &record, 1);
        game_record_release_names(&record);
    }
    rig_settle(&rig);
    rig.now_ms += 86400000;
    rig_settle(&rig);
    assert(core_stats(rig.core).games == 0);
    rig_stop(&rig);
    return 0;
}
