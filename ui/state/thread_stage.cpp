#include "ui/state/thread_stage.h"

#include "ui/state/row_list.h"

#include <QBoxLayout>

namespace flowstep {

ThreadStage::ThreadStage(Workspace& workspace, QWidget& graph) {
    auto* content = new QWidget;
    auto* row = new QHBoxLayout(content);
    row->addStretch(1);
    row->addWidget(
        new RowList(workspace, tr("The program has no graph. These are its threads."), threadRows),
        8);
    row->addStretch(1);
    content->setBackgroundRole(QPalette::Base);
    setWidget(content);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    hide();
    workspace.onFlush(this, Change::Content, [this, &graph](const Workspace& workspace) {
        const State& state = workspace.moment().state();
        const bool standsIn = (state.threads.size() > 1 || !state.coordinators.empty()) &&
                              std::ranges::all_of(state.graphs, [](const auto& built) {
                                  return built.nodeCount == 0;
                              });
        graph.setVisible(!standsIn);
        setVisible(standsIn);
    });
}

} // namespace flowstep
