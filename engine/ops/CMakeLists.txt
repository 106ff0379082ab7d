find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(OpenMP REQUIRED)

flowstep_library(flowstep_ops
    PUBLIC flowstep_formats
    PRIVATE Eigen3::Eigen OpenMP::OpenMP_CXX absl::strings)
