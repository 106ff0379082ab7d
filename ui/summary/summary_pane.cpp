#include "ui/summary/summary_pane.h"

#include "ui/layout/siblings.h"
#include "ui/workspace/layer_words.h"
#include "ui/workspace/wording.h"

#include <QHeaderView>

#include <algorithm>
#include <numeric>

namespace flowstep {

SummaryPane::SummaryPane(Workspace& workspace) : m_workspace(workspace) {
    setAccessibleName(tr("Summary"));
    setColumnCount(2);
    setHeaderHidden(true);
    setIndentation(12);
    setTextElideMode(Qt::ElideMiddle);
    setVerticalScrollMode(ScrollPerPixel);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::itemClicked, this, &SummaryPane::follow);
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) {
        if (const auto box = m_boxes.find(item); box != m_boxes.end() && item->childCount() == 0)
            addLayers(item, box->second);
    });
    workspace.onFlush(this, Change::Content, &SummaryPane::refresh);
}

void SummaryPane::refresh(const Workspace& workspace, Changes changes) {
    if (workspace.source().isOpening() ||
        (std::exchange(m_shown, workspace.hierarchy()) == workspace.hierarchy() &&
         !changes.testFlag(Change::Theme)))
        return;
    clear();
    m_tensors.clear();
    m_boxes.clear();
    m_signatures.clear();
    const Moment& moment = workspace.moment();
    const ModelMap& map = workspace.model().map;
    addTotals();
    if (!map.hasModel()) {
        addRow(invisibleRootItem(), {tr("No data meets a weight here.")}, {})->setDisabled(true);
        return;
    }
    // A small program is drawn op by op, and still has layers.
    m_layers = m_shown->model != nullptr
                   ? m_shown
                   : std::make_shared<Hierarchy>(moment, workspace.index(),
                                                 std::make_shared<Model>(workspace.model()));
    addSignatures();
    for (const auto& [title, ports] :
         {std::pair(tr("Inputs"), &map.inputs()), {tr("Outputs"), &map.outputs()}}) {
        constexpr std::size_t mostInSight = 4;
        QTreeWidgetItem* section = addSection(title);
        for (const Port port : *ports)
            addTensor(section, qt(moment.nameOf(workspace.graph(), port)), port);
        section->setExpanded(ports->size() <= mostInSight);
    }
    addLayers(addSection(tr("Layers")), 0);
}

void SummaryPane::addTotals() {
    const Model& model = m_workspace.model();
    std::vector<NodeId> nodes(m_workspace.index().size());
    std::iota(nodes.begin(), nodes.end(), 0);
    const LayerFacts whole =
        factsOfLayer(m_workspace.moment(), m_workspace.index(), model, std::move(nodes));
    const auto add = [&](const QString& name, const QString& value, const QString& tip) {
        QTreeWidgetItem* row = addRow(invisibleRootItem(), {name}, {value});
        row->setForeground(1, m_workspace.theme().color(Tone::Text));
        for (const int column : {0, 1})
            row->setToolTip(column, tip);
    };
    const QString caveat =
        tr("An unknown size, such as the batch's, counts as 1, and a loop counts once.");
    add(model.parameters.isFrozen() ? tr("Frozen parameters") : tr("Parameters"),
        countText(whole.parameters),
        tr("The elements of the trainable variables, or in a frozen model of the constants that "
           "have replaced them."));
    add(tr("Their memory"), bytesText(whole.weightBytes),
        tr("Without what an optimizer keeps for them."));
    if (!model.map.hasModel())
        return;
    add(tr("Operations"), roughCountText(whole.operations),
        tr("Multiplications, additions and the like in one forward pass.") + " " + caveat);
    add(tr("Memory of results"), bytesText(whole.activationBytes),
        tr("Of all ops of one forward pass together.") + " " + caveat);
}

QTreeWidgetItem* SummaryPane::addSection(const QString& title) {
    QTreeWidgetItem* section = addRow(invisibleRootItem(), {title}, {});
    section->setFont(0, m_workspace.theme().font(1, QFont::DemiBold));
    section->setExpanded(true);
    return section;
}

QTreeWidgetItem* SummaryPane::addRow(QTreeWidgetItem* parent, const QStringList& left,
                                     const QStringList& right) {
    auto* row = new QTreeWidgetItem(parent, {left.join('\n'), right.join('\n')});
    row->setToolTip(0, "<p style='white-space:pre'>" + row->text(0).toHtmlEscaped() + "</p>");
    row->setTextAlignment(0, Qt::AlignLeft | Qt::AlignTop);
    row->setTextAlignment(1, Qt::AlignRight | Qt::AlignTop);
    row->setForeground(1, m_workspace.theme().color(Tone::Muted));
    row->setFirstColumnSpanned(right.isEmpty());
    return row;
}

