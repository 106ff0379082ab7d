find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(flowstep
    check.cpp
    command_line.cpp
    diff.cpp
    explore.cpp
    export_text.cpp
    hang_report.cpp
    info.cpp
    main.cpp
    reply_pipe.cpp
    run.cpp
    run_graph.cpp
    saved_recording.cpp
    standard_streams.cpp
    trace.cpp
    trial_pool.cpp
    window_channel.cpp
    worker.cpp)
target_link_libraries(flowstep PRIVATE flowstep_python flowstep_driver flowstep_sketch nlohmann_json::nlohmann_json
                                       CLI11::CLI11 absl::strings)
target_compile_definitions(flowstep PRIVATE FLOWSTEP_VERSION="${PROJECT_VERSION}")
set_target_properties(flowstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(scratch)
add_subdirectory(window)
add_subdirectory(wordings)
add_dependencies(flowstep flowstep-scratch)
include(install.cmake)
