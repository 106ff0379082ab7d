#include "ui/window/focus_cycler.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QFocusFrame>
#include <QKeyEvent>
#include <QMenu>

#include <algorithm>

namespace flowstep {
namespace {

bool isControl(const QWidget& widget) {
    const auto isOneOf = [](const QWidget* any, std::initializer_list<const char*> types) {
        return std::ranges::any_of(types, [&](const char* type) { return any->inherits(type); });
    };
    if (isOneOf(widget.parentWidget(), {"QAbstractSpinBox", "QComboBox", "QTabBar",
                                        "QAbstractItemView", "QLineEdit", "QMenuBar"}))
        return false;
    return isOneOf(&widget, {"QAbstractButton", "QAbstractItemView", "QAbstractSpinBox",
                             "QComboBox", "QLineEdit", "QSlider", "QTabBar", "QTextEdit",
                             "QPlainTextEdit", "QGraphicsView", "flowstep::RowList"});
}

} // namespace

FocusCycler::FocusCycler(QWidget& window, QMenu& menu) : QObject(&menu), m_window(window) {
    menu.addAction(tr("&Next Control"), Qt::CTRL | Qt::Key_Tab, this, [this] { moveOn(1); });
    menu.addAction(tr("Pre&vious Control"), Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, this,
                   [this] { moveOn(-1); });
}

QWidgetList FocusCycler::controls() const {
    QWidgetList found = m_window.findChildren<QWidget*>();
    found.removeIf([this](const QWidget* widget) {
        return widget->window() != &m_window || !widget->isEnabled() ||
               widget->visibleRegion().isEmpty() || !isControl(*widget);
    });
    return found;
}

void FocusCycler::moveOn(int direction) {
    const QWidgetList all = controls();
    if (all.isEmpty())
        return;
    const qsizetype place = all.indexOf(m_holder ? m_holder.data() : QApplication::focusWidget());
    release();
    m_holder =
        all[((place < 0 && direction < 0 ? 0 : place) + direction + all.size()) % all.size()];
    m_holder->setFocus(Qt::TabFocusReason);
    m_holder->setProperty("hasKeys", true);
    m_holder->installEventFilter(this);
    m_ring = new QFocusFrame(&m_window);
    m_ring->setWidget(m_holder);
}

void FocusCycler::release() {
    // The focus may leave while Qt walks a list of the ring's siblings.
    if (QFocusFrame* ring = std::exchange(m_ring, {})) {
        ring->setWidget(nullptr);
        ring->deleteLater();
    }
    if (!m_holder)
        return;
    m_holder->removeEventFilter(this);
    m_holder->setProperty("hasKeys", false);
    m_holder.clear();
}

bool FocusCycler::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut &&
        static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        release();
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto& press = *static_cast<QKeyEvent*>(event);
    const int key = press.key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool isOwn = (key >= Qt::Key_Home && key <= Qt::Key_PageDown) || key == Qt::Key_Space ||
                       key == Qt::Key_Escape || isEnter;
    if (!isOwn || press.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride)
        return true;
    if (key == Qt::Key_Escape)
        m_holder->clearFocus();
    else if (auto* list = qobject_cast<QAbstractItemView*>(m_holder);
             list != nullptr && isEnter && list->currentIndex().isValid())
        emit list->clicked(list->currentIndex());
    else if (auto* button = qobject_cast<QAbstractButton*>(m_holder); button != nullptr && isEnter)
        button->click();
    else
        return false;
    return true;
}

} // namespace flowstep
