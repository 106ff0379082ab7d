#pragma once

#include <QString>

class QLabel;
class QPushButton;
class QWidget;

namespace flowstep {

/// A label for a few lines of plain text, which never widens its pane.
QLabel* newNote(const QString& accessibleName);

/// Lays out a pane that reports on a job: its summary and its button, and below them the results.
void layOutReport(QWidget& pane, QLabel* summary, QPushButton* button, QWidget* results);

} // namespace flowstep
