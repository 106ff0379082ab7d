#pragma once

#include <QDebug>

#include <stdexcept>

namespace flowstep {

/// Fails the test from within a helper, where QVERIFY would only return.
[[noreturn]] inline void giveUp(const QString& reason) {
    qWarning() << reason;
    throw std::runtime_error(reason.toStdString());
}

} // namespace flowstep
