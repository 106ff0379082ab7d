#include "ui/explore/graph_actions.h"

#include "ui/explore/graph_questions.h"
#include "ui/graph/graph_view.h"
#include "ui/workspace/layer_words.h"

#include <QActionGroup>
#include <QMenu>

namespace flowstep {

GraphActions::GraphActions(Workspace& workspace, GraphView& view, QMenu& menu,
                           SelectionMenu& selectionMenu)
    : QObject(&view), m_workspace(workspace), m_view(view), m_menu(menu),
      m_selectionMenu(selectionMenu) {
    for (const auto addGroup : {&GraphActions::addRunChoices, &GraphActions::addQuestions,
                                &GraphActions::addViewChoices, &GraphActions::addCamera}) {
        menu.addSeparator();
        (this->*addGroup)();
    }
}

const event::NodeAdded& GraphActions::chosenNode() const {
    const Selection& selection = m_workspace.selection();
    const Moment& moment = m_workspace.moment();
    if (selection.kind != Selection::Kind::Scope)
        return moment.node(selection.node);
    return moment.node({m_workspace.graph(), resultOfSelectedScope(m_workspace).node});
}

void GraphActions::addRunChoices() {
    const auto mayRun = [this] {
        return m_workspace.source().status() != RunSource::Status::Recorded;
    };
    m_selectionMenu.add(
        m_menu, tr("Fe&tch This"), Qt::Key_F,
        [this] {
            RunSetup setup = m_workspace.runSetup();
            if (std::erase(setup.fetches, chosenNode().name) == 0)
                setup.fetches.push_back(chosenNode().name);
            m_workspace.setRunSetup(setup);
        },
        [=, this] { return mayRun() && !chosenNode().name.empty(); });
    m_selectionMenu.add(
        m_menu, tr("F&eed This"), Qt::Key_E,
        [this] {
            RunSetup setup = m_workspace.runSetup();
            const event::NodeAdded& node = chosenNode();
            if (std::erase_if(setup.fed,
                              [&](const auto& tensor) { return tensor.first == node.name; }) == 0)
                for (int output = 0; output < node.outputs.size(); ++output)
                    setup.fed.emplace(node.name, output);
            m_workspace.setRunSetup(setup);
        },
        [=, this] { return mayRun() && !chosenNode().outputs.empty(); });
}

void GraphActions::addQuestions() {
    const auto ask = [this](Highlight (*question)(const Workspace&)) {
        return [=, this] {
            m_workspace.setViewOption(&ViewOptions::highlight,
                                      std::make_shared<Highlight>(question(m_workspace)));
        };
    };
    const auto hasNodes = [this] {
        return m_workspace.selection().kind != Selection::Kind::None &&
               !m_workspace.selectedNodes().empty();
    };
    m_selectionMenu.add(m_menu, tr("Trace &Upstream"), Qt::Key_U, ask(traceUpstream), hasNodes);
    m_selectionMenu.add(m_menu, tr("Trace &Downstream"), Qt::Key_D, ask(traceDownstream), hasNodes);
    m_selectionMenu.add(
        m_menu, tr("Show &Only What a Fetch Would Run"), Qt::Key_O, ask(whatWouldRun),
        [=, this] { return hasNodes() || !m_workspace.runSetup().fetches.empty(); });
    m_selectionMenu.add(m_menu, tr("&Why Does This Run?"), Qt::Key_W, ask(whyItRuns), hasNodes);
    m_selectionMenu.add(
        m_menu, tr("Show &All"), Qt::Key_A,
        [this] {
            m_workspace.setViewOption(&ViewOptions::highlight, nullptr);
            m_workspace.setViewOption(&ViewOptions::showsControlOnly, false);
        },
        [this] { return m_workspace.highlight() || m_workspace.viewOptions().showsControlOnly; });
    m_selectionMenu.add(
        m_menu, tr("Fold or U&nfold"), Qt::Key_Space,
        [this] {
            const GraphScene& scene = m_view.graphScene();
            const BoxItem* item = scene.boxNamed(m_workspace.selection().scope);
            if (!item)
                item = scene.boxOf(m_workspace.firstSelectedNode());
            if (!item)
                return;
            const Box& box =
                item->box().isFoldable ? item->box() : scene.outline().boxes[item->box().parent];
            if (box.isFoldable)
                m_view.toggle(box);
        },
        hasNodes);
}

QAction* GraphActions::addSwitch(const QString& text, const QKeySequence& key,
                                 bool ViewOptions::*part) {
    QAction* action = m_menu.addAction(
        text, key, this, [=, this](bool isOn) { m_workspace.setViewOption(part, isOn); });
    action->setCheckable(true);
    m_workspace.onFlush(action, Change::Content,
                        [=, this] { action->setChecked(m_workspace.viewOptions().*part); });
    return action;
}

void GraphActions::addViewChoices() {
    m_buttons.emplace_back(
        addSwitch(tr("Only &Control Edges"), Qt::Key_C, &ViewOptions::showsControlOnly), "control");
    m_buttons.emplace_back(addSwitch(tr("&Left to Right"), Qt::Key_L, &ViewOptions::isAcross),
                           "across");
    QMenu* colours = m_menu.addMenu(tr("Colour &By"));
    m_buttons.emplace_back(colours->menuAction(), "colours");
    auto* group = new QActionGroup(this);
    for (const auto& choice : {std::pair(Colouring::None, tr("&Kind of Layer")),
                               {Colouring::Scope, tr("&Scope")},
                               {Colouring::Family, tr("Op &Family")},
                               {Colouring::Device, tr("&Device")},
                               {Colouring::WeightNorm, tr("Norm of the &Weights")},
                               {Colouring::GradientNorm, tr("Norm of the &Gradient")},
                               {Colouring::UpdateRatio, tr("Size of the &Update")},
                               {Colouring::IdleShare, tr("Dead &or Saturated Units")},
                               {Colouring::Time, tr("&Time")},
                               {Colouring::Memory, tr("&Memory")}}) {
        const Colouring colouring = choice.first;
        QAction* action = group->addAction(colours->addAction(choice.second, this, [=, this] {
            m_workspace.setViewOption(&ViewOptions::colouring, colouring);
        }));
        action->setCheckable(true);
        m_workspace.onFlush(action, Change::Content, [=, this] {
            action->setChecked(m_workspace.viewOptions().colouring == colouring);
        });
    }
}

void GraphActions::addCamera() {
    m_buttons.emplace_back(
        m_menu.addAction(tr("Zoom Out"), Qt::Key_Minus, this, [this] { m_view.zoomBy(0.8); }),
        "zoom_out");
    m_buttons.emplace_back(
        m_menu.addAction(tr("Zoom In"), Qt::Key_Plus, this, [this] { m_view.zoomBy(1.25); }),
        "zoom_in");
    m_buttons.emplace_back(
        m_menu.addAction(tr("Show the Whole &Graph"), Qt::Key_0, this, [this] { m_view.fitAll(); }),
        "fit");
    m_menu.addAction(tr("&Reset Folds and Dragged Boxes"), this, [this] {
        m_view.arrange({});
        emit m_view.rearranged();
    });
}

} // namespace flowstep
