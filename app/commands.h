#pragma once

#include "engine/python/program.h"

#include <filesystem>

namespace flowstep {

inline constexpr int failureStatus = 1;
inline constexpr int usageStatus = 2;
inline constexpr int deadlockStatus = 3;

struct RunOptions {
    python::Program program;
    int seed = 0;
};

/// `flowstep run`.
[[noreturn]] void runCommand(const RunOptions& options);
/// `flowstep worker`: runs a program for the window at the other end of a socket.
[[noreturn]] void workerCommand(const RunOptions& options, int socket);

inline std::filesystem::path ownFolder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

inline std::filesystem::path packageFolder() {
    return ownFolder() / "share/flowstep/python";
}

} // namespace flowstep
