add_executable(flowstep-wordings main.cpp)
target_link_libraries(flowstep-wordings PRIVATE flowstep_sketch)
set_target_properties(flowstep-wordings PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
