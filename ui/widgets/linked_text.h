#pragma once

#include "ui/workspace/workspace.h"

#include <QTextBrowser>

namespace flowstep {

/// Rich text whose links select things in the workspace.
class LinkedText : public QTextBrowser {
public:
    explicit LinkedText(Workspace& workspace);

    /// Does nothing if that is what it shows already.
    void display(const QString& html);

private:
    QString m_html;
};

} // namespace flowstep
