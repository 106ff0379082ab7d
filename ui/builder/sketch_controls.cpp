#include "ui/builder/sketch_controls.h"

#include "engine/graph/graph.h"
#include "ui/builder/builder_pane.h"
#include "ui/documents/sketch_document.h"

#include <QMenu>
#include <QStackedWidget>
#include <QToolBar>

namespace flowstep {

SketchControls::SketchControls(Workspace& workspace, DocumentManager& documents,
                               QStackedWidget& pages, QMenu& editMenu, QToolBar& controls)
    : QObject(&documents), m_workspace(workspace), m_documents(documents), m_pages(pages),
      m_menu(new QMenu(tr("&Build"), pages.window())), m_build(new QAction(tr("&Build"), this)),
      m_step(new QAction(tr("Run and Step"), this)), m_runThis(new QAction(tr("Run This"), this)) {
    m_build->setShortcut(Qt::Key_F4);
    m_build->setToolTip(tr("Back to the canvas (F4)"));
    m_build->setVisible(false);
    controls.insertAction(controls.actions().first(), m_build);
    editMenu.addAction(m_build);
    m_step->setShortcuts({Qt::Key_F4, Qt::Key_F5, Qt::Key_F11});
    m_step->setToolTip(tr("Go to the controls that run the graph and step it (F4)"));
    m_runThis->setShortcut(Qt::CTRL | Qt::Key_Return);
    m_runThis->setToolTip(
        tr("Start afresh, initialize the variables, and run what is selected (Ctrl+Enter)"));
    m_menu->addActions({m_step, m_runThis});
    connect(m_build, &QAction::triggered, this, [this] { m_workspace.setMode(Mode::Building); });
    connect(m_step, &QAction::triggered, this, [this] { run(false); });
    connect(m_runThis, &QAction::triggered, this, [this] { run(true); });
    connect(&documents, &DocumentManager::closing, this, [this] { delete m_pane; });
    connect(&documents, &DocumentManager::opened, this, &SketchControls::takeUpDocument);
    connect(&workspace, &Workspace::loaded, this, [this] { m_orders.clear(); });
    workspace.afterFlush(this, Change::Cursor, [this](Changes) { giveNextOrder(); });
    workspace.onFlush(this, Change::Theme, [this] {
        const Theme& theme = m_workspace.theme();
        m_build->setIcon(theme.icon("build", Tone::Accent));
        m_step->setIcon(theme.icon("step", Tone::Accent));
        m_runThis->setIcon(theme.icon("continue"));
    });
}

QWidget* SketchControls::page() const {
    return m_pane;
}

void SketchControls::takeUpDocument() {
    SketchDocument* document = m_documents.sketch();
    m_build->setVisible(document != nullptr);
    if (document != nullptr)
        m_pages.addWidget(
            m_pane = new BuilderPane(m_workspace, *document, *m_menu, {m_step, m_runThis}));
}

void SketchControls::run(bool runsSelection) {
    emit m_documents.sketch()->typingMustEnd();
    if (runsSelection || m_documents.isOutdated() || !m_workspace.source().isAlive())
        m_workspace.restart();
    chooseFetches(runsSelection);
    m_workspace.setMode(Mode::Debugging);
    if (runsSelection)
        m_orders = {OrderKind::Initialize, OrderKind::Run};
}

/// With nothing to go by, it is the last block that was built.
void SketchControls::chooseFetches(bool replaces) {
    const SketchDocument& document = *m_documents.sketch();
    const sketch::Assembly& assembly = document.assembly();
    RunSetup setup = m_workspace.runSetup();
    std::erase_if(setup.fetches, [&](const std::string& name) {
        return assembly.graph().findNode(name) == nullptr;
    });
    Strings selected;
    for (const sketch::BlockId id : document.selection())
        if (const Node* node = assembly.part(id).node)
            selected.push_back(node->name);
    if (!selected.empty() && (replaces || setup.fetches.empty()))
        setup.fetches = selected;
    for (auto id = assembly.order().rbegin();
         id != assembly.order().rend() && setup.fetches.empty(); ++id)
        if (const Node* node = assembly.part(*id).node)
            setup.fetches = {node->name};
    std::map<RunSetup::TensorName, QString> lastFed;
    for (const sketch::HandRun& run : document.runs.runs)
        for (std::size_t index = 0; index < run.fed.size(); ++index) {
            const QStringList name = qt(run.fed[index]).split(':');
            lastFed[{name[0].toStdString(), name.value(1).toInt()}] = qt(run.values[index]);
        }
    setup.values.merge(lastFed);
    m_workspace.setRunSetup(setup);
}

void SketchControls::giveNextOrder() {
    const Moment& moment = m_workspace.moment();
    if (m_orders.empty() || !m_workspace.cursor().canOrder())
        return;
    if (m_orders.front() == OrderKind::Initialize && moment.graph(0).variables.empty())
        m_orders.pop_front();
    const Order order = m_orders.front() == OrderKind::Run
                            ? m_workspace.runSetup().runOrder(moment, m_workspace.index())
                            : Order{OrderKind::Initialize};
    m_orders.pop_front();
    if (order.kind != OrderKind::Run || !order.fetches.empty() || !order.targets.empty())
        m_workspace.give(order);
}

} // namespace flowstep
