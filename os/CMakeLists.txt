ttt_library(ttt_os FOLDER . SOURCES files.c flags.c log.c system.c thread.c USES ${common} Threads::Threads)
