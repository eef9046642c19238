ttt_library(ttt_common
  SOURCES rules/board.c util/buffer.c rules/drawing.c wire/fields.c wire/framer.c rules/board_string.c wire/message.c rules/phrases.c util/problem.c util/scan.c
          rules/search.c rules/series.c rules/settings.c util/text.c rules/position_status.c rules/words.c util/hash_table.c
  USES dep::utf8proc)
