#pragma once

#include "ui/help/manual.h"
#include "ui/theme/theme.h"

#include <QDialog>

class QLineEdit;
class QListWidget;
class QMenuBar;
class QTextBrowser;

namespace flowstep {

/// The manual, the keys and the legend, with a search over them all.
class HelpWindow final : public QDialog {
    Q_OBJECT

public:
    static constexpr const char* keysPage = "keys";
    static constexpr const char* legendPage = "legend";

    HelpWindow(const QMenuBar& menus, const Theme& theme, QWidget& window);

    /// Such as "window.md", or "window.md#keys".
    void showPage(const QString& address);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void search();
    void findNext();
    void write();
    void follow(const QUrl& link);

    Theme m_theme;
    std::vector<ManualPage> m_pages;
    QLineEdit* m_search;
    QListWidget* m_list;
    QTextBrowser* m_text;
};

} // namespace flowstep
