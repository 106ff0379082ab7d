#pragma once

#include <cstdint>
#include <ctime>
#include <string>
#include <sys/types.h>
#include <vector>

// What the kernel tells of this process's threads and children.
namespace flowstep {

/// It may be asked about after the thread has ended.
struct alignas(8) RealThread {
    pid_t id = 0;
    clockid_t clock = 0;

    static RealThread current();
    /// The processor time that it has used, in nanoseconds.
    std::int64_t workDone() const;
    /// Whether it waits for an event, and not for a core or a disk.
    bool isAsleep() const;

    bool operator==(const RealThread&) const = default;
};

struct ChildProcess {
    pid_t id = 0;
    std::string name;
    std::int64_t work =
        0; ///< The microseconds of processor time that it and its descendants have used.
    /// It is one of the two servers that `multiprocessing` keeps until the program ends.
    bool isServer = false;
};

/// Those that have not ended.
std::vector<ChildProcess> childProcesses();
/// Kills them and their descendants. The servers end by themselves, once they have cleaned up.
void endChildProcesses();

} // namespace flowstep
