#include "engine/platform/installation.h"

#include "engine/platform/own_process.h"

namespace flowstep {
namespace {

/// A conda environment or a bundle may lie anywhere, and has the programs that Flowstep needs.
/// Otherwise they are where the build has found them.
std::filesystem::path helperProgram(const char* name, const char* foundByBuild) {
    const std::filesystem::path prefix = ownFolder().parent_path().parent_path();
    std::error_code error;
    return ownFolder() == prefix / "lib/flowstep" && exists(prefix / "conda-meta", error)
               ? prefix / "bin" / name
               : foundByBuild;
}

} // namespace

std::filesystem::path ownFolder() {
    return ownExecutable().parent_path();
}

std::filesystem::path packageFolder() {
    return ownFolder() / "share/flowstep/python";
}

std::filesystem::path pythonExecutable() {
    return helperProgram(PYTHON_NAME, PYTHON_EXECUTABLE);
}

std::filesystem::path dotExecutable() {
    return helperProgram("dot", DOT_EXECUTABLE);
}

} // namespace flowstep
