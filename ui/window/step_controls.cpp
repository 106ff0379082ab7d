#include "ui/window/step_controls.h"

#include "ui/source/live_run.h"
#include "ui/window/go_to_dialog.h"

#include <QMenu>
#include <QSettings>
#include <QSlider>
#include <QToolBar>

#include <cmath>

namespace flowstep {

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
    m_everyStep = menu.addAction(tr("Stop at Constants and &Handles Too"));
    m_everyStep->setCheckable(true);
}

Move StepControls::command(Stride stride) const {
    if (stride == Stride::Step && m_everyStep->isChecked())
        return {Stride::AnyStep};
    // A runner has no lines, so the next line is the main program's unless one was picked.
    const ThreadId thread = m_workspace.thread();
    const bool hasLines = m_workspace.moment().state().lastStep.line.isKnown();
    const bool isPicked = m_workspace.selection().kind == Selection::Kind::Thread;
    return {stride, stride != Stride::Line || hasLines || isPicked ? thread : mainThreadId};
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
    add({"line", tr("Line"), tr("Next &Line"), {Qt::Key_F10}, on(Stride::Line), canGoOn});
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
    add({"back", {}, tr("Back a L&ine"), {Qt::SHIFT | Qt::Key_F10}, back(Stride::Line), canGoBack});
    add({"back", {}, tr("Back a R&un"), {Qt::CTRL | Qt::Key_Left}, back(Stride::Run), canGoBack});
    add({"back",
         {},
         tr("Continue Back&wards"),
         {Qt::CTRL | Qt::Key_F5},
         back(Stride::Continue),
         canGoBack});
    addJumpControls();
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

QAction* StepControls::add(const Control& control) {
    QAction* action = m_menu.addAction(control.text, this, control.act);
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
