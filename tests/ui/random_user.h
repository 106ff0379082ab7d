#pragma once

#include "tests/ui/window_driver.h"

#include <QRandomGenerator>

class QDialog;
class QFileDialog;

/// Picks something that a user could do next: in the open menu or dialog, or else in the window.
/// It names only files in the driver's folder.
class RandomUser {
public:
    struct Action {
        QString description;
        std::function<void()> perform; ///< Null for doing nothing for a moment.
    };

    RandomUser(flowstep::WindowDriver& driver, quint32 seed) : m_driver(driver), m_random(seed) {}

    Action choose();

private:
    template <class T>
    T anyOf(const QList<T>& items) {
        return items[m_random.bounded(items.size())];
    }
    bool isOneIn(int count) { return m_random.bounded(count) == 0; }

    QList<QAction*> entriesOf(const QWidget& menu);
    Action chooseEntry();
    Action useMouse();
    Action pressKey();
    Action usePopup(QWidget& popup);
    Action useDialog(QDialog& dialog);
    Action nameFile(QFileDialog& dialog);

    flowstep::WindowDriver& m_driver;
    QRandomGenerator m_random;
};
