#include "ui/profile/profile_pane.h"

#include "engine/recording/op_kinds.h"
#include "engine/recording/scope_costs.h"
#include "engine/tensor/node_names.h"
#include "ui/files/file_prompt.h"
#include "ui/source/live_run.h"
#include "ui/widgets/export_prompt.h"
#include "ui/workspace/layer_words.h"
#include "ui/workspace/wording.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include <algorithm>

namespace flowstep {
namespace {

// In the order of their lists.
enum class CostGrouping : std::uint8_t { Op, Scope, Type };
enum class CostColumn : std::uint8_t { Name, Type, Time, Share, Calls, Memory };

struct CostRow {
    ScopeCost cost;
    QString type;
    Selection target;
};

std::vector<CostRow> costRowsOf(const Moment& moment, const std::vector<OpCost>& costs,
                                CostGrouping grouping) {
    std::vector<CostRow> rows;
    if (grouping == CostGrouping::Scope) {
        for (const ScopeCost& scope : costsByScope(
                 costs, [&](NodeRef ref) -> std::string_view { return moment.node(ref).name; }))
            if (!stemOf(withoutOuterCalls(scope.path)).ends_with("PartitionedCall"))
                rows.push_back({scope, {}, Selection::ofScope(scope.path)});
        return rows;
    }
    std::map<std::string_view, std::size_t> rowOfType;
    for (const OpCost& op : costs) {
        const event::NodeAdded& node = moment.node(op.node);
        if (grouping == CostGrouping::Op) {
            rows.push_back({{node.name, op.calls, op.nanoseconds, op.bytes},
                            qt(node.type),
                            Selection::ofNode(op.node)});
            continue;
        }
        // A click on a type goes to its slowest op.
        const auto [entry, isNew] = rowOfType.try_emplace(node.type, rows.size());
        if (isNew)
            rows.push_back({{node.type}, {}, Selection::ofNode(op.node)});
        ScopeCost& sum = rows[entry->second].cost;
        sum = {sum.path, sum.calls + op.calls, sum.nanoseconds + op.nanoseconds,
               sum.bytes + op.bytes};
    }
    return rows;
}

/// Leaves out a last part that the next column repeats, as that would push the layer out of sight.
QString shortName(const QString& name, const QString& type) {
    constexpr qsizetype longName = 24;
    const bool repeatsType = name.size() > longName && !type.isEmpty() && name.endsWith('/' + type);
    return printable(repeatsType ? name.chopped(type.size()) : name);
}

QString millisecondsText(std::int64_t nanoseconds) {
    return QLocale().toString(static_cast<double>(nanoseconds) / 1e6, 'f', 3);
}

} // namespace

ProfilePane::ProfilePane(Workspace& workspace)
    : m_workspace(workspace), m_grouping(new QComboBox), m_measure(new QComboBox),
      m_colour(new QPushButton(tr("Colour the Graph"))), m_save(new QPushButton(tr("Save Trace…"))),
      m_note(new QLabel), m_table(new QTreeWidget) {
    m_grouping->setAccessibleName(tr("Rows"));
    m_grouping->addItems({tr("By op"), tr("By scope"), tr("By type")});
    m_measure->setAccessibleName(tr("Order"));
    m_measure->addItems({tr("Slowest first"), tr("Largest first")});
    m_colour->setCheckable(true);
    m_save->setToolTip(tr("Writes the latest ops as a timeline that Perfetto opens"));
    m_note->setObjectName("note");
    m_note->setWordWrap(true);
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_table->setAccessibleName(tr("Profile"));
    m_table->setHeaderLabels(
        {tr("Name"), tr("Type"), tr("Time (ms)"), tr("Share"), tr("Calls"), tr("Memory")});
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    // The updates of an optimizer all start alike.
    m_table->setTextElideMode(Qt::ElideLeft);
    m_table->setFocusPolicy(Qt::NoFocus);
    m_table->header()->setStretchLastSection(false);
    // Columns that fit themselves would measure all rows again for each cell that changes.
    m_table->header()->setSectionResizeMode(QHeaderView::Fixed);
    m_table->header()->setSectionResizeMode(0, QHeaderView::Stretch);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(6, 3, 6, 3);
    for (QWidget* control :
         std::initializer_list<QWidget*>{m_grouping, m_measure, m_note, m_colour, m_save}) {
        control->setFocusPolicy(Qt::NoFocus);
        top->addWidget(control, int{control == m_note});
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addWidget(m_table);

    const auto colour = [this] {
        const Colouring measure =
            m_measure->currentIndex() == 0 ? Colouring::Time : Colouring::Memory;
        m_workspace.setViewOption(&ViewOptions::colouring,
                                  m_colour->isChecked() ? measure : Colouring::None);
    };
    connect(m_grouping, &QComboBox::currentIndexChanged, this, &ProfilePane::refresh);
    connect(m_measure, &QComboBox::currentIndexChanged, this,
            [=, this] { m_colour->isChecked() ? colour() : refresh(); });
    connect(m_colour, &QPushButton::clicked, this, colour);
    connect(m_save, &QPushButton::clicked, this, &ProfilePane::saveTrace);
    connect(m_table, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        m_workspace.reveal(m_targets.at(m_table->indexOfTopLevelItem(item)));
    });
    connect(&workspace, &Workspace::graphSaved, this,
            [this](const QString& path, const QString& error) {
                if (path == m_tracePath)
                    complain(*this, error);
            });
    workspace.onFlush(this, Change::Content, &ProfilePane::refresh);
}

void ProfilePane::refresh() {
    constexpr std::size_t mostRows = 200;
    const Moment& moment = m_workspace.moment();
    const LiveRun* live = std::as_const(m_workspace).liveRun();
    std::vector<OpCost> costs = live != nullptr ? live->costs() : std::vector<OpCost>();
    std::erase_if(costs, [&](const OpCost& op) {
        return op.node.graph != m_workspace.graph() || !moment.has(op.node);
    });
    const auto measure =
        m_measure->currentIndex() == 0 ? &ScopeCost::nanoseconds : &ScopeCost::bytes;
    ScopeCost total;
    for (const OpCost& op : costs)
        total = {{}, 0, total.nanoseconds + op.nanoseconds, total.bytes + op.bytes};
    m_colour->setChecked(m_workspace.viewOptions().colouring >= Colouring::Time);
    m_save->setEnabled(!costs.empty() && live->hasWorker());
    m_note->setText(live == nullptr ? tr("A recording has no times.")
                    : costs.empty() ? tr("No op has run yet.")
                                    : tr("%1 ms in all").arg(millisecondsText(total.nanoseconds)));

    const auto grouping = static_cast<CostGrouping>(m_grouping->currentIndex());
    std::vector<CostRow> rows = costRowsOf(moment, costs, grouping);
    std::ranges::stable_sort(rows, std::greater(),
                             [&](const CostRow& row) { return row.cost.*measure; });
    rows.resize(std::min(rows.size(), mostRows));
    m_table->setColumnHidden(static_cast<int>(CostColumn::Type), grouping != CostGrouping::Op);
    // The rows are kept, so that the list stays where the user has scrolled it.
    while (m_table->topLevelItemCount() > std::ssize(rows))
        delete m_table->topLevelItem(m_table->topLevelItemCount() - 1);
    m_targets.clear();
    for (const auto& [cost, type, target] : rows) {
        QTreeWidgetItem* item = m_table->topLevelItem(static_cast<int>(m_targets.size()));
        item = item != nullptr ? item : new QTreeWidgetItem(m_table);
        const double share = 100.0 * static_cast<double>(cost.*measure) /
                             static_cast<double>(std::max<std::int64_t>(total.*measure, 1));
        const QStringList cells{shortName(qt(withoutOuterCalls(cost.path)), type),
                                type,
                                millisecondsText(cost.nanoseconds),
                                QLocale().toString(share, 'f', 1) + '%',
                                countText(cost.calls),
                                bytesText(static_cast<double>(cost.bytes))};
        for (int column = 0; column < cells.size(); ++column) {
            item->setText(column, cells[column]);
            if (column >= static_cast<int>(CostColumn::Time))
                item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
        item->setToolTip(0, "<nobr>" + printable(qt(cost.path)).toHtmlEscaped() + "</nobr>");
        item->setSelected(target == m_workspace.selection());
        m_targets.push_back(target);
    }
    for (int column = 1; column < m_table->columnCount(); ++column)
        m_table->resizeColumnToContents(column);
}

void ProfilePane::saveTrace() {
    m_tracePath = askWhereToExport(*this, tr("Save Trace"), m_workspace.filePath(),
                                   {tr("Trace for Perfetto (*.json)")}, m_workspace);
    if (!m_tracePath.isEmpty() && m_workspace.source().hasWorker())
        m_workspace.liveRun()->saveTrace(m_tracePath);
}

} // namespace flowstep
