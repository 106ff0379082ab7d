find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(OpenMP REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET libpng libjpeg re2)
# oneDNN's own CMake package would also ask for OpenCL.
find_library(DNNL_LIBRARY dnnl REQUIRED)

flowstep_library(flowstep_ops
    PUBLIC flowstep_formats
    PRIVATE Eigen3::Eigen OpenMP::OpenMP_CXX absl::strings PkgConfig::CODECS farmhash
            ${DNNL_LIBRARY})
# Eigen's threads would make rounding depend on the number of cores. No kernel reads errno or traps
# on floating-point flags, and without them loops vectorise.
target_compile_definitions(flowstep_ops PRIVATE EIGEN_DONT_PARALLELIZE)
target_compile_options(flowstep_ops PRIVATE -fno-math-errno -fno-trapping-math)
target_precompile_headers(
    flowstep_ops PRIVATE <absl/container/inlined_vector.h> <fmt/core.h> <algorithm> <functional>
    <map> <memory> <optional> <span> <unordered_map> <variant> <cmath> <complex>)
