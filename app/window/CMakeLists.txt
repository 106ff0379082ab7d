find_package(Qt6 REQUIRED COMPONENTS Widgets Svg)

add_executable(flowstep-window headless_commands.cpp main.cpp)
target_link_libraries(flowstep-window PRIVATE flowstep_ui)
set_target_properties(flowstep-window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
