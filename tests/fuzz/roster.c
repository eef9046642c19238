// Any file gives valid names, or a safe sentence.
#include <unistd.h>

#include "common/wire/names.h"
#include "tests/fuzz/fuzz.h"
#include "tools/admin/roster.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int ends[2];
    Buffer members = {0};
    Problem problem = {""};
    if (pipe(ends) != 0 || write(ends[1], data, size) != (ssize_t)size) abort();
    close(ends[1]);
    Buffer notes = {0};
    const ColumnChoice choices[] = {{0}, {"Name,Group", "id", NULL}, {"2", "1", "UTF-16"}};
    roster_read(ends[0], choices[size % 3], &members, &notes, &problem);
    buffer_free(&notes);
    close(ends[0]);
    assert_safe(problem.text);
    for (size_t i = 0; i < members.length / sizeof(Member); i++)
        assert(name_is_valid(((const Member *)(const void *)members.data)[i].name, &problem));
    buffer_free(&members);
    return 0;
}