void SummaryPane::addTensor(QTreeWidgetItem* parent, const QString& name, Port port) {
    const auto& outputs = m_workspace.moment().node({m_workspace.graph(), port.node}).outputs;
    const event::OutputType& type = outputs[port.index];
    m_tensors[addRow(
        parent, {printable(name), "  " + qt(toString(type.dtype)) + " " + shapeText(type.shape)},
        {})] = port.node;
}

void SummaryPane::addSignatures() {
    const auto& file = m_workspace.moment().structure().graphFile;
    if (!file || file->signatures.empty())
        return;
    QTreeWidgetItem* section = addSection(tr("Signatures"));
    for (const event::Signature& signature : file->signatures) {
        QTreeWidgetItem* row = addRow(section, {printable(qt(signature.name))}, {tr("Fetch")});
        row->setForeground(1, m_workspace.theme().color(Tone::Accent));
        row->setToolTip(1, tr("Puts its outputs and inputs into the Run pane."));
        m_signatures[row] = signature;
        for (const auto& [name, port] : signature.inputs)
            addTensor(row, tr("takes %1").arg(qt(name)), port);
        for (const auto& [name, port] : signature.outputs)
            addTensor(row, tr("gives %1").arg(qt(name)), port);
    }
}

void SummaryPane::addLayers(QTreeWidgetItem* parent, int scope) {
    for (const Sibling& sibling :
         SiblingSurvey(*m_layers, m_workspace.moment(), m_workspace.index()).childrenOf(scope)) {
        const flowstep::Box& box = m_layers->boxes[sibling.box];
        const LayerFacts layer = factsOfBox(m_workspace, *m_layers, sibling.box);
        if (!sibling.hasData() || layer.kind == LayerKind::Input)
            continue;
        QStringList names{printable(qt(box.label)) + (box.repeats > 0
                                                          ? QStringLiteral(" ×%1").arg(box.repeats)
                                                          : QString()),
                          "  " + kindText(layer), "  " + shapeText(layer.shape)};
        names.removeAll("  ");
        QStringList costs{parametersText(layer)};
        costs.removeAll({});
        if (layer.operations > 0)
            costs << tr("%1 FLOPs").arg(roughCountText(layer.operations))
                  << bytesText(layer.weightBytes + layer.activationBytes);
        QTreeWidgetItem* row = addRow(parent, names, costs);
        row->setToolTip(1, tr("%1 parameters in %2, and results of %3")
                               .arg(countText(layer.parameters), bytesText(layer.weightBytes),
                                    bytesText(layer.activationBytes)));
        if (const int family = familyOfKind(layer.kind); family != noId)
            for (const int column : {0, 1})
                row->setBackground(
                    column, m_workspace.theme().mixed(m_workspace.theme().kindColor(family), 0.16));
        if (layer.weightCount > 1 && box.isFoldable)
            row->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
        m_boxes[row] = sibling.box;
    }
}

void SummaryPane::follow(QTreeWidgetItem* item) {
    const GraphId graph = m_workspace.graph();
    if (m_workspace.hierarchy() != m_shown) // The rows have not caught up with the graph.
        return;
    if (const auto signature = m_signatures.find(item); signature != m_signatures.end())
        return chooseToRun(signature->second);
    if (const auto tensor = m_tensors.find(item); tensor != m_tensors.end())
        return m_workspace.reveal(Selection::ofNode({graph, tensor->second}));
    const auto found = m_boxes.find(item);
    if (found == m_boxes.end())
        return;
    const flowstep::Box& box = m_layers->boxes[found->second];
    Selection selection =
        box.isFoldable ? Selection::ofScope(box.path) : Selection::ofNode({graph, box.node});
    if (box.isGroup) {
        selection.members = m_layers->nodesUnder(found->second);
        std::ranges::sort(selection.members);
    }
    m_workspace.reveal(std::move(selection));
}

void SummaryPane::chooseToRun(const event::Signature& signature) {
    const auto nodeAt = [&](Port port) -> const event::NodeAdded& {
        return m_workspace.moment().node({m_workspace.graph(), port.node});
    };
    RunSetup setup = m_workspace.runSetup();
    setup.fetches.clear();
    setup.fed.clear();
    for (const auto& [name, port] : signature.outputs)
        if (std::ranges::count(setup.fetches, nodeAt(port).name) == 0)
            setup.fetches.push_back(nodeAt(port).name);
    for (const auto& [name, port] : signature.inputs)
        setup.fed.emplace(nodeAt(port).name, port.index);
    m_workspace.setRunSetup(std::move(setup));
}

} // namespace flowstep
