#pragma once

#include <filesystem>

// Where the parts of Flowstep are, in a build folder, a package or a bundle.
namespace flowstep {

/// It has both programs.
std::filesystem::path ownFolder();
std::filesystem::path packageFolder();
/// The one whose library is embedded.
std::filesystem::path pythonExecutable();
/// Graphviz's.
std::filesystem::path dotExecutable();

} // namespace flowstep
