ttt_library(ttt_os FOLDER . SOURCES flags.c log.c system.c thread.c USES ${common} Threads::Threads)
