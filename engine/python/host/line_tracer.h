#pragma once

#include "engine/protocol/program_events.h"
#include "engine/tensor/source_line.h"

#include <pybind11/pybind11.h>

#include <functional>
#include <map>
#include <pthread.h>
#include <set>

namespace py = pybind11;

namespace flowstep {
struct LogicalThread;
namespace search {
class SearchDirector;
}
} // namespace flowstep

namespace flowstep::python {

struct Host;

/// Follows the user's own lines. Under a debugger it ends a step after each statement, and between
/// threads it lets the scheduler pre-empt. Tracing slows Python, so otherwise it is off.
class LineTracer {
public:
    /// The statement that one call of the user's code stands at.
    struct Place {
        PyFrameObject* frame = nullptr;
        SourceLine statement;
        int line = 0;
    };
    struct Calls {
        std::vector<Place> places; ///< The outermost first.
        /// The thread is between two statements, where any code could be put in.
        bool isAtStatement = false;
    };

    explicit LineTracer(Host& host);

    /// Takes the module that tells the user's files from others; see flowstep_host/sources.py.
    void connect(py::object sources) { m_sources = std::move(sources); }
    /// Takes the function that tells a director which names a frame's line uses; see
    /// flowstep_host/accesses.py.
    void connectNames(py::object noteNames) { m_noteNames = std::move(noteNames); }
    /// Tells a director that the frame is at a line of the user's, and what that line uses.
    void noteStatement(PyFrameObject* frame);
    /// Begins to trace the calling thread.
    void start();
    void stop();
    /// Then every thread must be traced.
    bool isRecorded() const;
    /// The innermost of the user's lines that the calling thread is in.
    SourceLine locate();
    bool isUsers(PyFrameObject* frame) { return fileOf(frame).id != noId; }
    /// Whether a thread has Python's own import lock, for which another would wait unseen.
    bool isImporting() const;
    /// Whether the line is part of a loop that changes nothing, and only waits for something.
    bool isInPollingLoop(SourceLine line) const;
    /// The calls of the user's own code that each thread is in, while the run is recorded.
    const std::map<ThreadId, Calls>& calls() const { return m_calls; }
    /// Calls it with none of its lines followed.
    void lookAwayDuring(const std::function<void()>& act);

private:
    struct File {
        py::object name; ///< Kept alive, as its address is the key.
        int id = noId;   ///< None for a file that is not the user's.
        std::vector<int> statementOfLine;
    };

    static int trace(PyObject* self, PyFrameObject* frame, int what, PyObject* argument);
    const File& fileOf(PyFrameObject* frame);
    search::SearchDirector* directorToTell() const;
    void reachLine(PyFrameObject* frame, SourceLine statement);
    void reportOutermost(const LogicalThread& thread, SourceLine statement);
    void leave(PyFrameObject* frame);
    void endStatement(PyFrameObject* frame, const Place& place);
    static SourceLine statementOf(const File& file, PyFrameObject* frame);

    Host& m_host;
    py::object m_isImporting;
    py::object m_sources;
    py::object m_noteNames;
    std::unordered_map<PyObject*, File> m_files;
    std::map<ThreadId, Calls> m_calls;
    std::multiset<pthread_t> m_unfollowed;
    std::set<std::pair<int, int>> m_pollingLines; ///< By file and line.
    std::set<std::pair<int, int>> m_comprehendingLines;
    int m_furthestCall = 0;
};

} // namespace flowstep::python
