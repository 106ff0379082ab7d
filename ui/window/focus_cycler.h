#pragma once

#include <QPointer>
#include <QWidget>

class QFocusFrame;
class QMenu;

namespace flowstep {

/// The arrow keys step the program, so most controls never take the keys by themselves. This hands
/// the keys to each control in turn, until Escape takes them back.
class FocusCycler final : public QObject {
    Q_OBJECT

public:
    FocusCycler(QWidget& window, QMenu& menu);

    /// Those that are in sight, pane by pane.
    QWidgetList controls() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void moveOn(int direction);
    void release();

    QWidget& m_window;
    QPointer<QFocusFrame> m_ring;
    QPointer<QWidget> m_holder;
};

} // namespace flowstep
