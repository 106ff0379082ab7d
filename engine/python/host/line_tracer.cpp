#include "engine/python/host/line_tracer.h"

#include "engine/debug/stepper.h"
#include "engine/python/binding/bridge.h"
#include "engine/python/host/host.h"

#include <absl/cleanup/cleanup.h>

namespace flowstep::python {
namespace {

/// Python makes a call of it, but to the user it is part of its statement.
bool isComprehension(PyFrameObject* frame) {
    PyCodeObject* code = PyFrame_GetCode(frame);
    const std::string_view name = PyUnicode_AsUTF8(code->co_name);
    Py_DECREF(code); // The frame holds on to it.
    return name.ends_with("comp>") || name == "<genexpr>";
}

} // namespace

LineTracer::LineTracer(Host& host)
    : m_host(host), m_isImporting(py::module_::import("_imp").attr("lock_held")) {}

bool LineTracer::isImporting() const {
    return py::reinterpret_steal<py::object>(PyObject_CallNoArgs(m_isImporting.ptr())).ptr() ==
           Py_True;
}

void LineTracer::start() {
    const py::capsule self(this);
    PyEval_SetTrace(trace, self.ptr());
}

bool LineTracer::isRecorded() const {
    return m_host.runtime.journal().isOn();
}

void LineTracer::stop() {
    PyEval_SetTrace(nullptr, nullptr);
    m_sources = {};
    m_noteNames = {};
}

SourceLine LineTracer::locate() {
    if (!m_sources)
        return {};
    auto frame = py::reinterpret_borrow<py::object>(reinterpret_cast<PyObject*>(PyEval_GetFrame()));
    while (frame) {
        auto* raw = reinterpret_cast<PyFrameObject*>(frame.ptr());
        if (const File& file = fileOf(raw); file.id != noId)
            return statementOf(file, raw);
        frame =
            py::reinterpret_steal<py::object>(reinterpret_cast<PyObject*>(PyFrame_GetBack(raw)));
    }
    return {};
}

bool LineTracer::isInPollingLoop(SourceLine line) const {
    return m_pollingLines.contains({line.file, line.line});
}

void LineTracer::lookAwayDuring(const std::function<void()>& act) {
    const absl::Cleanup done = [this, entry = m_unfollowed.insert(pthread_self())] {
        m_unfollowed.erase(entry);
    };
    act();
}

int LineTracer::trace(PyObject* self, PyFrameObject* frame, int what, PyObject*) {
    LineTracer& tracer = *static_cast<LineTracer*>(PyCapsule_GetPointer(self, nullptr));
    // A generator goes on in the middle of a line, which only a director needs to know.
    const bool isResumed =
        what == PyTrace_CALL && tracer.m_host.runtime.scheduler().director != nullptr;
    if (!tracer.m_sources || (what != PyTrace_LINE && what != PyTrace_RETURN && !isResumed) ||
        tracer.m_unfollowed.contains(pthread_self()))
        return 0;
    try {
        const File& file = tracer.fileOf(frame);
        if (file.id == noId)
            return 0;
        const PythonThreads::EngineCall inEngine(tracer.m_host.threads);
        if (what == PyTrace_LINE)
            tracer.reachLine(frame, statementOf(file, frame));
        else if (isResumed)
            tracer.noteStatement(frame);
        else
            tracer.leave(frame);
        return 0;
    } catch (py::error_already_set& error) {
        error.restore();
        return -1;
    }
}

const LineTracer::File& LineTracer::fileOf(PyFrameObject* frame) {
    PyCodeObject* code = PyFrame_GetCode(frame);
    PyObject* name = code->co_filename;
    Py_DECREF(code); // The frame holds on to it.
    const auto [entry, isNew] = m_files.try_emplace(name);
    File& file = entry->second;
    if (isNew) {
        file.name = py::reinterpret_borrow<py::object>(name);
        Call call(m_host);
        auto source = fromPython<SourceFile>(call, m_sources.attr("describe")(file.name));
        file.id = source.number;
        file.statementOfLine = std::move(source.statementOfLine);
        for (const int line : source.pollingLines)
            m_pollingLines.emplace(file.id, line);
        for (const int line : source.comprehendingLines)
            m_comprehendingLines.emplace(file.id, line);
    }
    return file;
}

SourceLine LineTracer::statementOf(const File& file, PyFrameObject* frame) {
    const int line = PyFrame_GetLineNumber(frame);
    const bool isMapped = line >= 0 && line < std::ssize(file.statementOfLine);
    return {file.id, isMapped ? file.statementOfLine[line] : line};
}

void LineTracer::reachLine(PyFrameObject* frame, SourceLine statement) {
    Scheduler& scheduler = m_host.runtime.scheduler();
    LogicalThread& thread = scheduler.caller();
    if (m_host.runtime.journal().isOn()) {
        Calls& calls = m_calls[thread.id()];
        std::vector<Place>& places = calls.places;
        if (places.empty() || places.back().frame != frame) {
            if (places.size() == 1 && thread.id() == mainThreadId)
                reportOutermost(thread, places.front().statement);
            places.push_back({frame});
            thread.depth = static_cast<int>(places.size());
        }
        const Place next{frame, statement, PyFrame_GetLineNumber(frame)};
        const Place last = std::exchange(places.back(), next);
        // The same line comes twice in a row only when a loop goes round.
        if (last.statement != statement || last.line == next.line) {
            calls.isAtStatement = true;
            endStatement(frame, last);
            // Since Python 3.12, a comprehension goes round in the frame of its statement.
            if (m_host.stepper != nullptr && !isComprehension(frame) &&
                !(last.statement == statement &&
                  m_comprehendingLines.contains({statement.file, statement.line})))
                m_host.stepper->reachLine(thread.id(), statement, thread.depth);
            calls.isAtStatement = false;
        }
    }
    thread.line = statement;
    if (search::SearchDirector* director = directorToTell())
        director->reachStatement(frame, statement);
    if (m_host.threads.hasRivals() && m_host.threads.hasStartedThread() && thread.yieldsAtLines &&
        !isImporting())
        scheduler.spendLine();
    noteStatement(frame);
    if (scheduler.policy().overrules(thread) && !scheduler.isInStep() && !isImporting())
        scheduler.passTurn();
}

/// Only a debugger traces before the first thread starts, and a schedule must not depend on that.
search::SearchDirector* LineTracer::directorToTell() const {
    return m_host.threads.hasStartedThread() ? m_host.director() : nullptr;
}

void LineTracer::noteStatement(PyFrameObject* frame) {
    search::SearchDirector* director = directorToTell();
    if (director == nullptr || !isUsers(frame))
        return;
    director->reachStatement(frame, statementOf(fileOf(frame), frame));
    if (m_host.threads.hasRivals())
        m_noteNames(py::handle(reinterpret_cast<PyObject*>(frame)));
    else
        director->noteAccess({search::worldKey, true});
}

/// A statement that only calls the user's functions has no step on its own line, yet a lesson must
/// know that the program has come so far.
void LineTracer::reportOutermost(const LogicalThread& thread, SourceLine statement) {
    if (statement.file != 0 || statement.line <= m_furthestCall)
        return;
    m_furthestCall = statement.line;
    event::ThreadChanged change = thread.state();
    change.line = statement;
    m_host.runtime.journal().record(change);
}

void LineTracer::leave(PyFrameObject* frame) {
    if (search::SearchDirector* director = directorToTell())
        director->leaveCall(frame);
    LogicalThread& thread = m_host.runtime.scheduler().caller();
    Calls& calls = m_calls[thread.id()];
    std::vector<Place>& places = calls.places;
    if (places.empty() || places.back().frame != frame)
        return;
    calls.isAtStatement = true;
    endStatement(frame, places.back());
    calls.isAtStatement = false;
    places.pop_back();
    thread.depth = static_cast<int>(places.size());
    if (m_host.stepper != nullptr)
        m_host.stepper->leaveCall(thread.id(), thread.depth);
    if (!places.empty())
        thread.line = places.back().statement;
}

void LineTracer::endStatement(PyFrameObject* frame, const Place& place) {
    if (place.statement.isKnown())
        m_sources.attr("report_names")(py::handle(reinterpret_cast<PyObject*>(frame)),
                                       place.statement.file, place.statement.line);
    m_host.runtime.scheduler().endLineStep();
}

} // namespace flowstep::python
