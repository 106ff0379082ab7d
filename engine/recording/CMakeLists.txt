flowstep_library(flowstep_recording
    breakpoint_match.cpp
    event_checks.cpp
    event_texts.cpp
    graph_index.cpp
    graph_queries.cpp
    hidden_paths.cpp
    history.cpp
    line_narrator.cpp
    moment.cpp
    narrator.cpp
    op_narrator.cpp
    password_mask.cpp
    recording.cpp
    state.cpp
    structure.cpp
    trace_file.cpp)
target_link_libraries(flowstep_recording PUBLIC flowstep_protocol PRIVATE isal)
