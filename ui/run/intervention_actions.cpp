#include "ui/run/intervention_actions.h"

#include "engine/recording/op_kinds.h"
#include "ui/workspace/wording.h"

#include <QActionGroup>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

#include <algorithm>

namespace flowstep {
namespace {

using event::OpState;

bool canMove(const ThreadState& thread) {
    const auto isReady = [](const OpStatus& op) {
        return op.state == OpState::Ready || op.state == OpState::Woken;
    };
    return thread.now.activity == event::Activity::Ready ||
           (thread.run.isActive() && std::ranges::any_of(thread.run.ops, isReady));
}

} // namespace

InterventionActions::InterventionActions(Workspace& workspace, QMenu& menu,
                                         SelectionMenu& selectionMenu)
    : QObject(&menu), m_workspace(workspace), m_menu(menu), m_selectionMenu(selectionMenu) {
    addThreadActions();
    addPresets();
    menu.addSeparator();
    addValueActions();
    connect(&workspace, &Workspace::itemWanted, this, [this](NodeRef queue) {
        askForItem(m_workspace.moment().node(queue), Stride::Continue);
    });
}

void InterventionActions::add(const QString& text, const QKeySequence& key,
                              const std::function<void()>& act,
                              const std::function<bool()>& applies) {
    m_selectionMenu.add(m_menu, text, key, act,
                        [=, this] { return m_workspace.cursor().canOrder() && applies(); });
}

void InterventionActions::addThreadActions() {
    const auto chosen = [this]() -> const ThreadState* {
        const State& state = m_workspace.moment().state();
        return chosenThread() == noId || state.end ? nullptr : &state.threads[chosenThread()];
    };
    add(
        tr("Step This &Thread"), Qt::Key_T,
        [this] {
            m_workspace.give({.kind = OrderKind::StepThread, .thread = chosenThread()},
                             Stride::Step);
        },
        [=] { return chosen() && canMove(*chosen()); });
    add(
        tr("Free&ze or Thaw This Thread"), Qt::Key_Z,
        [=, this] {
            m_workspace.give({.kind = chosen()->isFrozen ? OrderKind::Thaw : OrderKind::Freeze,
                              .thread = chosenThread()},
                             std::nullopt);
        },
        [=] { return chosen() && chosen()->now.activity != event::Activity::Ended; });
    const auto fire = [this] {
        if (const ThreadId thread = threadWhere(OpState::Ready); thread != noId)
            m_workspace.give(
                {.kind = OrderKind::FireOp, .node = selectedNode().ref.node, .thread = thread},
                Stride::AnyStep);
    };
    add(tr("&Fire This Op Next"), Qt::Key_X, fire,
        [this] { return threadWhere(OpState::Ready) != noId; });
    connect(&m_workspace, &Workspace::fireWanted, this, fire);
    add(
        tr("C&ancel the Blocked Op"), {},
        [this] { m_workspace.give({.kind = OrderKind::Cancel, .thread = chosenThread()}); },
        [=, this] { return chosen() && !m_workspace.moment().waitsOf(chosenThread()).empty(); });
}

void InterventionActions::addValueActions() {
    const auto hasQueue = [this] { return chosenQueue().role == OpRole::Queue; };
    const auto onQueue = [this](OrderKind kind) {
        return Order{.kind = kind, .node = chosenQueue().ref.node};
    };
    add(
        tr("&Enqueue a Value…"), Qt::Key_Q, [this] { askForItem(chosenQueue(), Stride::Run); },
        hasQueue);
    add(
        tr("&Dequeue an Item"), {}, [=, this] { m_workspace.give(onQueue(OrderKind::Dequeue)); },
        hasQueue);
    add(
        tr("&Close the Queue"), {}, [=, this] { m_workspace.give(onQueue(OrderKind::Close)); },
        hasQueue);
    add(
        tr("&Set the Variable…"), Qt::Key_S,
        [this] {
            const event::NodeAdded& node = selectedNode();
            askForValues(tr("Set %1").arg(qt(node.name)),
                         {qt(attributeOf(node, "dtype")) + " " + qt(attributeOf(node, "shape"))},
                         {.kind = OrderKind::SetVariable, .node = node.ref.node});
        },
        [this] { return selectedNode().role == OpRole::Variable; });
    add(
        tr("E&valuate This"), Qt::Key_V,
        [this] {
            RunSetup setup = m_workspace.runSetup();
            setup.fetches = {selectedNode().name};
            m_workspace.give(setup.runOrder(m_workspace.moment(), m_workspace.index()));
        },
        [this] { return !selectedNode().name.empty() && !selectedNode().queue; });
}

void InterventionActions::addPresets() {
    QMenu* menu = m_menu.addMenu(tr("Sched&uler (Restarts)"));
    auto* group = new QActionGroup(this);
    const QStringList titles{tr("&Fair"), tr("&Even"), tr("&Bursty"), tr("&Producers First"),
                             tr("&Consumer First")};
    for (int index = 0; index < titles.size(); ++index) {
        const auto preset = static_cast<Preset>(index);
        QAction* action = group->addAction(menu->addAction(titles[index], this, [=, this] {
            Launch launch = m_workspace.launch();
            launch.preset = preset;
            launch.schedule.clear();
            m_workspace.load(launch);
        }));
        action->setCheckable(true);
        m_workspace.onFlush(action, Change::Content, [=, this] {
            action->setChecked(m_workspace.moment().structure().start.preset == preset);
        });
    }
}

const event::NodeAdded& InterventionActions::selectedNode() const {
    return m_workspace.moment().node(m_workspace.selection().node);
}

const event::NodeAdded& InterventionActions::chosenQueue() const {
    const Moment& moment = m_workspace.moment();
    const auto& diagnosis = moment.state().diagnosis;
    if (m_workspace.selection().kind == Selection::Kind::None && diagnosis &&
        !diagnosis->rootQueues.empty())
        return moment.node(moment.nodeOf(moment.state().queues.at(diagnosis->rootQueues[0])));
    return selectedNode();
}

ThreadId InterventionActions::threadWhere(OpState state) const {
    const Moment& moment = m_workspace.moment();
    const NodeRef node = m_workspace.selection().node;
    const auto hasIt = [&](ThreadId thread) {
        const RunState& run = moment.runOf(thread);
        const OpStatus* status = run.isActive() && moment.graphOf(run) == node.graph
                                     ? moment.statusIn(run, node.node)
                                     : nullptr;
        return status && status->state == state;
    };
    if (hasIt(m_workspace.thread()))
        return m_workspace.thread();
    for (ThreadId thread = 0; thread < moment.state().threads.size(); ++thread)
        if (hasIt(thread))
            return thread;
    return noId;
}

ThreadId InterventionActions::chosenThread() const {
    const ThreadId selected = m_workspace.selection().thread;
    return selected >= 0 && selected < m_workspace.moment().state().threads.size()
               ? selected
               : threadWhere(OpState::Blocked);
}

void InterventionActions::askForItem(const event::NodeAdded& queue, Stride stride) {
    QStringList types = qt(attributeOf(queue, "component_types"))
                            .remove('[')
                            .remove(']')
                            .split(", ", Qt::SkipEmptyParts);
    if (queue.queue->kind == QueueKind::Priority)
        types.prepend(tr("priority"));
    askForValues(tr("Put an Item Into %1").arg(qt(queue.name)), types,
                 {.kind = OrderKind::Enqueue, .node = queue.ref.node}, stride);
}

void InterventionActions::askForValues(const QString& title, const QStringList& labels,
                                       const Order& order, Stride stride) {
    auto* dialog = new QDialog(m_menu.parentWidget());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* form = new QFormLayout(dialog);
    for (const QString& text : labels) {
        auto* label = new QLabel(text);
        label->setTextFormat(Qt::PlainText);
        auto* field = new QLineEdit;
        field->setPlaceholderText(tr("3, [1, 2], 'tea', zeros, random or a file"));
        field->setMinimumWidth(m_workspace.theme().em(22));
        form->addRow(label, field);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [this, dialog, stride, filled = order]() mutable {
        for (const QLineEdit* field : dialog->findChildren<QLineEdit*>())
            filled.values.push_back(field->text().toStdString());
        m_workspace.give(filled, stride);
    });
    dialog->open();
}

} // namespace flowstep
