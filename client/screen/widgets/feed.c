#include "client/screen/widgets/paint.h"

static size_t most_hidden(const Feed *feed) {
    return feed->count == 0 ? 0 : (size_t)smaller((int64_t)feed->count, FEED_ENTRIES) - 1;
}

void feed_add(Feed *feed, bool is_chat, const char *text) {
    const size_t slot = feed->count++ % FEED_ENTRIES;
    feed->entries[slot].is_chat = is_chat;
    text_copy(feed->entries[slot].text, sizeof feed->entries[slot].text, text);
    if (feed->hidden > 0) feed_scroll(feed, true); // what is being read stays put
}

void feed_scroll(Feed *feed, bool is_back) {
    if (is_back && feed->hidden < most_hidden(feed)) feed->hidden++;
    if (!is_back && feed->hidden > 0) feed->hidden--;
}

void feed_paint(const Feed *feed, Area area) {
    if (feed->hidden > 0 && area.height > 1)
        paint_format(area.y + --area.height, area.x, area.width, A_REVERSE, "%zu more: PgDn",
                     feed->hidden);
    const Area measure = {.width = area.width};
    const size_t end = feed->count - feed->hidden;
    size_t first = end;
    int rows = 0;
    while (first > 0 && feed->count - first < FEED_ENTRIES && rows < area.height)
        rows += paint_wrapped(measure, 0, A_NORMAL, feed->entries[--first % FEED_ENTRIES].text);
    for (int y = area.y + (int)smaller(area.height - rows, 0); first < end; first++) {
        const size_t slot = first % FEED_ENTRIES;
        y += paint_wrapped(area, y, feed->entries[slot].is_chat ? A_NORMAL : A_DIM,
                           feed->entries[slot].text);
    }
}
