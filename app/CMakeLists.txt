file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(flowstep ${sources})
set_target_properties(flowstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(window)
