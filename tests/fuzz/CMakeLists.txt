find_package(absl REQUIRED)

add_library(flowstep_parsers STATIC parsers.cpp)
target_link_libraries(flowstep_parsers PUBLIC flowstep_debug flowstep_ops flowstep_values absl::strings)
target_compile_options(flowstep_parsers PRIVATE -O0)
target_compile_definitions(flowstep_parsers PUBLIC FAULTS="${CMAKE_CURRENT_SOURCE_DIR}/faults")
flowstep_tests(faults LINK flowstep_parsers)

# It links only under the preset `fuzz`.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE flowstep_parsers)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
