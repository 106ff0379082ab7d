#include "app/commands.h"
#include "app/json_text.h"
#include "app/saved_recording.h"
#include "app/standard_streams.h"
#include "app/traced_value.h"
#include "engine/formats/npy.h"
#include "engine/formats/output_guard.h"
#include "engine/tensor/tensor_text.h"

#include <cmath>
#include <fmt/format.h>

namespace flowstep {
namespace {

using Json = nlohmann::ordered_json;

/// JSON has no NaN, infinity or complex number, so those are text.
Json elementOf(const Tensor& values, std::int64_t index) {
    const Tensor element = values.row(index);
    const DType dtype = values.dtype();
    if (dtype == DType::String)
        return element.item<std::string>();
    if (dtype == DType::Bool)
        return element.item<bool>();
    if (isInteger(dtype))
        return dtype == DType::UInt64 ? Json(element.item<std::uint64_t>()) : Json(element.toInt());
    if (isComplex(dtype) || !std::isfinite(element.toDouble()))
        return elementText(values, index);
    // The shortest digits that give this float32 again: 0.1, not 0.10000000149.
    return dtype == DType::Float64
               ? element.toDouble()
               : std::strtod(fmt::to_string(static_cast<float>(element.toDouble())).c_str(),
                             nullptr);
}

Json nested(const Tensor& values, const Shape& shape, int axis, std::int64_t& next) {
    if (axis == shape.rank())
        return elementOf(values, next++);
    Json list = Json::array();
    for (std::int64_t index = 0; index < shape[axis]; ++index)
        list.push_back(nested(values, shape, axis + 1, next));
    return list;
}

Json valueOf(const ValueSummary& value) {
    if (!value.head.hasValue())
        return nullptr;
    std::int64_t next = 0;
    if (value.head.size() == value.shape.elementCount() &&
        (value.head.size() > 0 || value.shape[0] == 0))
        return nested(value.head, value.shape, 0, next);
    return {{"dtype", toString(value.dtype)},
            {"shape", std::vector(value.shape.begin(), value.shape.end())},
            {"first", nested(value.head, {value.head.size()}, 0, next)}};
}

Json stateOf(const Moment& moment, SessionId id) {
    Json report{{"step", moment.state().step},
                {"variables", Json::object()},
                {"queues", Json::object()},
                {"blocked", Json::array()}};
    if (id == noId)
        return report;
    const SessionState& session = moment.state().sessions[id];
    const auto nameOf = [&](NodeId node) { return moment.node({session.graph, node}).name; };
    for (const auto& [node, variable] : session.variables)
        report["variables"][nameOf(node)] = valueOf(variable->value);
    for (const auto& [node, queueId] : session.queues) {
        const QueueState& queue = moment.state().queues[queueId];
        Json& items = report["queues"][nameOf(node)] = Json::array();
        for (const RecordedItem& item : queue.items) {
            Json components = Json::array();
            for (const ValueSummary& component : item.components)
                components.push_back(valueOf(moment.current(component)));
            items.push_back(components.size() == 1 ? components[0] : components);
        }
        if (queue.untoldCount > 0)
            report["longer"][nameOf(node)] = queue.size();
        for (const event::Waiter& waiter : queue.waiters)
            if (node == queue.opened.node)
                report["blocked"].push_back(nameOf(waiter.actor.node));
    }
    return report;
}

} // namespace

int traceCommand(const TraceOptions& options, bool wantsJson) {
    int statusOfFailure = usageStatus;
    try {
        const formats::OutputGuard guard(
            options.outPath.empty() ? Strings() : Strings{options.outPath}, {options.path});
        const SavedRecording recording = readRecording(options.path, {options.step, options.run});
        const Moment& moment = recording.moment;
        const auto sessions = static_cast<SessionId>(moment.state().sessions.size());
        require(!options.session || *options.session < sessions,
                "By then there are {} session(s), counted from 0.", sessions);
        if (!recording.damage.empty())
            complain(recording.damage, 0);
        if (options.run && !moment.runOf(mainThreadId).end)
            complain(fmt::format("Run {} is not over where the recording ends, at step {}.",
                                 *options.run, moment.state().step),
                     0);
        const SessionId session = options.run ? moment.runOf(mainThreadId).session
                                              : options.session.value_or(sessions - 1);
        if (options.outPath.empty())
            return printOutput(reportText(stateOf(moment, session), wantsJson));
        const Tensor value =
            tracedValue(recording, session, options.value, options.run.has_value());
        statusOfFailure = failureStatus;
        formats::writeNpy(options.outPath, value);
        return 0;
    } catch (const std::exception& error) {
        return complain(error.what(), statusOfFailure);
    }
}

} // namespace flowstep
