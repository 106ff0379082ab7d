#pragma once

#include "ui/program/source_document.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace flowstep {

class CodeEditor;

/// Finds and replaces text in an editor. It is hidden until it is wanted.
class FindBar final : public QWidget {
    Q_OBJECT

public:
    FindBar();

    void beginOn(CodeEditor& editor);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Way : std::uint8_t { Here, Next, Previous };

    /// Hidden lines are not searched.
    std::vector<TextRange> matches() const;
    void find(Way way);
    void replace();
    void replaceAll();
    void end();
    Qt::CaseSensitivity sensitivity() const;

    CodeEditor* m_editor = nullptr;
    QLineEdit* m_wanted;
    QLineEdit* m_replacement;
    QCheckBox* m_matchesCase;
    QLabel* m_count;
};

} // namespace flowstep
