#include "engine/debug/stepper.h"
#include "engine/graph/graph.h"
#include "engine/protocol/catalogue.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"
#include "engine/python/host/host.h"

namespace flowstep::python {

PYTHON_STRUCT(event::FileLoaded, file, path, text);
PYTHON_STRUCT(event::NameBound, name, kind, graph, id, output);
PYTHON_STRUCT(event::ScopeEntered, graph, path, isVariableScope, reuse);
PYTHON_STRUCT(event::ReuseTurnedOn, graph, path);
PYTHON_STRUCT(event::ControlBlockEntered, graph, dependencies);
PYTHON_STRUCT(event::FigureDrawn, figure, title, png);

namespace {

/// Gives the `errno` of a failure, or 0.
int print(Host& host, event::Stream stream, const std::string& text) {
    if (host.runtime.journal().isOn())
        Call(host).scheduler(); // Notes the line.
    if (search::SearchDirector* director = host.director();
        director && stream == event::Stream::Output) {
        director->noteAccess({search::worldKey, false}, false);
        director->noteAccess({search::outputKey, true}, false);
    }
    errno = 0;
    host.runtime.print(host.runtime.scheduler().caller().id(), stream, text);
    return std::ferror(stream == event::Stream::Output ? stdout : stderr) != 0 ? errno : 0;
}

template <class Event>
void record(Host& host, const Event& event) {
    host.runtime.journal().record(event);
}

void bindPasswords(Api& api) {
    api.def("has_window", [](Host& host) { return host.stepper != nullptr; });
    api.def("ask_for_password", [](Host& host, Scheduler&) {
        record(host, event::Remarked{makeMessage("input.password")});
    });
    api.def("report_password", [](Host& host, const std::string& password) {
        if (host.afterPassword)
            host.afterPassword(password);
    });
}

} // namespace

void bindReports(Api& api) {
    api.defConstant("NO_ID", noId);
    api.def("report_thread_error", [](Host& host, Scheduler& scheduler, const std::string& type) {
        record(host, event::ThreadFailed{scheduler.caller().id(), type});
        record(host, event::Remarked{makeMessage("thread.fails", scheduler.caller().label, type)});
    });
    api.def("is_recording", [](Host& host) { return host.runtime.journal().isOn(); });
    api.def("connect_sources",
            [](Host& host, const py::object& sources) { host.tracer.connect(sources); });
    api.def("begin_program", [](Host& host) {
        if (host.beforeFirstLine)
            host.beforeFirstLine();
        if (host.stepper != nullptr)
            host.stepper->awaitStart();
        if (host.runtime.journal().isOn())
            host.tracer.start();
    });
    api.def("will_fork", [](Host& host) { return bool(host.beforeFirstLine); });
    api.def("end_abruptly", [](Host& host, int status) {
        if (host.afterLastLine)
            host.afterLastLine({status});
    });
    bindPasswords(api);
    api.def("reach_error",
            [](Host& host, const event::UncaughtError& error, const std::vector<py::object>& frames,
               const std::vector<SourceLine>& lines) {
                std::vector<LineTracer::Place> places;
                for (std::size_t index = 0; index < std::min(frames.size(), lines.size()); ++index)
                    if (PyFrame_Check(frames[index].ptr()))
                        places.push_back(
                            {reinterpret_cast<PyFrameObject*>(frames[index].ptr()), lines[index]});
                if (host.stepper != nullptr && !places.empty())
                    host.debugger.reachError(error, std::move(places));
            });
    api.def("end_step", [](Scheduler& scheduler) { scheduler.endLineStep(); });
    api.def("print", print);
    api.def("report_file",
            [](Host& host, const event::FileLoaded& file) { host.runtime.noteFile(file); });
    api.def("report_name", record<event::NameBound>);
    api.def("report_scope", record<event::ScopeEntered>);
    api.def("report_reuse", record<event::ReuseTurnedOn>);
    api.def("report_control_block", record<event::ControlBlockEntered>);
    api.def("report_figure", record<event::FigureDrawn>);
}

} // namespace flowstep::python
