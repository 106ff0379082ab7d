#pragma once

#include "engine/protocol/wire.h"

#include <QByteArray>

namespace flowstep {

/// Events have no `==`, so tests compare their records.
template <class T>
QByteArray recordOf(const T& value) {
    std::string bytes;
    appendRecord(bytes, value);
    return QByteArray::fromStdString(bytes);
}

inline int tagOf(const Event& event) {
    return std::visit([](const auto& kind) { return kind.tag; }, event);
}

} // namespace flowstep
