# Another Python may come first on the path, one without NumPy.
set(Python_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python that programs run on")
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development)
find_package(pybind11 REQUIRED)
find_package(Threads REQUIRED)

flowstep_library(flowstep_python
    PUBLIC flowstep_debug
    PRIVATE flowstep_library pybind11::embed Threads::Threads)
target_compile_definitions(flowstep_python PRIVATE PYTHON_EXECUTABLE="${Python_EXECUTABLE}")
target_compile_options(flowstep_python PRIVATE -fvisibility=hidden)
target_precompile_headers(flowstep_python PRIVATE <engine/python/host/host.h> <engine/python/binding/api.h>)
# The bindings mostly pass arguments on, and take twice as long to compile with full optimisation.
target_compile_options(flowstep_python PRIVATE $<$<CONFIG:Release>:-O1>)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/flowstep)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/package ${PROJECT_BINARY_DIR}/share/flowstep/python
     SYMBOLIC)
