#pragma once

#include "ui/graph/graph_view.h"
#include "ui/window/main_window.h"

#include <QSettings>
#include <QTest>

#include <functional>

#define VERIFY_HAS(text, part)                                                                     \
    do {                                                                                           \
        const QString& said(text);                                                                 \
        QVERIFY2(said.contains(part), qPrintable("It says: " + said));                             \
    } while (false)

namespace flowstep {

/// Uses the real window, and through it the real worker, as a person would. What cannot be done
/// or found throws, which fails the test.
class WindowDriver {
public:
    explicit WindowDriver(std::size_t memoryBudget = Recording::defaultBudget);

    /// Picks it from the menu, by a part of its title.
    void openExample(const QString& title);
    /// By its number, from 1.
    void openLesson(int number);
    /// Writes a file in the driver's folder, and returns its path.
    QString write(const QString& name, const QByteArray& text) const;
    void openText(const QByteArray& text, const QString& name = "program.py");
    /// Runs the program with no window, and opens the MetaGraphDef of what it built.
    QString openGraphOf(const QByteArray& program, const QString& name = "graph.meta");
    /// Closes the window, and makes another with the same settings. A crash does not close it.
    void reopenWindow(bool crashes = false);
    QString pathOf(const QString& name) const { return m_folder.filePath(name); }
    /// What `flowstep` prints, which must succeed.
    static QByteArray outputOf(const QStringList& arguments);

    /// These wait until the program rests and the graph is drawn.
    void press(QKeyCombination key);
    void clickButton(const QString& text);
    void stepUntil(const QString& partOfSentence, Qt::Key key = Qt::Key_F11);
    void clickGraph(QPointF scenePoint);
    /// Searches, and leaves the first hit selected.
    void find(const QString& text);
    /// Types the value of that feed into the Run pane.
    void feed(const QString& name, const QString& value);
    /// By its text, in whichever menu.
    void choose(const QString& entry);
    /// Names that file in the dialog that `act` opens.
    void withFile(const QString& path, const std::function<void()>& act);
    /// Types into the fields of the dialog that is open, and accepts it by its default button.
    void answer(const QStringList& fields = {});
    /// Has that button of the next message box clicked, once `act` opens it. Gives its text.
    QString withAnswer(const QString& button, const std::function<void()>& act);
    /// Into whatever has the focus.
    void type(const QString& text);
    void settle();
    /// Whether the program rests, and the window shows that.
    bool isSettled() const;
    /// Does not wait.
    void tap(QKeyCombination key);
    static QByteArray contentsOf(const QString& path);
    static void waitFor(const std::function<bool()>& condition);

    MainWindow& window() const { return *m_window; }
    Workspace& workspace() const { return m_window->workspace(); }
    StepNumber step() const { return workspace().cursor().step(); }
    QString sentence() const;
    int currentLine() const;
    /// The text of the pane with that accessible name; empty if it is hidden.
    QString text(const QString& pane) const;
    QWidget& pane(const QString& name) const;

    GraphView& view() const { return *m_window->findChild<GraphView*>(); }
    const GraphScene& scene() const;
    /// By its title, or else by its path.
    const BoxItem& box(const QString& name) const;
    /// The paths of the boxes that are not open, sorted.
    QStringList closedBoxes() const;
    /// Each drawn link of a kind, as "from>to" with the titles of its boxes.
    QStringList links(LinkKind kind) const;

private:
    std::size_t m_memoryBudget;
    QTemporaryDir m_folder;
    QSettings m_settings;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace flowstep
