#include "ui/explore/graph_pane.h"

#include "ui/explore/banner.h"
#include "ui/explore/breadcrumbs.h"
#include "ui/explore/graph_actions.h"
#include "ui/explore/search_box.h"
#include "ui/graph/graph_view.h"
#include "ui/graph/legend.h"
#include "ui/graph/minimap.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QToolButton>

namespace flowstep {

GraphPane::GraphPane(Workspace& workspace, QMenu& menu, SelectionMenu& selectionMenu)
    : m_workspace(workspace), m_view(new GraphView(workspace)), m_choices(new QComboBox) {
    new Minimap(*m_view);
    auto* search = new SearchBox(workspace, *m_view);
    auto* top = new QWidget;
    auto* header = new QHBoxLayout(top);
    header->setContentsMargins(4, 3, 6, 3);
    header->addWidget(new Breadcrumbs(workspace, *m_view), 1);
    header->addWidget(search);
    menu.addAction(tr("&Find…"), QKeySequence::Find, search, &SearchBox::begin);

    const auto* actions = new GraphActions(workspace, *m_view, menu, selectionMenu);
    auto* bottom = new QWidget;
    auto* footer = new QHBoxLayout(bottom);
    footer->setContentsMargins({});
    footer->setSpacing(0);
    footer->addWidget(new LinkLegend(workspace), 1);
    footer->addWidget(m_choices);
    for (const auto& [action, icon] : actions->buttons())
        addButton(*footer, action, icon);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(top);
    column->addWidget(new Banner(workspace, *m_view));
    column->addWidget(m_view, 1);
    column->addWidget(new ColourLegend(workspace, *m_view));
    column->addWidget(bottom);
    workspace.onFlush(this, Change::Mode, [top, bottom](const Workspace& workspace) {
        for (QWidget* strip : {top, bottom})
            strip->setVisible(workspace.mode() != Mode::Presenting);
    });
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);

    m_choices->setAccessibleName(tr("Graph and session"));
    m_choices->setFocusPolicy(Qt::NoFocus);
    m_choices->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_choices->hide();
    connect(m_choices, &QComboBox::activated, this, [this](int index) {
        m_workspace.switchTo(m_listed[index].first, m_listed[index].second);
    });
    workspace.onFlush(this, Change::Content, &GraphPane::refreshChoices);
}

void GraphPane::addButton(QBoxLayout& row, QAction* action, const QString& icon) {
    const QString key = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(action->text().remove('&') + (key.isEmpty() ? "" : " (" + key + ")"));
    action->setIconVisibleInMenu(false);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::NoFocus);
    row.addWidget(button);
    m_workspace.onFlush(button, Change::Theme, [=, this] {
        action->setIcon(m_workspace.theme().icon(icon, Tone::Muted));
        button->setIconSize(QSize(1, 1) * m_workspace.theme().em(1.25));
    });
}

void GraphPane::refreshChoices(const Workspace& workspace) {
    const State& state = workspace.moment().state();
    std::vector<std::pair<GraphId, SessionId>> choices;
    std::vector<bool> hasSession(state.graphs.size());
    for (SessionId session = 0; session < state.sessions.size(); ++session) {
        choices.emplace_back(state.sessions[session].graph, session);
        hasSession[state.sessions[session].graph] = true;
    }
    for (GraphId graph = 0; graph < state.graphs.size(); ++graph)
        if (!hasSession[graph] && state.graphs[graph].nodeCount > 0)
            choices.emplace_back(graph, noId);
    if (choices != m_listed) {
        m_listed = choices;
        m_choices->clear();
        for (const auto& [graph, session] : choices)
            m_choices->addItem(session == noId
                                   ? tr("Graph %1").arg(graph + 1)
                                   : tr("Graph %1, session %2").arg(graph + 1).arg(session + 1));
        m_choices->setVisible(choices.size() > 1);
    }
    const std::pair shown(workspace.graph(), workspace.session());
    m_choices->setCurrentIndex(
        static_cast<int>(std::find(choices.begin(), choices.end(), shown) - choices.begin()));
}

} // namespace flowstep
