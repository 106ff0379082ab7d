#include "ui/graph/graph_pane.h"

#include "ui/graph/graph_view.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QPainter>
#include <QToolButton>

namespace flowstep {
namespace {

class Legend final : public QWidget {
public:
    explicit Legend(const Workspace& workspace) : m_workspace(workspace) {}

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Theme& theme = m_workspace.theme();
        const QFont font = theme.font(0.9);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        double x = theme.em(0.7);
        for (const auto& [kind, name] : {std::pair(LinkKind::Data, GraphPane::tr("data")),
                                         {LinkKind::Control, GraphPane::tr("control")},
                                         {LinkKind::Write, GraphPane::tr("writes")},
                                         {LinkKind::Item, GraphPane::tr("queue items")}}) {
            if (x + theme.em(2.8) + textWidth(name, font) > width())
                return;
            QPainterPath path({x, height() / 2.0});
            path.lineTo(x + theme.em(2.4), height() / 2.0);
            paintLink(painter, path, kind, Flow::Idle, theme);
            x += theme.em(2.8);
            x += theme.em(1) + paintText(painter, {x, 0, width() - x, 1.0 * height()}, name, font,
                                         theme.color(Tone::Muted));
        }
    }

private:
    const Workspace& m_workspace;
};

} // namespace

GraphPane::GraphPane(Workspace& workspace) : m_workspace(workspace), m_choices(new QComboBox) {
    auto* view = new GraphView(workspace);
    auto* footer = new QHBoxLayout;
    footer->addWidget(new Legend(workspace), 1);
    footer->addWidget(m_choices);
    const auto addButton = [&](const QString& icon, const QString& text, const QKeySequence& key,
                               const auto& act) {
        QAction* action = addAction(text, key, view, act);
        action->setToolTip(text + " (" + key.toString(QKeySequence::NativeText) + ")");
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::NoFocus);
        footer->addWidget(button);
        connect(&workspace, &Workspace::themeChanged, button, [=, this] {
            action->setIcon(m_workspace.theme().icon(icon, Tone::Muted));
            button->setIconSize(QSize(1, 1) * m_workspace.theme().em(1.25));
        });
    };
    addButton("zoom_out", tr("Zoom out"), Qt::Key_Minus, [view] { view->zoomBy(0.8); });
    addButton("zoom_in", tr("Zoom in"), Qt::Key_Plus, [view] { view->zoomBy(1.25); });
    addButton("fit", tr("Show the whole graph"), Qt::Key_0, [view] { view->fitAll(); });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(view, 1);
    column->addLayout(footer);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);

    m_choices->setAccessibleName(tr("Graph and session"));
    m_choices->setFocusPolicy(Qt::NoFocus);
    m_choices->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_choices->hide();
    connect(m_choices, &QComboBox::activated, this, [this](int index) {
        m_workspace.switchTo(m_listed[index].first, m_listed[index].second);
    });
    connect(&workspace, &Workspace::changed, this, &GraphPane::refreshChoices);
}

void GraphPane::refreshChoices() {
    const State& state = m_workspace.moment().state();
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
    const std::pair shown(m_workspace.graph(), m_workspace.session());
    m_choices->setCurrentIndex(
        static_cast<int>(std::find(choices.begin(), choices.end(), shown) - choices.begin()));
}

} // namespace flowstep
