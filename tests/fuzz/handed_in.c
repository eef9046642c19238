// Any name is labelled or left alone, and any zip file is unpacked or refused.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/fuzz/fuzz.h"
#include "tools/match/handed_in/platforms.h"
#include "tools/match/handed_in/tree.h"

static TreeStep assert_ordinary(void *context, const TreeEntry *entry) {
    (void)context;
    assert(S_ISREG(entry->status.st_mode) || S_ISDIR(entry->status.st_mode));
    return TREE_GO_ON;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char name[NAME_MAX + 1] = "";
    char top[] = "/tmp/ttt-fuzz-XXXXXX";
    Label label;
    Problem problem = {""};
    memcpy(name, data, size < NAME_MAX ? size : NAME_MAX);
    if (platform_read_label(name, &label)) assert(strlen(label.file) <= strlen(name));
    if (!mkdtemp(top)) abort();
    const Path zip = path_join(top, "in.zip");
    const Path out = path_join(top, "out");
    FILE *file = fopen(zip.text, "w");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) abort();
    zip_unpack(zip.text, out.text, (ZipLimits){.mib = 1, .entries = 20}, &problem);
    tree_walk(out.text, assert_ordinary, NULL);
    tree_remove(out.text);
    // The folder can be removed only if nothing was written beside `out`.
    if (unlink(zip.text) != 0 || rmdir(top) != 0) abort();
    return 0;
}
