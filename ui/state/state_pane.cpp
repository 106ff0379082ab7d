#include "ui/state/state_pane.h"

#include "ui/state/row_list.h"

#include <QBoxLayout>
#include <QLabel>

namespace flowstep {

StatePane::StatePane(Workspace& workspace) {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    // Variables change their height least, so with them on top little jumps.
    auto* variables = new RowList(workspace, tr("Variables"), VariableRowUpdater());
    auto* queues = new RowList(workspace, tr("Queues"), queueRows);
    auto* threads = new RowList(workspace, tr("Threads"), threadRows);
    auto* hint = new QLabel(tr("Variables, queues and threads appear here."));
    hint->setObjectName("hint");
    hint->setWordWrap(true);
    for (QWidget* part : std::initializer_list<QWidget*>{variables, queues, threads, hint})
        column->addWidget(part);
    column->addStretch();
    content->setBackgroundRole(QPalette::Base);
    setWidget(content);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    workspace.onFlush(this, Change::Content, [=](const Workspace& workspace) {
        constexpr std::size_t fewVariables = 2;
        // An audience sees these in the graph.
        for (RowList* list : {variables, queues})
            list->setVisible(!workspace.theme().isPresenting);
        hint->setVisible(variables->rows().empty() && queues->rows().empty() &&
                         threads->rows().empty());
        // A model's many variables would push its queues out of sight.
        const int place = variables->rows().size() > fewVariables &&
                                  (!queues->rows().empty() || workspace.moment().state().diagnosis)
                              ? 2
                              : 0;
        if (column->indexOf(variables) != place)
            column->insertItem(place, column->takeAt(column->indexOf(variables)));
    });
    workspace.onFlush(this, Change::Selection, [=, this](const Workspace& workspace) {
        const std::vector<Row>& rows = variables->rows();
        const auto selected = std::ranges::find(rows, workspace.selection(), &Row::target);
        if (selected == rows.end() || underMouse())
            return;
        const QRect area = variables->areaOf(selected - rows.begin()).translated(variables->pos());
        ensureVisible(0, area.center().y(), 0, area.height() / 2 + 2);
    });
}

} // namespace flowstep
