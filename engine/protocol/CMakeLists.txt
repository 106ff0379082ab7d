flowstep_library(flowstep_protocol
    command.cpp
    message.cpp
    pins.cpp
    schedule.cpp
    value_summary.cpp
    wire.cpp
    wire_bytes.cpp)
target_link_libraries(flowstep_protocol PUBLIC flowstep_tensor PRIVATE absl::strings)
# It looks at every element of every value that is recorded.
set_source_files_properties(value_summary.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
