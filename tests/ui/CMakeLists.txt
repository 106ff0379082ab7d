add_library(flowstep_window_driver STATIC window_driver.cpp)
target_link_libraries(flowstep_window_driver PUBLIC flowstep_ui Qt6::Test)
target_compile_options(flowstep_window_driver PRIVATE -O0)
target_compile_definitions(flowstep_window_driver PUBLIC WORKER="$<TARGET_FILE:flowstep>")
add_dependencies(flowstep_window_driver flowstep)

flowstep_tests(flowstep_window_driver)
