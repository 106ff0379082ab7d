#pragma once

#include "engine/tensor/parallel.h"

#include <atomic>
#include <cfenv>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace flowstep {

/// Threads that help with the pieces of a kernel. The caller takes pieces from the front, and they
/// take from the back. So it never waits for a helper to get a core, as OpenMP's teams do, but only
/// for a piece that one has begun.
class HelperPool {
public:
    /// The threads start with the first job.
    explicit HelperPool(int size) : m_size(size) {}
    ~HelperPool() = delete; ///< Its threads last as long as the process.
    HelperPool(const HelperPool&) = delete;
    HelperPool& operator=(const HelperPool&) = delete;

    int size() const { return m_size; }
    /// Does all pieces, and throws what one has thrown. Does none, and gives false, if there are
    /// no helpers or another job is under way.
    bool tryRun(std::int64_t count, PieceBody body);

private:
    /// The pieces that nobody has taken.
    struct alignas(8) Untaken {
        std::int32_t front = 0;
        std::int32_t end = 0;
    };

    void startThreads();
    void help();
    bool hasWork() const;
    void takePieces(bool isHelper);
    void awaitHelpers();

    int m_size;
    std::vector<std::thread> m_threads;
    std::atomic<bool> m_isInUse = false;

    // Whoever has taken a piece may read these, as the job lasts until that is finished.
    const PieceBody* m_body = nullptr;
    std::fenv_t m_arithmetic{};
    std::atomic<Untaken> m_untaken;
    std::atomic<std::int64_t> m_unfinished = 0;

    std::mutex m_mutex;
    std::condition_variable m_workArrived;
    std::condition_variable m_workEnded;
    std::atomic<int> m_sleeperCount = 0;
    std::atomic<bool> m_isCallerAsleep = false;
    std::exception_ptr m_error;
};

} // namespace flowstep
