add_library(flowstep-scratch MODULE file_calls.cpp shadow_tree.cpp)
target_link_libraries(flowstep-scratch PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(flowstep-scratch PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/flowstep)
# It is also loaded into the commands that a program starts, which have no sanitizer's runtime.
target_compile_options(flowstep-scratch PRIVATE -fno-sanitize=all)
target_link_options(flowstep-scratch PRIVATE -fno-sanitize=all)
