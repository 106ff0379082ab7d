#include "ui/workspace/selection.h"

#include <QStringList>

namespace flowstep {

QString Selection::link(const QString& text) const {
    return QStringLiteral("<a style='text-decoration:none' href='select:%1/%2/%3/%4/%5/%6'>")
               .arg(static_cast<int>(kind))
               .arg(line.file)
               .arg(line.line)
               .arg(node.graph)
               .arg(node.node)
               .arg(thread) +
           text.toHtmlEscaped() + "</a>";
}

Selection Selection::fromAddress(const QString& address) {
    const QStringList parts = address.section(':', 1).split('/');
    const auto at = [&](int index) { return parts.value(index).toInt(); };
    return {static_cast<Kind>(at(0)), {at(1), at(2)}, {at(3), at(4)}, {}, at(5)};
}

} // namespace flowstep
