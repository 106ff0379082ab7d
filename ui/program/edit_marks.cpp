#include "ui/program/edit_marks.h"

#include "engine/tensor/tensor_text.h"
#include "ui/program/line_map.h"

#include <QCryptographicHash>

namespace flowstep {
namespace {

/// The seed that TensorFlow gives a random op is its place in the graph, so it counts too.
QByteArray likenessOf(const GraphStructure& graph, const event::NodeAdded& node) {
    const auto nameOf = [&](NodeId id) -> const std::string& {
        return graph.nodes.at(id)[0].value.name;
    };
    const ValueSummary& constant = node.constant;
    std::string text = node.type;
    if (constant.head.hasValue())
        text += tensorText(constant.head, constant.shape, ValueSummary::maxElements, 17);
    if (constant.statistics != nullptr)
        text += fmt::format(" {}", constant.statistics->checksum);
    for (const Port input : node.inputs)
        text += fmt::format(" {}:{}", nameOf(input.node), input.index);
    for (const NodeId awaited : node.controlInputs)
        text += " ^" + nameOf(awaited);
    for (const event::AttributeText& attribute : node.attributes)
        text += fmt::format(" {}={}", attribute.name, attribute.text);
    return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Md5);
}

} // namespace

EditMarks::EditMarks(Workspace& workspace, DocumentManager& documents)
    : QObject(&documents), m_workspace(workspace), m_documents(documents) {
    for (const auto signal : {&DocumentManager::opened, &DocumentManager::replaced})
        connect(&documents, signal, this, [this] { m_old.clear(); });
    connect(&documents, &DocumentManager::restarting, this, &EditMarks::noteOldGraph);
    connect(&workspace, &Workspace::runReplaced, this, [this] { m_compared.clear(); });
    workspace.afterFlush(this, Change::Cursor, [this](Changes) { compareNewNodes(); });
}

void EditMarks::noteOldGraph() {
    const ProgramText* program = m_documents.program();
    const Recording& recording = m_workspace.recording();
    const Structure& structure = recording.structure();
    // A run that has built nothing, as after a syntax error, leaves the one before to compare with.
    if (program == nullptr || structure.graphs.empty() || structure.files.empty() ||
        qt(structure.files[0].path) != program->path())
        return;
    m_old.clear();
    const QString oldText = qt(structure.files[0].text);
    if (oldText == program->plainText())
        return;
    const State& live = recording.live();
    int reached = live.threads.empty() ? 0 : live.threads[mainThreadId].now.line.line;
    for (const GraphStructure& graph : structure.graphs)
        for (const auto& versions : graph.nodes) {
            const event::NodeAdded& node = versions[0].value;
            m_old[{node.ref.graph, node.name}] = likenessOf(graph, node);
            reached = std::max(reached, node.line.file == 0 ? node.line.line : 0);
        }
    m_lastLineReached = live.end && !live.end->error
                            ? std::numeric_limits<int>::max()
                            : LineMap(oldText, program->plainText()).after(reached);
}

void EditMarks::compareNewNodes() {
    if (m_old.empty())
        return;
    const auto& graphs = m_workspace.recording().structure().graphs;
    m_compared.resize(graphs.size());
    Comparison found;
    for (std::size_t index = 0; index < graphs.size(); ++index)
        for (NodeId& next = m_compared[index]; next < graphs[index].nodes.size(); ++next) {
            const event::NodeAdded& node = graphs[index].nodes[next][0].value;
            const auto old = m_old.find({node.ref.graph, node.name});
            if (old == m_old.end() && (node.line.file != 0 || node.line.line <= m_lastLineReached))
                found.added.push_back(node.name);
            else if (old != m_old.end() && old->second != likenessOf(graphs[index], node))
                found.changed.try_emplace(node.name);
        }
    if (found.added.empty() && found.changed.empty())
        return;
    if (const auto& known = m_workspace.viewOptions().comparison) {
        found.added.insert(found.added.end(), known->added.begin(), known->added.end());
        found.changed.insert(known->changed.begin(), known->changed.end());
    }
    m_workspace.setViewOption(&ViewOptions::comparison,
                              std::make_shared<Comparison>(std::move(found)));
}

} // namespace flowstep
