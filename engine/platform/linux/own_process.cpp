#include "engine/platform/own_process.h"

#include <csignal>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace flowstep {
namespace {

/// It leads to the program even after its file was replaced.
constexpr const char* linkToExecutable = "/proc/self/exe";

} // namespace

std::filesystem::path ownExecutable() {
    return std::filesystem::read_symlink(linkToExecutable);
}

void restartWith(char* const* words) {
    execv(linkToExecutable, words);
}

void endWithParent(int signal) {
    prctl(PR_SET_PDEATHSIG, signal);
}

pid_t forkDependent() {
    const pid_t child = fork();
    if (child == 0)
        endWithParent(SIGKILL);
    return child;
}

int openMemoryFile() {
    return memfd_create("flowstep", MFD_CLOEXEC);
}

void keepFreedBlocks(int largestBytes) {
    mallopt(M_MMAP_THRESHOLD, largestBytes);
    mallopt(M_TRIM_THRESHOLD, 8 * largestBytes);
}

void giveBackFreedMemory() {
    malloc_trim(0);
}

} // namespace flowstep
