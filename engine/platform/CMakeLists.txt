find_package(PkgConfig REQUIRED)
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)

flowstep_library(flowstep_platform
    installation.cpp
    linux/own_process.cpp
    linux/processes.cpp
    linux/read_watch.cpp)
target_link_libraries(flowstep_platform PUBLIC flowstep_tensor PRIVATE absl::strings)
target_compile_definitions(flowstep_platform PRIVATE PYTHON_EXECUTABLE="${Python_EXECUTABLE}" DOT_EXECUTABLE="${DOT}"
                           PYTHON_NAME="python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}")

flowstep_library(flowstep_isolation
    isolation/file_overlay.cpp
    isolation/write_guard.cpp)
target_link_libraries(flowstep_isolation PUBLIC flowstep_tensor PRIVATE absl::strings PkgConfig::SECCOMP)
