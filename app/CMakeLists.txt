find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(flowstep
    check.cpp
    chrome_trace.cpp
    command_line.cpp
    diff.cpp
    explore.cpp
    export_text.cpp
    file_report.cpp
    graph_job.cpp
    hang_report.cpp
    info.cpp
    lesson_faults.cpp
    main.cpp
    outcome_report.cpp
    profile.cpp
    recorder.cpp
    reply_pipe.cpp
    run.cpp
    run_graph.cpp
    saved_recording.cpp
    standard_streams.cpp
    trace.cpp
    traced_value.cpp
    trial_pool.cpp
    values.cpp
    window_channel.cpp
    worker.cpp)
target_link_libraries(flowstep PRIVATE flowstep_python flowstep_driver flowstep_values flowstep_sketch nlohmann_json::nlohmann_json
                                       CLI11::CLI11 absl::strings flowstep_isolation)
target_compile_definitions(flowstep PRIVATE FLOWSTEP_VERSION="${PROJECT_VERSION}")
set_target_properties(flowstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(window)
add_subdirectory(wordings)
include(install.cmake)
