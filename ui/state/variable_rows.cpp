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
        row.details << RowList::tr("no value yet");
        return row;
    }
    row.origins = {{variable->writtenAt, noId}};
    row.isLit = variable->writtenAt == moment.state().step;
    if (!variable->value.shape.empty()) {
        QStringList sizes;
        for (const std::int64_t size : variable->value.shape)
            sizes << QString::number(size);
        row.value = sizes.size() > 1 ? sizes.join("×") : RowList::tr("length %1").arg(sizes[0]);
        row.details << qt(valueText(variable->value, 6, 3));
        return row;
    }
    row.value = qt(briefText(variable->value));
    row.history = variable->history;
    if (!variable->previous.hasValue())
        row.details << RowList::tr("set at step %1").arg(variable->writtenAt);
    else
        row.details << RowList::tr("was %1 until step %2")
                           .arg(qt(briefText(variable->previous)),
                                QString::number(variable->writtenAt));
    return row;
}

} // namespace

std::vector<Row> variableRows(const Workspace& workspace) {
    const Moment& moment = workspace.moment();
    std::vector<Row> rows;
    for (const auto& [since, variable] : moment.soFar(moment.graph(workspace.graph()).variables))
        rows.push_back(variableRow(workspace, variable.ref));
    return rows;
}

} // namespace flowstep
