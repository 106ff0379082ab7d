#pragma once

#include <filesystem>
#include <sys/types.h>

namespace flowstep {

std::filesystem::path ownExecutable();
/// Replaces this process by a new start of the same program. It returns only if that fails.
void restartWith(char* const* words);

/// For a child between its fork and its exec: it gets that signal when its parent dies.
void endWithParent(int signal);
/// A copy of this process that is killed when this one dies. Gives what `fork` does.
pid_t forkDependent();

/// The descriptor of a file that lies in memory and has no name, or -1.
int openMemoryFile();

/// Has the allocator keep freed blocks up to that size for reuse.
void keepFreedBlocks(int largestBytes);
void giveBackFreedMemory();

} // namespace flowstep
