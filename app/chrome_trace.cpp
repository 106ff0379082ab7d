#include "app/chrome_trace.h"

#include "app/json_text.h"
#include "engine/graph/graph.h"
#include "engine/runtime/runtime.h"

#include <algorithm>

namespace flowstep {

std::string chromeTraceOf(const Profiler& profiler, Runtime& runtime) {
    std::string text = R"({"displayTimeUnit":"ns","traceEvents":[)";
    text += jsonText(
        {{"name", "process_name"}, {"ph", "M"}, {"pid", 1}, {"args", {{"name", "Flowstep"}}}});
    const auto add = [&](const nlohmann::ordered_json& event) { text += ",\n" + jsonText(event); };
    // A viewer takes the track 0 for the processor's idle time.
    for (const LogicalThread& thread : runtime.scheduler().threads())
        add({{"name", "thread_name"},
             {"ph", "M"},
             {"pid", 1},
             {"tid", thread.id() + 1},
             {"args", {{"name", thread.label}}}});
    const auto& firings = profiler.firings();
    const std::int64_t origin =
        firings.empty() ? 0 : std::ranges::min(firings, {}, &Profiler::Firing::start).start;
    for (const Profiler::Firing& firing : firings) {
        const Graph& graph = *runtime.graphs.at(firing.node.graph);
        if (firing.node.node >= graph.nodeCount()) // The program has dropped that graph.
            continue;
        const Node& node = graph.node(firing.node.node);
        add({{"name", node.name},
             {"cat", node.shownType()},
             {"ph", "X"},
             {"pid", 1},
             {"tid", firing.thread + 1},
             {"ts", static_cast<double>(firing.start - origin) / 1e3},
             {"dur", static_cast<double>(firing.nanoseconds) / 1e3},
             {"args", {{"op", node.shownType()}, {"bytes", firing.bytes}}}});
    }
    return text + "]}\n";
}

} // namespace flowstep
