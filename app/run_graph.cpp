#include "app/commands.h"
#include "app/hang_report.h"
#include "app/standard_streams.h"
#include "engine/debug/hang_watcher.h"
#include "engine/driver/file_use.h"
#include "engine/driver/preparation.h"
#include "engine/formats/files.h"
#include "engine/formats/graph_def.h"
#include "engine/formats/graph_loader.h"
#include "engine/formats/npy.h"
#include "engine/formats/output_guard.h"
#include "engine/formats/written_value.h"
#include "engine/graph/graph.h"
#include "engine/ops/standard_ops.h"
#include "engine/protocol/catalogue.h"

#include <algorithm>

namespace flowstep {
namespace {

struct Job {
    Nodes initializers;
    RunRequest request;
};

const Node& nodeNamed(const Graph& graph, const std::string& name) {
    const Node* node = graph.findNode(formats::InputName(name).node);
    require(node != nullptr, "The graph has no '{}'.", name);
    return *node;
}

Output outputNamed(const Graph& graph, const std::string& name) {
    return graph.outputNamed(
        fmt::format("{}:{}", nodeNamed(graph, name).name, formats::InputName(name).index));
}

RunRequest requestOf(const Graph& graph, const GraphRunOptions& options) {
    RunRequest request;
    Philox random(options.seed, 1);
    for (const std::string& feed : options.feeds) {
        const std::size_t sign = feed.find('=');
        require(sign != std::string::npos, "A feed is written NAME=VALUE, not '{}'.", feed);
        const Output tensor = outputNamed(graph, feed.substr(0, sign));
        require(std::ranges::count(request.feeds, tensor) == 0, "'{}' is fed twice.",
                tensor.name());
        request.feeds.push_back(tensor);
        request.values.push_back(formats::feedValue(feed.substr(sign + 1), tensor, random));
    }
    for (const std::string& fetch : options.fetches) {
        if (nodeNamed(graph, fetch).outputCount() == 0)
            request.targets.push_back(&nodeNamed(graph, fetch));
        else
            request.fetches.push_back(outputNamed(graph, fetch));
    }
    return request;
}

/// Fails if the runs would meet an op that cannot run.
Nodes variablesNeededBy(RunSignature signature, const Graph& graph, bool startsRunners) {
    for (const auto& runner : graph.runners())
        if (startsRunners)
            std::ranges::copy(runner->enqueueOps, std::back_inserter(signature.targets));
    Nodes variables;
    for (const Plan::Op& op : Plan(noId, std::move(signature)).ops) {
        require(graph.runsStandIns || op.node->obstacle.empty(),
                "{} Feed its result, or let it give zeros with --stand-ins.", op.node->obstacle);
        if (op.role == OpRole::Variable)
            variables.push_back(op.node);
    }
    return variables;
}

Job prepare(Graph& graph, Session& session, const GraphRunOptions& options) {
    formats::GraphFile file(options.path);
    require(file.damage().empty(), "{}", file.damage());
    for (const Strings& faults : {file.warnings(), loadGraph(graph, file)})
        for (const std::string& fault : faults)
            complain(fault, 0);
    Job job{.request = requestOf(graph, options)};
    const Nodes variables = variablesNeededBy(job.request, graph, options.startsRunners);
    const std::string& checkpoint =
        options.checkpoint.empty() ? file.checkpoint() : options.checkpoint;
    if (checkpoint.empty()) {
        job.initializers = initializersOf(variables);
        if (!job.initializers.empty())
            complain("There is no checkpoint, so the variables get their initial values.", 0);
        return job;
    }
    restoreVariables(session, variables, checkpoint);
    // No checkpoint has these, and runners count their epochs in them.
    for (const Variable* local : graph.collected<const Variable*>(collection::localVariables))
        if (options.startsRunners && std::ranges::count(variables, local->handle.node) > 0)
            job.initializers.push_back(local->initializer);
    return job;
}

void requireNoWrites(const Job& job, const Graph& graph, bool startsRunners) {
    const RunSignature initializing{.feeds = job.request.feeds, .targets = job.initializers};
    const RunSignature running{.targets = startsRunners ? opsOfRunners(graph) : Nodes()};
    for (const FileUse use : {fileUseOf(job.request), fileUseOf(initializing), fileUseOf(running)})
        if (use.access == FileAccess::Write)
            fail(ErrorCode::PermissionDenied,
                 "This needs '{}', a {} op, which writes, moves or deletes files that the graph "
                 "chooses. If you trust the graph, allow that with --allow-writes.",
                 use.op->name, use.op->shownType());
}

Strings inputsOf(const GraphRunOptions& options) {
    Strings inputs{options.path, options.checkpoint};
    for (const std::string& feed : options.feeds)
        inputs.push_back(feed.substr(feed.find('=') + 1));
    return inputs;
}

/// An op with no output has no file, but keeps its number.
Strings resultPaths(const Graph& graph, const GraphRunOptions& options) {
    Strings paths;
    for (std::size_t index = 0; index < options.fetches.size(); ++index)
        if (nodeNamed(graph, options.fetches[index]).outputCount() > 0)
            paths.push_back(std::filesystem::path(options.outFolder) /
                            fmt::format("{}.npy", index));
    return paths;
}

} // namespace

int runGraphCommand(const GraphRunOptions& options) {
    const OpRegistry registry = standardOps();
    Graph graph(registry);
    graph.runsStandIns = options.allowsStandIns;
    Runtime runtime(options.seed);
    const HangWatcher watcher(runtime, [&](Diagnosis found) {
        if (found.code == "runners_not_started")
            found.fix = makeMessage("fix.runners_not_started.flag");
        reportHang(found, runtime);
    });
    Session& session = runtime.openSession(graph);
    Job job;
    std::optional<formats::OutputGuard> guard;
    try {
        job = prepare(graph, session, options);
        if (!options.allowsWrites)
            requireNoWrites(job, graph, options.startsRunners);
        guard.emplace(resultPaths(graph, options), inputsOf(options));
    } catch (const Error& error) {
        return complain(error.what(), usageStatus);
    }
    session.run({{.feeds = job.request.feeds, .targets = job.initializers}, job.request.values});
    if (options.startsRunners)
        startRunners(session);
    const std::vector<Tensor> results = session.run(job.request);
    guard->requireUnread();
    formats::makeFolders(options.outFolder);
    auto result = results.begin();
    for (const std::string& path : resultPaths(graph, options))
        formats::writeNpy(path, *result++);
    return statusAfterPrinting(0);
}

} // namespace flowstep
