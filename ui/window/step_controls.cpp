#include "ui/window/step_controls.h"

#include "ui/source/live_run.h"
#include "ui/window/go_to_dialog.h"
#include "ui/workspace/moves.h"

#include <QMenu>
#include <QSettings>
#include <QSlider>
#include <QToolBar>

#include <cmath>

namespace flowstep {
namespace {

/// To look for a loop that is not there would run the program to its end.
bool mayHaveLoop(const Recording& recording) {
    const auto& types = recording.structure().opTypes;
    return types.contains("NextIteration") || types.contains("RefNextIteration") ||
           (recording.live().mainRunCount == 0 && !recording.live().isByHand);
}

} // namespace

StepControls::StepControls(Workspace& workspace, QSettings& settings, QMenu& menu,
                           QToolBar& toolBar)
    : m_workspace(workspace), m_menu(menu), m_toolBar(toolBar) {
    for (const auto addGroup : {&StepControls::addEndControls, &StepControls::addStepControls,
                                &StepControls::addRunControls}) {
        toolBar.addSeparator();
        (this->*addGroup)();
        menu.addSeparator();
    }
    addSpeed(settings);
    addSwitches(settings);
}

void StepControls::addSwitches(QSettings& settings) {
    m_everyStep = m_menu.addAction(tr("Stop at Constants and &Handles Too"));
    m_everyStep->setCheckable(true);
    QAction* allThreads = m_menu.addAction(tr("Stop at Every Threa&d"), this, [this](bool isOn) {
        m_workspace.setDebugOption(&DebugOptions::stepsAllThreads, isOn);
    });
    allThreads->setCheckable(true);
    m_workspace.onFlush(allThreads, Change::Content,
                        [=, this] { allThreads->setChecked(stepsAllThreads(m_workspace)); });
    QAction* follows = m_menu.addAction(tr("Op&en Scopes to Follow the Step"));
    follows->setObjectName("followsAction");
    follows->setCheckable(true);
    connect(follows, &QAction::toggled, this, [this, &settings](bool isOn) {
        m_workspace.setDebugOption(&DebugOptions::followsAction, isOn);
        settings.setValue("followsAction", isOn);
    });
    follows->setChecked(settings.value("followsAction", true).toBool());
}

Move StepControls::command(Stride stride) const {
    if (stride == Stride::Line)
        return lineMove(m_workspace, Way::Over);
    return moveBy(m_workspace,
                  stride == Stride::Step && m_everyStep->isChecked() ? Stride::AnyStep : stride);
}

void StepControls::addEndControls() {
    add({"restart",
         tr("Restart"),
         tr("&Restart"),
         {Qt::CTRL | Qt::SHIFT | Qt::Key_F5},
         [this] { m_workspace.restart(); },
         [this] { return !m_workspace.launch().program.isEmpty(); }});
    add({"stop",
         tr("Stop"),
         tr("S&top"),
         {Qt::SHIFT | Qt::Key_F5},
         [this] { m_workspace.source().stop(); },
         [this] { return m_workspace.source().isAlive(); }});
}

void StepControls::addStepControls() {
    const auto back = [this](Stride stride) {
        return [=, this] { m_workspace.cursor().goBack(command(stride)); };
    };
    const auto on = [this](Stride stride) {
        return [=, this] { m_workspace.go(command(stride)); };
    };
    const auto canGoBack = [this] { return m_workspace.cursor().canGoBack(); };
    const auto canGoOn = [this] { return m_workspace.cursor().canGoOn(); };
    add({"back", tr("Back"), tr("Step &Back"), {Qt::Key_Left}, back(Stride::Step), canGoBack});
    QAction* step = add({"step",
                         tr("Step"),
                         tr("Next &Step"),
                         {Qt::Key_F11, Qt::Key_Right},
                         on(Stride::Step),
                         canGoOn});
    m_toolBar.widgetForAction(step)->setObjectName("stepButton");
    addLineControls(*m_menu.addMenu(tr("By &Line")));
    addLayerControls(*m_menu.addMenu(tr("By La&yer")));
    add({"run",
         tr("Finish run"),
         tr("&Finish This Run"),
         {Qt::SHIFT | Qt::Key_F11},
         on(Stride::Run),
         canGoOn});
    add({"notable",
         {},
         tr("&Next Write, Queue Change, Block or Print"),
         {Qt::Key_PageDown},
         on(Stride::Notable),
         canGoOn});
    add({"back",
         {},
         tr("Pre&vious Write, Queue Change, Block or Print"),
         {Qt::Key_PageUp},
         back(Stride::Notable),
         canGoBack});
    add({"back", {}, tr("Back a R&un"), {Qt::CTRL | Qt::Key_Left}, back(Stride::Run), canGoBack});
    add({"back",
         {},
         tr("Continue Back&wards"),
         {Qt::CTRL | Qt::Key_F5},
         back(Stride::Continue),
         canGoBack});
    addJumpControls();
}

void StepControls::addLineControls(QMenu& menu) {
    const auto on = [this](Way way) {
        return [=, this] { m_workspace.go(lineMove(m_workspace, way)); };
    };
    const auto canGoOn = [this] { return m_workspace.cursor().canGoOn(); };
    add({"line", tr("Line"), tr("Next &Line, Over Calls"), {Qt::Key_F10}, on(Way::Over), canGoOn},
        &menu);
    add({"line", {}, tr("&Into the Function"), {Qt::CTRL | Qt::Key_F11}, on(Way::Into), canGoOn},
        &menu);
    add({"line",
         {},
         tr("&Out of the Function"),
         {Qt::CTRL | Qt::SHIFT | Qt::Key_F11},
         on(Way::Out),
         [=, this] { return canGoOn() && canStepOutOfCall(m_workspace); }},
        &menu);
    add({"back",
         {},
         tr("&Back a Line"),
         {Qt::SHIFT | Qt::Key_F10},
         [this] { m_workspace.cursor().goBack(command(Stride::Line)); },
         [this] { return m_workspace.cursor().canGoBack(); }},
        &menu);
}

void StepControls::addLayerControls(QMenu& menu) {
    for (const bool goesBack : {false, true}) {
        const auto entry = [&](const QString& button, const QString& text, QKeyCombination key,
                               const std::function<void()>& act, bool needsLoop = false) {
            add({goesBack ? "back" : "layer",
                 button,
                 text,
                 {key},
                 act,
                 [=, this] {
                     return (!needsLoop || mayHaveLoop(m_workspace.recording())) &&
                            (goesBack ? m_workspace.cursor().canGoBack()
                                      : m_workspace.cursor().canGoOn());
                 }},
                &menu);
        };
        const auto byLayer = [=, this](Way way) {
            return [=, this] { stepByLayer(m_workspace, way, goesBack); };
        };
        const auto to = [=, this](Stride stride) {
            return [=, this] {
                goesBack ? m_workspace.cursor().goBack(command(stride))
                         : m_workspace.go(command(stride));
            };
        };
        const Qt::Key arrow = goesBack ? Qt::Key_Up : Qt::Key_Down;
        const Qt::KeyboardModifiers control = goesBack ? Qt::ControlModifier : Qt::NoModifier;
        entry(goesBack ? QString() : tr("Layer"),
              goesBack ? tr("&Back a Layer") : tr("Next &Layer"), arrow, byLayer(Way::Over));
        entry({}, goesBack ? tr("Back Into This Layer") : tr("&Into the Next Layer"),
              Qt::SHIFT | arrow, byLayer(Way::Into));
        entry({}, goesBack ? tr("Back Out of the Scope") : tr("&Out of the Scope"),
              Qt::CTRL | arrow, byLayer(Way::Out));
        entry({},
              goesBack ? tr("Previous Iteration of the Loop") : tr("&Next Iteration of the Loop"),
              goesBack ? Qt::SHIFT | Qt::Key_N : Qt::Key_N, to(Stride::Iteration), true);
        entry({}, goesBack ? tr("Back to the Forward Pass") : tr("To the &Forward Pass"),
              control | Qt::Key_1, to(Stride::ForwardPass));
        entry({}, goesBack ? tr("Back to the Backward Pass") : tr("To the Back&ward Pass"),
              control | Qt::Key_2, to(Stride::BackwardPass));
        entry({}, goesBack ? tr("Back to the Update") : tr("To the &Update"), control | Qt::Key_3,
              to(Stride::Update));
        menu.addSeparator();
    }
}

void StepControls::addJumpControls() {
    m_menu.addSeparator();
    add({"back",
         {},
         tr("Same &Op, Previous Iteration"),
         {Qt::Key_BracketLeft},
         [this] { goToOtherIteration(m_workspace, true); },
         [this] { return m_workspace.cursor().canGoBack(); }});
    add({"step",
         {},
         tr("Same Op, Ne&xt Iteration"),
         {Qt::Key_BracketRight},
         [this] { goToOtherIteration(m_workspace, false); },
         [this] { return m_workspace.cursor().canGoOn(); }});
    add({"run",
         {},
         tr("&Go To…"),
         {Qt::CTRL | Qt::Key_G},
         [this] {
             m_workspace.cursor().pause();
             auto* dialog = new GoToDialog(m_workspace, m_toolBar.window());
             dialog->setAttribute(Qt::WA_DeleteOnClose);
             dialog->open();
         },
         [this] { return m_workspace.cursor().canGoBack() || m_workspace.cursor().canGoOn(); }});
}

void StepControls::addRunControls() {
    add({"continue",
         tr("Continue"),
         tr("&Continue"),
         {Qt::Key_F5},
         [this] { m_workspace.go({Stride::Continue}); },
         [this] {
             return m_workspace.cursor().canGoOn() && !m_workspace.source().isRunningFree();
         }});
    add({"pause",
         tr("Pause"),
         tr("&Pause"),
         {Qt::Key_F6},
         [this] { m_workspace.pause(); },
         [this] {
             return m_workspace.source().status() == RunSource::Status::Moving ||
                    m_workspace.cursor().isAnimating() || m_workspace.cursor().isSearching() ||
                    (m_workspace.replay() != nullptr && m_workspace.replay()->isReplaying());
         }});
    add({"notable",
         {},
         tr("S&kip the Wait"),
         {Qt::CTRL | Qt::Key_Right},
         [this] {
             if (LiveRun* live = m_workspace.liveRun())
                 live->skipWait();
         },
         [this] { return m_workspace.liveRun() && m_workspace.liveRun()->sleeper() != noId; }});
    QAction* animate = add({"animate",
                            tr("Animate"),
                            tr("&Animate"),
                            {Qt::Key_F7},
                            [this] {
                                if (m_workspace.cursor().isAnimating())
                                    return m_workspace.cursor().pause();
                                m_workspace.takeUpEdits();
                                m_workspace.cursor().animate(command(Stride::Step));
                            },
                            [this] { return m_workspace.cursor().canGoOn(); }});
    animate->setCheckable(true);
    m_workspace.onFlush(animate, Change::Content,
                        [=, this] { animate->setChecked(m_workspace.cursor().isAnimating()); });
}

void StepControls::addSpeed(QSettings& settings) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(tr("Animation speed"));
    slider->setFocusPolicy(Qt::NoFocus);
    slider->setRange(0, 12);
    slider->setPageStep(2);
    const auto apply = [this, slider, &settings](int notch) {
        const double stepsPerSecond = std::pow(2, notch / 2.0 - 1);
        m_workspace.cursor().setAnimationInterval(qRound(1000 / stepsPerSecond));
        slider->setToolTip(tr("Animation speed: %1 steps a second").arg(stepsPerSecond, 0, 'g', 2));
        settings.setValue("speed", notch);
    };
    slider->setValue(settings.value("speed", 3).toInt());
    apply(slider->value());
    connect(slider, &QSlider::valueChanged, this, apply);
    m_workspace.onFlush(slider, Change::Theme,
                        [=, this] { slider->setFixedWidth(m_workspace.theme().em(5.5)); });
    m_toolBar.addWidget(slider);
}

QAction* StepControls::add(const Control& control, QMenu* menu) {
    QAction* action = (menu != nullptr ? *menu : m_menu).addAction(control.text, this, control.act);
    action->setShortcuts(control.keys);
    action->setIconText(control.button);
    action->setToolTip(QString(control.text).remove('&') + " (" +
                       QKeySequence::listToString(control.keys, QKeySequence::NativeText) + ")");
    if (!control.button.isEmpty())
        m_toolBar.addAction(action);
    m_workspace.onFlush(action, Change::Content, [action, isEnabled = control.isEnabled] {
        action->setEnabled(isEnabled());
    });
    m_workspace.onFlush(action, Change::Theme, [this, action, name = control.name] {
        action->setIcon(m_workspace.theme().icon(name, name == "step" ? Tone::Accent : Tone::Text));
    });
    return action;
}

} // namespace flowstep
