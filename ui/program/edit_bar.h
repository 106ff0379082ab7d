#pragma once

#include "ui/documents/document_manager.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace flowstep {

/// Says what the program's text needs, with a button that does it. It is hidden if that is nothing.
class EditBar final : public QWidget {
    Q_OBJECT

public:
    EditBar(Workspace& workspace, DocumentManager& documents);

private:
    void refresh();
    void say(const QString& text, const QString& button, std::function<void()> act);

    Workspace& m_workspace;
    DocumentManager& m_documents;
    QLabel* m_text;
    QPushButton* m_button;
    std::function<void()> m_act;
    QString m_examined; ///< The text that the next two are about.
    QString m_repaired;
    QString m_flaw;
};

} // namespace flowstep
