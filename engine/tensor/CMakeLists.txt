find_package(OpenMP REQUIRED)

flowstep_library(flowstep_tensor PUBLIC absl::inlined_vector fmt::fmt PRIVATE absl::strings OpenMP::OpenMP_CXX)
