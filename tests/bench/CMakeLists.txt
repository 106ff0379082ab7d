# Built only on request, as no test needs it.
add_executable(bench_graph_view EXCLUDE_FROM_ALL graph_view.cpp)
target_link_libraries(bench_graph_view PRIVATE flowstep_ui Qt6::Test)
target_compile_definitions(bench_graph_view PRIVATE WORKER="$<TARGET_FILE:flowstep>")
add_dependencies(bench_graph_view flowstep)
