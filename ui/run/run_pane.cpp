#include "ui/run/run_pane.h"

#include "engine/recording/narrator.h"
#include "ui/run/setup_form.h"
#include "ui/state/row_list.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QFileDialog>
#include <QPushButton>
#include <QScrollBar>

#include <QShortcut>
#include <algorithm>

namespace flowstep {
namespace {

/// What the latest run that the user began has given, once it is over.
std::vector<Row> resultRows(const Workspace& workspace) {
    const Moment& moment = workspace.moment();
    const RunState* latest = nullptr;
    for (const ThreadState& thread : moment.state().threads) {
        if (moment.isHand(thread.now.thread) && thread.run.end &&
            (!latest || thread.run.id > latest->id))
            latest = &thread.run;
    }
    std::vector<Row> rows;
    if (!latest)
        return rows;
    const event::PlanMade& plan = moment.structure().plans[latest->plan];
    for (std::size_t index = 0; index < latest->end->fetches.size(); ++index) {
        const ValueSummary& value = latest->end->fetches[index];
        Row& row = rows.emplace_back(
            Row{.target = Selection::ofNode({plan.graph, plan.fetches[index].node}),
                .title = qt(moment.nameOf(plan.graph, plan.fetches[index]))});
        showValue(value, row);
        if (!value.shape.empty())
            row.value = qt(toString(value.shape));
    }
    return rows;
}

bool canRun(const Workspace& workspace) {
    return workspace.cursor().canOrder() &&
           !workspace.runSetup().fetchedNodes(workspace.moment(), workspace.index()).empty();
}

} // namespace

RunPane::RunPane(Workspace& workspace)
    : m_workspace(workspace), m_standIns(new QCheckBox(tr("Zeros for unknown ops"))),
      m_results(new RowList(workspace, tr("Results"), resultRows)) {
    auto* controls = new QVBoxLayout;
    controls->setContentsMargins(9, 6, 9, 4);
    controls->setSpacing(5);
    addSessionButtons(*controls);
    controls->addWidget(new SetupForm(workspace));
    controls->addWidget(m_standIns);
    addRunButtons(*controls);

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addLayout(controls);
    column->addWidget(m_results);
    column->addStretch();
    content->setBackgroundRole(QPalette::Base);
    setWidget(content);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);

    m_standIns->setFocusPolicy(Qt::NoFocus);
    m_standIns->setToolTip(
        tr("Ops that Flowstep cannot run give zeros, so that the rest can be stepped. "
           "What follows from them is not what TensorFlow would give."));
    connect(m_standIns, &QCheckBox::clicked, this, [this](bool isOn) {
        RunSetup setup = m_workspace.runSetup();
        setup.allowsStandIns = isOn;
        m_workspace.setRunSetup(setup);
    });
    workspace.onFlush(this, Change::Content, &RunPane::refresh);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, &RunPane::showResults);
}

/// They come last, where many feeds or a low pane would hide them.
void RunPane::showResults() {
    if (!m_results->rows().empty() && !isAncestorOf(QApplication::focusWidget()))
        ensureVisible(0, m_results->y() + m_results->areaOf(0).bottom(), 0, 4);
}

QPushButton* RunPane::addButton(QBoxLayout& row, const QString& text, const QString& tip,
                                const std::function<void()>& act) {
    auto* button = new QPushButton(text);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    button->setStyleSheet("padding: 4px 7px;");
    connect(button, &QPushButton::clicked, this, act);
    row.addWidget(button);
    return button;
}

void RunPane::addRunButtons(QBoxLayout& column) {
    const auto run = [this](Stride stride) {
        return [=, this] {
            if (QWidget* field = focusWidget()) // Or it would take the keys that step.
                field->clearFocus();
            if (canRun(m_workspace))
                m_workspace.give(
                    m_workspace.runSetup().runOrder(m_workspace.moment(), m_workspace.index()),
                    stride);
        };
    };
    auto* row = new QHBoxLayout;
    column.addLayout(row);
    m_run = addButton(*row, tr("Run"), tr("Runs the fetches to the end (Ctrl+Enter)"),
                      run(Stride::Run));
    m_step =
        addButton(*row, tr("Step In"), tr("Begins the run, for F11 to step it (Ctrl+Shift+Enter)"),
                  run(Stride::Step));
    // The keys work while the pane is behind another tab too, when its buttons are out of date.
    new QShortcut(Qt::CTRL | Qt::Key_Return, this, run(Stride::Run));
    new QShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_Return, this, run(Stride::Step));
}

void RunPane::addSessionButtons(QBoxLayout& column) {
    auto* first = new QHBoxLayout;
    auto* second = new QHBoxLayout;
    column.addLayout(first);
    column.addLayout(second);
    m_initialize =
        addButton(*first, tr("Initialize"), tr("Runs the initializers of all variables and tables"),
                  [this] { m_workspace.give({.kind = OrderKind::Initialize}, Stride::Run); });
    m_runners = addButton(
        *first, tr("Start Runners"), tr("Starts the queue runners that the graph records"), [this] {
            const bool isBlocked = m_workspace.moment().state().diagnosis.has_value();
            m_workspace.give({.kind = OrderKind::StartRunners},
                             isBlocked ? Stride::Continue : Stride::Run);
        });
    m_restore = addButton(*second, tr("Restore"),
                          tr("Sets the variables from the checkpoint that lies with the file"),
                          [this] { restore(false); });
    m_restoreOther = addButton(*second, tr("Restore From…"),
                               tr("Sets the variables from a checkpoint of your choice"),
                               [this] { restore(true); });
}

void RunPane::restore(bool asks) {
    const QString path =
        asks ? QFileDialog::getOpenFileName(
                   this, tr("Restore From"), QFileInfo(m_workspace.launch().program).path(),
                   tr("Checkpoints (*.index *.ckpt checkpoint);;All files (*)"))
             : qt(m_workspace.moment().structure().graphFile->checkpoint);
    if (!path.isEmpty())
        m_workspace.give({.kind = OrderKind::Restore, .path = path.toStdString()}, Stride::Run);
}

void RunPane::refresh(const Workspace& workspace) {
    const Moment& moment = workspace.moment();
    const GraphStructure& graph = moment.graph(workspace.graph());
    const auto& file = moment.structure().graphFile;
    const bool canOrder = workspace.cursor().canOrder();
    m_run->setEnabled(canRun(workspace));
    m_step->setEnabled(m_run->isEnabled());
    m_initialize->setEnabled(canOrder && !graph.variables.empty());
    m_restore->setEnabled(m_initialize->isEnabled() && file && !file->checkpoint.empty());
    m_restoreOther->setEnabled(m_initialize->isEnabled());
    m_runners->setEnabled(canOrder && !graph.runners.empty());
    m_standIns->setVisible(!graph.obstacles.empty());
    m_standIns->setChecked(workspace.runSetup().allowsStandIns);
}

} // namespace flowstep
