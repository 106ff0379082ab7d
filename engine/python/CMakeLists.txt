find_package(pybind11 REQUIRED)
find_package(Threads REQUIRED)

flowstep_library(flowstep_python
    api/array_api.cpp
    api/check_api.cpp
    api/client_api.cpp
    api/control_flow_api.cpp
    api/file_api.cpp
    api/gradient_api.cpp
    api/graph_api.cpp
    api/image_api.cpp
    api/input_api.cpp
    api/layer_api.cpp
    api/loss_api.cpp
    api/math_api.cpp
    api/native_module.cpp
    api/neural_op_api.cpp
    api/numpy_api.cpp
    api/op_api.cpp
    api/report_api.cpp
    api/search_api.cpp
    api/session_api.cpp
    api/thread_api.cpp
    api/training_api.cpp
    api/variable_api.cpp
    binding/api.cpp
    binding/arrays.cpp
    binding/call.cpp
    binding/graph_values.cpp
    binding/handle.cpp
    binding/module_classes.cpp
    binding/plain_values.cpp
    binding/python_type.cpp
    binding/stub.cpp
    host/clock_reader.cpp
    host/frame_debugger.cpp
    host/line_tracer.cpp
    host/program_graphs.cpp
    host/py_func_runner.cpp
    host/python_threads.cpp
    host/signal_relay.cpp
    host/surroundings.cpp
    host/watchdog.cpp
    program.cpp)
target_link_libraries(flowstep_python
    PUBLIC flowstep_debug flowstep_platform
    PRIVATE flowstep_library absl::strings pybind11::embed Threads::Threads)
target_compile_options(flowstep_python PRIVATE -fvisibility=hidden)
target_precompile_headers(flowstep_python PRIVATE <pybind11/embed.h> <pybind11/numpy.h> <fmt/format.h>)
# The bindings mostly pass arguments on, and take twice as long to compile with full optimisation.
target_compile_options(flowstep_python PRIVATE $<$<CONFIG:Release>:-O1>)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/flowstep)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/package ${PROJECT_BINARY_DIR}/share/flowstep/python
     SYMBOLIC)
