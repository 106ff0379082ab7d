flowstep_library(flowstep_driver
    file_use.cpp
    interventions.cpp
    order_executor.cpp
    preparation.cpp)
target_link_libraries(flowstep_driver PUBLIC flowstep_debug flowstep_formats PRIVATE absl::strings)
