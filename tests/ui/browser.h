#pragma once

#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace flowstep {

/// A headless Chromium, driven through its DevTools pipe. What cannot be done throws.
class Browser {
public:
    explicit Browser(QSize screen);
    ~Browser();

    /// These wait until the page has loaded.
    void open(const QString& path, const QString& fragment = {});
    /// Clicks the middle of the last visible link or button that has the text.
    void click(const QString& text);
    QJsonValue evaluate(const QString& script);
    /// That of all the elements that match, a line each.
    QString text(const QString& selector);
    /// As a PNG file.
    QByteArray screenshot();
    /// Errors of scripts, and requests for anything but local files.
    const QStringList& complaints() const { return m_complaints; }

private:
    QJsonObject call(const QString& method, const QJsonObject& parameters = {});
    void note(const QJsonObject& event);
    void awaitLoading();

    QTemporaryDir m_profile;
    QProcess m_process;
    QByteArray m_received;
    QString m_session;
    int m_calls = 0;
    bool m_isLoading = false;
    QStringList m_complaints;
};

} // namespace flowstep
