set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_executable(ttt-bench load.c)
target_link_libraries(ttt-bench PRIVATE ttt_os ${common})

add_executable(ttt-baseline baseline.c)
target_link_libraries(ttt-baseline PRIVATE ttt_os ${common})

add_executable(ttt-engine-bench engine.c)
target_link_libraries(ttt-engine-bench PRIVATE ttt_engine ttt_os ${common})

add_executable(ttt-review-bench review.c)
target_link_libraries(ttt-review-bench PRIVATE ttt_engine ttt_os ${common} m)
