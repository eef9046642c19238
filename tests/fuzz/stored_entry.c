// A journal row of any bytes, in either format, is refused, or gives games that the core can run to
// their end.
#include "server/store/journal/journal_table.h"
#include "tests/fuzz/fresh_rig.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Rig rig;
    start_fresh_rig(&rig);
    Buffer converted = {0};
    Reader rows[] = {reader_of(data, size), format_1_convert(reader_of(data, size), &converted)};
    for (Reader *row = rows; row < rows + COUNT_OF(rows); row++)
        for (Entry entry; entry_read(row, &entry);)
            core_restore_entry(rig.core, &entry, 1, NULL);
    buffer_free(&converted);
    rig_settle(&rig);
    rig.now_ms += INT64_C(400) * 86400000;
    rig_settle(&rig);
    assert(core_stats(rig.core).games == 0);
    rig_stop(&rig);
    return 0;
}
