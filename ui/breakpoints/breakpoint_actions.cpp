#include "ui/breakpoints/breakpoint_actions.h"

#include "ui/breakpoints/breakpoint_memory.h"
#include "ui/workspace/breakpoints.h"

#include <QMenu>
#include <QSettings>

#include <algorithm>

namespace flowstep {

BreakpointActions::BreakpointActions(Workspace& workspace, QSettings& settings, QMenu& menu,
                                     SelectionMenu& selectionMenu)
    : QObject(&menu), m_workspace(workspace) {
    selectionMenu.add(
        menu, tr("Toggle &Breakpoint"), Qt::Key_F9, [this] { toggle(*ofSelection()); },
        [this] { return ofSelection().has_value(); });
    selectionMenu.add(
        menu, tr("&Run to Here"), Qt::CTRL | Qt::Key_F10,
        [this] { m_workspace.go({.stride = Stride::Continue, .breakpoints = {*ofSelection()}}); },
        [this] { return m_workspace.cursor().canGoOn() && ofSelection(); });
    const auto selectedQueue = [this]() -> const event::NodeAdded& {
        return m_workspace.moment().node(m_workspace.selection().node);
    };
    for (const auto& entry :
         {std::pair(BreakKind::QueueFull, tr("Break When This Queue Turns &Full")),
          {BreakKind::QueueEmpty, tr("Break When This Queue Turns &Empty")},
          {BreakKind::QueueClosed, tr("Break When This Queue Is &Closed")}})
        selectionMenu.add(
            menu, entry.second, {},
            [=, this] {
                toggle({entry.first, selectedQueue().name});
            },
            [=] {
                const auto& queue = selectedQueue().queue;
                return queue && (!queue->isStage() || entry.first != BreakKind::QueueClosed);
            });
    menu.addSeparator();
    for (const auto& entry : {std::pair(BreakKind::Block, tr("Break When &Any Op Blocks")),
                              {BreakKind::NonFinite, tr("Break at a &NaN or Infinity")}}) {
        const BreakKind kind = entry.first;
        QAction* action = menu.addAction(entry.second, this, [=, this] { toggle({kind}); });
        action->setCheckable(true);
        workspace.onFlush(action, Change::View, [=](const Workspace& workspace) {
            action->setChecked(
                std::ranges::count(workspace.breakpoints(), kind, &Breakpoint::kind) > 0);
        });
    }
    QAction* atErrors = menu.addAction(tr("Break at an &Uncaught Exception"));
    atErrors->setObjectName("stopsAtErrors");
    atErrors->setCheckable(true);
    connect(atErrors, &QAction::toggled, this, [&workspace, &settings](bool isOn) {
        workspace.setDebugOption(&DebugOptions::stopsAtErrors, isOn);
        settings.setValue("stopsAtErrors", isOn);
    });
    atErrors->setChecked(settings.value("stopsAtErrors", true).toBool());
    menu.addAction(tr("Remove A&ll"), this, [&workspace] { workspace.setBreakpoints({}); });
    new BreakpointMemory(workspace, settings, this);
}

std::optional<Breakpoint> BreakpointActions::ofSelection() const {
    const Selection& selection = m_workspace.selection();
    const Moment& moment = m_workspace.moment();
    if (selection.kind == Selection::Kind::Line)
        return Breakpoint{BreakKind::Line, moment.structure().files.at(selection.line.file).path,
                          selection.line.line};
    if (selection.kind == Selection::Kind::Scope && selection.members.empty())
        return Breakpoint{BreakKind::Scope, selection.scope};
    if (!moment.has(selection.node))
        return std::nullopt;
    const event::NodeAdded& node = moment.node(selection.node);
    return Breakpoint{node.role == OpRole::Variable ? BreakKind::Write
                      : node.queue                  ? BreakKind::QueueEmpty
                                                    : BreakKind::Op,
                      node.name};
}

void BreakpointActions::toggle(const Breakpoint& breakpoint) {
    m_workspace.setBreakpoints(toggled(m_workspace.breakpoints(), breakpoint));
}

} // namespace flowstep
