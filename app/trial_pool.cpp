#include "app/trial_pool.h"

#include "engine/platform/isolation/write_guard.h"
#include "engine/platform/own_process.h"
#include "engine/protocol/catalogue.h"
#include "engine/tensor/error.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace flowstep {
namespace {

constexpr off_t mostOutput = 64 << 20;

} // namespace

// One more than there are cores keeps them busy while the oldest is awaited.
TrialPool::TrialPool(const std::vector<std::filesystem::path>& places)
    : m_width(std::thread::hardware_concurrency() + 1) {
    std::string folder = std::filesystem::temp_directory_path() / "flowstep-XXXXXX";
    require(mkdtemp(folder.data()) != nullptr, "Cannot make the folder '{}'.", folder);
    m_folder = std::filesystem::canonical(folder);
    m_overlay = FileOverlay::find(m_folder / "probe", places);
}

TrialPool::~TrialPool() {
    for (const Running& trial : m_trials)
        end(trial);
    std::error_code ignored;
    std::filesystem::remove_all(m_folder, ignored);
}

bool TrialPool::start(const search::SearchTree::Job& job) {
    std::array<int, 2> ends{};
    Running trial{
        .job = job, .output = openMemoryFile(), .scratch = m_folder / std::to_string(m_count++)};
    require(trial.output >= 0 && pipe2(ends.data(), O_CLOEXEC) == 0 &&
                (trial.process = forkDependent()) >= 0,
            "Cannot start a process for a schedule: {}.", std::strerror(errno));
    setpgid(trial.process, 0);
    if (trial.process > 0) {
        close(ends[1]);
        trial.report = ends[0];
        m_trials.push_back(std::move(trial));
        return false;
    }
    std::signal(SIGTERM, SIG_DFL);
    m_report = ends[1];
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    dup2(trial.output, STDOUT_FILENO);
    dup2(nothing, STDERR_FILENO);
    isolate(trial);
    return true;
}

void TrialPool::isolate(const Running& trial) const {
    try {
        if (m_overlay)
            m_overlay->enter(trial.scratch);
        else
            forbidWritesAndChildren();
    } catch (const std::exception& error) {
        deliver({.doubts = {makeMessage("doubt.unguarded", error.what())}});
    }
}

void TrialPool::deliver(const search::Trial& trial) const {
    const std::string bytes = pack(trial);
    std::FILE* pipe = fdopen(m_report, "w");
    std::fwrite(bytes.data(), 1, bytes.size(), pipe);
    std::fflush(nullptr);
    std::fclose(pipe);
    _exit(0);
}

std::optional<std::pair<search::SearchTree::Job, search::Trial>>
TrialPool::collect(Deadline deadline) {
    Running& oldest = m_trials.front();
    std::array<char, 1 << 16> block;
    for (ssize_t count = 1; count > 0;
         oldest.bytes.append(block.data(), std::max<ssize_t>(count, 0))) {
        const auto left =
            std::chrono::ceil<std::chrono::milliseconds>(deadline - Deadline::clock::now());
        pollfd readable{oldest.report, POLLIN};
        if (left.count() <= 0 || poll(&readable, 1, static_cast<int>(left.count())) <= 0)
            return std::nullopt;
        count = read(oldest.report, block.data(), block.size());
    }
    search::Trial trial = search::unpack(oldest.bytes);
    trial.output.resize(std::min(lseek(oldest.output, 0, SEEK_END), mostOutput));
    if (pread(oldest.output, trial.output.data(), trial.output.size(), 0) >= mostOutput)
        trial.doubts.push_back(makeMessage("doubt.long"));
    const int status = end(oldest);
    if (!m_overlay && WIFSIGNALED(status) && WTERMSIG(status) == SIGSYS)
        trial.doubts = {makeMessage("doubt.no_overlay")};
    else if (oldest.bytes.empty())
        trial.doubts = {makeMessage("doubt.crash")};
    m_hasRefused |= std::ranges::any_of(trial.doubts, [](const Message& doubt) {
        return doubt.id == "doubt.no_overlay" || doubt.id == "doubt.unguarded";
    });
    std::pair done(std::move(oldest.job), std::move(trial));
    m_trials.pop_front();
    return done;
}

int TrialPool::end(const Running& trial) {
    kill(-trial.process, SIGKILL);
    int status = 0;
    waitpid(trial.process, &status, 0);
    close(trial.report);
    close(trial.output);
    FileOverlay::remove(trial.scratch);
    return status;
}

} // namespace flowstep
