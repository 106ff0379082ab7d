find_package(OpenMP REQUIRED)

flowstep_library(flowstep_tensor
    buffer.cpp
    cast.cpp
    dtype.cpp
    error.cpp
    helper_pool.cpp
    parallel.cpp
    philox.cpp
    shape.cpp
    statistics.cpp
    tensor.cpp
    tensor_text.cpp)
target_link_libraries(flowstep_tensor PUBLIC absl::inlined_vector fmt::fmt PRIVATE absl::strings OpenMP::OpenMP_CXX)
# It looks at every element of every value that is recorded.
set_source_files_properties(statistics.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
