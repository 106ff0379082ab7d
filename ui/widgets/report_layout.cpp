#include "ui/widgets/report_layout.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace flowstep {

QLabel* newNote(const QString& accessibleName) {
    auto* note = new QLabel;
    note->setAccessibleName(accessibleName);
    note->setObjectName("note");
    note->setTextFormat(Qt::PlainText);
    note->setWordWrap(true);
    note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return note;
}

void layOutReport(QWidget& pane, QLabel* summary, QPushButton* button, QWidget* results) {
    button->setFocusPolicy(Qt::NoFocus);
    auto* head = new QHBoxLayout;
    head->setContentsMargins(9, 6, 9, 0);
    head->addWidget(summary, 1);
    head->addWidget(button, 0, Qt::AlignTop);
    auto* column = new QVBoxLayout(&pane);
    column->setContentsMargins({});
    column->addLayout(head);
    column->addWidget(results, 1);
    pane.setBackgroundRole(QPalette::Base);
    pane.setAutoFillBackground(true);
}

} // namespace flowstep
