#pragma once

#include <QCoreApplication>

class QSettings;

namespace flowstep {

class LessonGuide;

/// How far the user has come in each lesson, as the settings keep it.
class LessonProgress {
    Q_DECLARE_TR_FUNCTIONS(LessonProgress)

public:
    explicit LessonProgress(QSettings& settings) : m_settings(settings) {}

    void note(const LessonGuide& guide);
    /// So that a student who has saved an attempt is still judged by the code that was set.
    void noteEdit(const std::string& edited, const std::string& original);
    /// The text itself, unless it is such an attempt.
    std::string originalOf(const std::string& text) const;
    /// The furthest page, or the first of a lesson that is finished.
    int pageToResume(int lesson) const;
    bool isFinished(int lesson) const;
    /// Such as "Page 3 of 6". Empty for a lesson that was not begun.
    QString textOf(int lesson, int pageCount) const;

private:
    QSettings& m_settings;
};

} // namespace flowstep
