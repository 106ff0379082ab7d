# Built only on request, as no test needs them.
foreach(name curves graph_view in_window travel values)
    add_executable(bench_${name} EXCLUDE_FROM_ALL ${name}.cpp)
    target_link_libraries(bench_${name} PRIVATE flowstep_ui Qt6::Test)
    target_compile_definitions(bench_${name} PRIVATE WORKER="$<TARGET_FILE:flowstep>")
    add_dependencies(bench_${name} flowstep)
endforeach()
