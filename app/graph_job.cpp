#include "app/graph_job.h"

#include "app/file_report.h"
#include "app/hang_report.h"
#include "engine/driver/file_use.h"
#include "engine/driver/preparation.h"
#include "engine/formats/graph_def.h"
#include "engine/formats/graph_loader.h"
#include "engine/formats/image_feed.h"
#include "engine/formats/saved_model.h"
#include "engine/formats/written_value.h"
#include "engine/ops/standard_ops.h"
#include "engine/protocol/catalogue.h"
#include "engine/recording/model_map.h"

#include <algorithm>
#include <ranges>

namespace flowstep {
namespace {

const Node& nodeNamed(const Graph& graph, const std::string& name) {
    const Node* node = graph.findNode(formats::InputName(name).node);
    require(node != nullptr, "The graph has no '{}'.", name);
    return *node;
}

Output outputNamed(const Graph& graph, const std::string& name) {
    return graph.outputNamed(
        fmt::format("{}:{}", nodeNamed(graph, name).name, formats::InputName(name).index));
}

template <class Names>
std::string quotedList(const Names& names) {
    std::string text;
    for (const std::string& name : names)
        text += fmt::format("{}'{}'", text.empty() ? "" : ", ", name);
    return text.empty() ? "none" : text;
}

formats::Signature signatureNamed(const Graph& graph, const formats::GraphFile& file,
                                  const std::string& name) {
    Strings names;
    for (formats::Signature& signature : formats::signaturesOf(graph, file.content())) {
        if (signature.name == name)
            return signature;
        names.push_back(signature.name);
    }
    fail(ErrorCode::InvalidArgument, "The file has no signature '{}'. It has {}.", name,
         quotedList(names));
}

/// A name of the signature, or else of the graph.
Output tensorOfSignature(const Graph& graph, const std::map<std::string, Output>& tensors,
                         const std::string& name) {
    if (const auto found = tensors.find(name); found != tensors.end())
        return found->second;
    require(graph.findNode(formats::InputName(name).node) != nullptr,
            "The signature has no '{}'. It has {}.", name, quotedList(std::views::keys(tensors)));
    return outputNamed(graph, name);
}

void reportHangOfGraph(Diagnosis found, Runtime& runtime) {
    if (found.code == "runners_not_started")
        found.fix = makeMessage("fix.runners_not_started.flag");
    reportHang(found, runtime);
}

} // namespace

GraphJob::GraphJob(GraphRunOptions options, bool completes)
    : m_options(std::move(options)), m_registry(graphFileOps()), m_graph(m_registry),
      m_runtime(m_options.seed),
      m_watcher(m_runtime,
                [this](Diagnosis found) { reportHangOfGraph(std::move(found), m_runtime); }),
      m_session(m_runtime.openSession(m_graph)), m_random(m_options.seed, 1) {
    m_graph.runsStandIns = m_options.allowsStandIns;
    m_runtime.graphs = {&m_graph};
    formats::GraphFile file(m_options.path);
    require(file.damage().empty(), "{}", file.damage());
    for (const Strings& faults : {file.warnings(), loadGraph(m_graph, file)})
        for (const std::string& fault : faults)
            complain(fault, 0);
    takeFeedsAndFetches(file);
    if (completes)
        complete(file);
    require(!m_fetches.empty(), "Say what to run, with --fetch NAME or --signature NAME.");
    prepareState(file);
    if (!m_options.allowsWrites)
        requireNoWrites();
}

void GraphJob::takeFeedsAndFetches(const formats::GraphFile& file) {
    std::optional<formats::Signature> signature;
    if (!m_options.signature.empty())
        signature = signatureNamed(m_graph, file, m_options.signature);
    for (const std::string& feed : m_options.feeds) {
        const std::size_t sign = feed.find('=');
        require(sign != std::string::npos, "A feed is written NAME=VALUE, not '{}'.", feed);
        const std::string name = feed.substr(0, sign);
        const Output tensor = signature ? tensorOfSignature(m_graph, signature->inputs, name)
                                        : outputNamed(m_graph, name);
        require(std::ranges::count(m_request.feeds, tensor) == 0, "'{}' is fed twice.",
                tensor.name());
        m_request.feeds.push_back(tensor);
        m_request.values.push_back(formats::feedValue(feed.substr(sign + 1), tensor, m_random));
    }
    if (signature && m_options.fetches.empty())
        std::ranges::copy(std::views::keys(signature->outputs),
                          std::back_inserter(m_options.fetches));
    for (const std::string& fetch : m_options.fetches) {
        const Node* node = m_graph.findNode(formats::InputName(fetch).node);
        if (node != nullptr && node->outputCount() == 0 &&
            !(signature && signature->outputs.contains(fetch))) {
            m_request.targets.push_back(node);
            m_fetches.emplace_back();
        } else {
            m_request.fetches.push_back(m_fetches.emplace_back(
                signature ? tensorOfSignature(m_graph, signature->outputs, fetch)
                          : outputNamed(m_graph, fetch)));
        }
    }
}

void GraphJob::complete(const formats::GraphFile& file) {
    const Moment moment = momentOfFile(m_graph, file);
    const ModelMap model(moment, GraphIndex(moment, m_graph.id()));
    const auto tensorAt = [&](Port port) { return m_graph.node(port.node).output(port.index); };
    if (m_fetches.empty()) {
        std::ranges::transform(model.outputs(), std::back_inserter(m_fetches), tensorAt);
        m_request.fetches = m_fetches;
    }
    const auto feedZeros = [&](Output tensor) {
        if (std::ranges::count(m_request.feeds, tensor) > 0)
            return;
        m_request.feeds.push_back(tensor);
        m_request.values.push_back(formats::feedValue("zeros", tensor, m_random));
        complain(fmt::format("'{}' is fed zeros of shape {}.", tensor.name(),
                             m_request.values.back().shape()),
                 0);
    };
    for (const Plan::Op& op : Plan(noId, m_request).ops) {
        const bool isPlaceholder = op.role == OpRole::Placeholder && op.node->inputs.empty();
        const bool isInput = std::ranges::count(model.inputs(), op.node->id, &Port::node) > 0 &&
                             op.role != OpRole::Placeholder && op.role != OpRole::Constant &&
                             op.role != OpRole::Random;
        if (isInput && !m_options.startsRunners)
            std::ranges::for_each(op.node->outputs(), feedZeros);
        else if (isPlaceholder && model.partOf(op.node->id) != GraphPart::Pipeline)
            feedZeros(op.node->output());
    }
}

void GraphJob::prepareState(const formats::GraphFile& file) {
    RunSignature needs = m_request;
    for (const auto& runner : m_graph.runners())
        if (m_options.startsRunners)
            std::ranges::copy(runner->enqueueOps, std::back_inserter(needs.targets));
    Nodes variables;
    const Nodes tableFillers = m_graph.collected<const Node*>(collection::tableInitializers);
    for (const Plan::Op& op : Plan(noId, std::move(needs)).ops) {
        require(m_graph.runsStandIns || op.node->obstacle.empty(),
                "{} Feed its result, or let it give zeros with --stand-ins.", op.node->obstacle);
        if (op.role == OpRole::Variable)
            variables.push_back(op.node);
        for (const Node* filler : op.role == OpRole::Handle ? tableFillers : Nodes())
            if (!filler->inputs.empty() && &originOf(filler->inputs[0]) == op.node)
                m_initializers.push_back(filler);
    }
    const std::string& checkpoint =
        m_options.checkpoint.empty() ? file.checkpoint() : m_options.checkpoint;
    if (checkpoint.empty()) {
        require(
            variables.empty() || !file.format().ends_with("SavedModel"),
            "The SavedModel's variables/variables.index is missing, so its weights are not known.");
        const Nodes initializers = initializersOf(variables);
        if (!initializers.empty())
            complain("There is no checkpoint, so the variables get their initial values.", 0);
        std::ranges::copy(initializers, std::back_inserter(m_initializers));
        return;
    }
    restoreVariables(m_session, variables, checkpoint);
    // No checkpoint has these, and runners count their epochs in them.
    for (const Variable* local : m_graph.collected<const Variable*>(collection::localVariables))
        if (m_options.startsRunners && std::ranges::count(variables, local->handle.node) > 0)
            m_initializers.push_back(local->initializer);
}

void GraphJob::requireNoWrites() const {
    const RunSignature initializing{.feeds = m_request.feeds, .targets = m_initializers};
    const RunSignature running{.targets =
                                   m_options.startsRunners ? opsOfRunners(m_graph) : Nodes()};
    for (const FileUse use : {fileUseOf(m_request), fileUseOf(initializing), fileUseOf(running)})
        if (use.access == FileAccess::Write)
            fail(ErrorCode::PermissionDenied,
                 "This needs '{}', a {} op, which writes, moves or deletes files that the graph "
                 "chooses. If you trust the graph, allow that with --allow-writes.",
                 use.op->name, use.op->shownType());
}

Strings GraphJob::inputs() const {
    Strings inputs{m_options.path, m_options.checkpoint};
    for (const std::string& feed : m_options.feeds)
        inputs.push_back(formats::withoutImageChoices(feed.substr(feed.find('=') + 1)));
    return inputs;
}

void GraphJob::start() {
    m_session.run({{.feeds = m_request.feeds, .targets = m_initializers}, m_request.values});
    if (m_options.startsRunners)
        startRunners(m_session);
}

} // namespace flowstep
