#pragma once

#include "engine/formats/lesson_cells.h"
#include "engine/protocol/breakpoint.h"

#include <QCoreApplication>

#include <optional>

namespace flowstep {

enum class Role : std::uint8_t { Tell, Predict, Try, Challenge };
/// As a cell's settings have them, in that order. The first is empty.
QStringList roleNames();

struct Page {
    Role role = Role::Tell;
    QString text;        ///< Markdown. For a prediction, the question.
    QStringList choices; ///< Each has a claim that says whether it is right.
    QString answer;      ///< Of a prediction. For a challenge, its hint.
    /// It is about the step before the program reaches this line, or ends. 0 if it runs no code.
    int limitLine = 0;
    int line = 0;                    ///< Of its own marker.
    int textLine = 0;                ///< Of the marker of the cell that has its language.
    std::optional<Breakpoint> until; ///< Or about this, if that comes sooner.
    QString means;                   ///< Of a challenge: "edit", "schedule" or "hand".
    std::optional<int> startPage;    ///< A challenge begins where that page ends.
    std::optional<int> mostChanges;  ///< Lines of code that a challenge lets one change.
    QString problem;                 ///< A setting that makes no sense.

    /// It stays in view wherever the user takes the run.
    bool isExercise() const { return role == Role::Try || role == Role::Challenge; }
};

/// The pages of a program with Markdown cells. Another program has none.
struct Lesson {
    Lesson() = default;
    /// A page that the language lacks comes as it was first written.
    explicit Lesson(std::string_view program, const QString& language = windowLanguage());

    /// As in a cell's `lang`.
    static QString windowLanguage();
    QString title() const;
    /// The first paragraph.
    QString summary() const;

    std::vector<Page> pages;
    std::vector<int> codeLines;

    Q_DECLARE_TR_FUNCTIONS(Lesson)
};

/// Those of a cell's settings that have a known name and a value that makes no sense.
QStringList settingsNotUnderstood(const formats::Cell& cell, const QStringList& earlierIds);
bool isSettingName(const std::string& name);

/// The names of the files of the lessons that come with Flowstep, in order.
QStringList builtInLessons();
QByteArray builtInLesson(const QString& name);

} // namespace flowstep
