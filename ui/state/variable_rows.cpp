#include "engine/recording/narrator.h"
#include "ui/state/row_list.h"

namespace flowstep {
namespace {

Row variableRow(const Workspace& workspace, NodeRef ref) {
    const Moment& moment = workspace.moment();
    const QString name = qt(moment.node(ref).name);
    const QString names = qt(moment.pythonNames(ref));
    Row row{.target = Selection::ofNode(ref), .tone = Tone::Variable};
    row.title = names.isEmpty() ? name : names;
    row.note = row.title == name ? QString() : name;
    const VariableState* variable = moment.variable(workspace.session(), ref.node);
    if (!variable) {
        const ValueSummary* stored = moment.checkpointValue(ref);
        if (stored != nullptr)
            showValue(*stored, row);
        row.details << (stored != nullptr ? RowList::tr("in the checkpoint, not restored yet")
                                          : RowList::tr("no value yet"));
        return row;
    }
    row.origins = {{variable->writtenAt, noId}};
    row.isLit = variable->writtenAt == moment.state().step;
    showValue(variable->value, row);
    if (!variable->value.shape.empty())
        return row;
    row.history = variable->history;
    if (!variable->previous.hasValue())
        row.details << RowList::tr("set at step %1").arg(variable->writtenAt);
    else
        row.details << RowList::tr("was %1 until step %2")
                           .arg(qt(briefText(variable->previous)),
                                QString::number(variable->writtenAt));
    return row;
}

bool isUpToDate(const Row& row, const Workspace& workspace, bool hasGoneBack) {
    const Moment& moment = workspace.moment();
    // What was written before this step, and held at a later one, holds here too.
    if (hasGoneBack && !row.origins.empty() && row.origins[0].first < moment.state().step)
        return true;
    const VariableState* variable = moment.variable(workspace.session(), row.target.node.node);
    if (variable == nullptr)
        return row.origins.empty() &&
               row.value.isEmpty() == (moment.checkpointValue(row.target.node) == nullptr);
    return !row.origins.empty() && row.origins[0].first == variable->writtenAt && !row.isLit &&
           variable->writtenAt < moment.state().step;
}

} // namespace

void showValue(const ValueSummary& value, Row& row) {
    row.glance = ValueGlance({value}, 6);
    if (value.shape.empty()) {
        row.value = row.glance.text();
        return;
    }
    row.value = value.shape.rank() > 1 ? sizesText(value.shape)
                                       : RowList::tr("length %1").arg(value.shape[0]);
    row.showsGlance = value.hasNonFinite || (!isListed(value) && value.statistics != nullptr);
    if (!row.showsGlance)
        row.details << qt(valueText(value, isListed(value) ? 8 : 6, 3));
}

std::vector<Row> variableRows(const Workspace& workspace) {
    const Moment& moment = workspace.moment();
    std::vector<Row> rows;
    for (const auto& [since, variable] : moment.soFar(moment.graph(workspace.graph()).variables))
        rows.push_back(variableRow(workspace, variable.ref));
    return rows;
}

void VariableRowUpdater::operator()(const Workspace& workspace, Changes changes,
                                    std::vector<Row>& rows) {
    const std::tuple shown{workspace.graph(), workspace.session(),
                           workspace.moment().changedAt(workspace.graph())};
    const StepNumber step = workspace.moment().state().step;
    const bool hasGoneBack = step < std::exchange(m_step, step);
    if (std::exchange(m_shown, shown) != shown ||
        changes.testAnyFlags(Changes(Change::Run) | Change::Theme))
        rows = variableRows(workspace);
    else
        for (Row& row : rows)
            if (!isUpToDate(row, workspace, hasGoneBack))
                row = variableRow(workspace, row.target.node);
}

} // namespace flowstep
