flowstep_library(flowstep_protocol
    brief_step.cpp
    command.cpp
    message.cpp
    pins.cpp
    schedule.cpp
    thumbnail.cpp
    value_summary.cpp
    wire.cpp
    wire_bytes.cpp)
target_link_libraries(flowstep_protocol PUBLIC flowstep_tensor PRIVATE absl::strings)
