#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"
#include "engine/python/host/host.h"

// What the program's Python code tells the director of a schedule; see flowstep_host/accesses.py.
namespace flowstep::python {
namespace {

void noteWorld(Host& host, bool writes) {
    if (search::SearchDirector* director = host.director())
        director->noteAccess({search::worldKey, writes});
}

void noteAccess(Host& host, const std::string& key, std::int64_t instance, bool writes,
                const std::string& name) {
    if (search::SearchDirector* director = host.director())
        director->noteAccess({search::keyNamed("python", 0, key), writes,
                              static_cast<std::uint64_t>(instance), name});
}

/// With no other Python thread there is little to gain from detail, and much time to lose.
bool wantsAccesses(Host& host) {
    if (!host.threads.hasRivals())
        noteWorld(host, true);
    return host.threads.hasRivals() && host.director() != nullptr;
}

/// The main thread has just started its first rival. Its frames, the outermost first, were not
/// traced so far. So each but the innermost may have touched anything.
void beginTracing(Host& host, const std::vector<py::object>& frames) {
    search::SearchDirector* director = host.director();
    if (director == nullptr || host.runtime.scheduler().caller().id() != mainThreadId)
        return;
    director->trustOutermostCall();
    for (const py::object& frame : frames) {
        require(PyFrame_Check(frame.ptr()), "That is no frame.");
        auto* raw = reinterpret_cast<PyFrameObject*>(frame.ptr());
        host.tracer.noteStatement(raw);
        if (host.tracer.isUsers(raw) && &frame != &frames.back())
            noteWorld(host, true);
    }
}

} // namespace

void bindSearch(Api& api) {
    api.def("is_directed", [](Host& host) { return host.director() != nullptr; });
    api.def("connect_names",
            [](Host& host, const py::object& noteNames) { host.tracer.connectNames(noteNames); });
    api.def("has_started_thread", [](Host& host) { return host.threads.hasStartedThread(); });
    api.def("wants_accesses", wantsAccesses);
    api.def("note_world", noteWorld);
    api.def("note_access", noteAccess);
    api.def("begin_tracing", beginTracing);
    api.def("trust_thread_start", [](Host& host) {
        if (search::SearchDirector* director = host.director())
            director->trustOutermostCall();
    });
    api.def("note_doubt", [](Host& host, Doubt doubt) {
        if (search::SearchDirector* director = host.director())
            director->noteDoubt(doubt);
    });
}

} // namespace flowstep::python
