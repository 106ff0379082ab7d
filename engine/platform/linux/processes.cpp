#include "engine/platform/processes.h"

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <optional>
#include <pthread.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace flowstep {
namespace {

std::string firstLineOf(const std::string& path) {
    std::string line;
    std::getline(std::ifstream(path), line);
    return line;
}

/// The parts of a `stat` file in /proc that matter here.
struct ProcessStatus {
    std::string name;
    char state = 'X';
    std::int64_t work = 0; ///< With that of the children which it has waited for.
};

ProcessStatus statusAt(const std::string& folder) {
    constexpr std::size_t firstTimeField = 11;
    constexpr std::size_t timeFields = 4;
    const std::string line = firstLineOf(folder + "/stat");
    const std::size_t start = line.find('(') + 1;
    const std::size_t end = line.rfind(") ");
    if (end == std::string::npos)
        return {};
    const std::vector<std::string> fields = absl::StrSplit(line.substr(end + 2), ' ');
    ProcessStatus status{line.substr(start, end - start), fields[0][0]};
    for (std::size_t field = firstTimeField; field < firstTimeField + timeFields; ++field)
        status.work += std::stoll(fields.at(field)) * 1'000'000 / sysconf(_SC_CLK_TCK);
    return status;
}

std::vector<ChildProcess> childrenOf(pid_t parent) {
    std::vector<ChildProcess> children;
    std::error_code isGone;
    for (std::filesystem::directory_iterator task(fmt::format("/proc/{}/task", parent), isGone),
         end;
         task != end; task.increment(isGone)) {
        std::ifstream list(task->path() / "children");
        for (pid_t id = 0; list >> id;) {
            const std::string folder = fmt::format("/proc/{}", id);
            const ProcessStatus status = statusAt(folder);
            if (status.state == 'Z' || status.state == 'X')
                continue;
            const std::string command = firstLineOf(folder + "/cmdline");
            ChildProcess& child = children.emplace_back(ChildProcess{id, status.name, status.work});
            const std::vector<ChildProcess> descendants = childrenOf(id);
            for (const ChildProcess& descendant : descendants)
                child.work += descendant.work;
            child.isServer =
                absl::StrContains(command, "multiprocessing.resource_tracker") ||
                (absl::StrContains(command, "multiprocessing.forkserver") && descendants.empty());
        }
    }
    return children;
}

void endDescendantsOf(pid_t parent) {
    for (const ChildProcess& child : childrenOf(parent)) {
        endDescendantsOf(child.id);
        if (!child.isServer)
            kill(child.id, SIGKILL);
    }
}

} // namespace

RealThread RealThread::current() {
    RealThread thread{static_cast<pid_t>(syscall(SYS_gettid))};
    pthread_getcpuclockid(pthread_self(), &thread.clock);
    return thread;
}

std::int64_t RealThread::workDone() const {
    timespec used{};
    clock_gettime(clock, &used);
    return used.tv_sec * 1'000'000'000 + used.tv_nsec;
}

bool RealThread::isAsleep() const {
    return statusAt(fmt::format("/proc/self/task/{}", id)).state == 'S';
}

std::vector<ChildProcess> childProcesses() {
    // Most programs have none, which this finds out much faster.
    if (siginfo_t ended{}; waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0)
        return {};
    return childrenOf(getpid());
}

void endChildProcesses() {
    endDescendantsOf(getpid());
}

} // namespace flowstep
