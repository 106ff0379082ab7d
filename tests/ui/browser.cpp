#include "tests/ui/browser.h"

#include "tests/ui/give_up.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QSize>
#include <QUrl>

#include <QDeadlineTimer>
#include <QDebug>
#include <unistd.h>

namespace flowstep {
namespace {

constexpr int patienceMilliseconds = 60'000;

QString quoted(const QString& text) {
    return QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact) + "[0]";
}

} // namespace

Browser::Browser(QSize screen) {
    // Chromium reads its commands from file 3, and answers on file 4.
    QStringList words{"-c",
                      "exec chromium \"$@\" 3<&0 4>&1 >/dev/null",
                      "sh",
                      "--headless",
                      "--remote-debugging-pipe",
                      "--disable-gpu",
                      "--no-first-run",
                      "--disable-background-networking",
                      "--disable-component-update",
                      "--disable-sync",
                      "--host-resolver-rules=MAP * ~NOTFOUND",
                      "--user-data-dir=" + m_profile.path()};
    if (geteuid() == 0) // It refuses to start as root otherwise.
        words << "--no-sandbox";
    m_process.start("sh", words);
    const QJsonValue target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
    m_session =
        call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"]
            .toString();
    for (const char* domain : {"Page", "Runtime", "Log", "Network"})
        call(domain + QStringLiteral(".enable"));
    call("Emulation.setDeviceMetricsOverride", {{"width", screen.width()},
                                                {"height", screen.height()},
                                                {"deviceScaleFactor", 1},
                                                {"mobile", screen.width() < screen.height()}});
}

Browser::~Browser() {
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

QJsonObject Browser::call(const QString& method, const QJsonObject& parameters) {
    QJsonObject request{{"id", ++m_calls}, {"method", method}, {"params", parameters}};
    if (!m_session.isEmpty())
        request["sessionId"] = m_session;
    m_process.write(QJsonDocument(request).toJson(QJsonDocument::Compact) + '\0');
    while (true) {
        while (!m_received.contains('\0')) {
            if (!m_process.waitForReadyRead(patienceMilliseconds))
                giveUp("Chromium does not answer: " + m_process.readAllStandardError());
            m_received += m_process.readAll();
        }
        const qsizetype end = m_received.indexOf('\0');
        const QJsonObject message = QJsonDocument::fromJson(m_received.left(end)).object();
        m_received.remove(0, end + 1);
        if (message["id"] == m_calls)
            return message["result"].toObject();
        note(message);
    }
}

void Browser::note(const QJsonObject& event) {
    const QString method = event["method"].toString();
    const QString address = event["params"]["request"]["url"].toString();
    if (method == "Page.frameRequestedNavigation" || method == "Page.loadEventFired")
        m_isLoading = method != "Page.loadEventFired";
    if (method == "Runtime.exceptionThrown" || method == "Log.entryAdded" ||
        (method == "Network.requestWillBeSent" && !address.startsWith("file:") &&
         !address.startsWith("data:")))
        m_complaints << QJsonDocument(event).toJson(QJsonDocument::Compact);
}

void Browser::awaitLoading() {
    const QDeadlineTimer deadline(patienceMilliseconds);
    do
        call("Runtime.evaluate",
             {{"expression", "new Promise(go => setTimeout(go, 10))"}, {"awaitPromise", true}});
    while (m_isLoading && !deadline.hasExpired());
}

void Browser::open(const QString& path, const QString& fragment) {
    for (const QString& address :
         {QStringLiteral("about:blank"), QUrl::fromLocalFile(path).toString() + fragment}) {
        m_isLoading = true;
        call("Page.navigate", {{"url", address}});
        awaitLoading();
    }
}

QJsonValue Browser::evaluate(const QString& script) {
    const QJsonObject answer =
        call("Runtime.evaluate", {{"expression", script}, {"returnByValue", true}});
    if (answer.contains("exceptionDetails"))
        giveUp(answer["result"]["description"].toString() + " in " + script);
    return answer["result"]["value"];
}

QByteArray Browser::screenshot() {
    return QByteArray::fromBase64(call("Page.captureScreenshot")["data"].toString().toLatin1());
}

QString Browser::text(const QString& selector) {
    return evaluate("[...document.querySelectorAll(" + quoted(selector) +
                    ")].map(each => each.textContent).join('\\n')")
        .toString();
}

void Browser::click(const QString& text) {
    const QJsonValue middle = evaluate(
        "{ const control = [...document.querySelectorAll('a, button, summary')].findLast(each =>"
        "      each.offsetParent && !each.disabled && each.textContent.includes(" +
        quoted(text) +
        "));"
        "  control.scrollIntoView({block: 'center'});"
        "  const area = control.getBoundingClientRect();"
        "  [area.x + area.width / 2, area.y + area.height / 2]; }");
    for (const char* type : {"mousePressed", "mouseReleased"})
        call("Input.dispatchMouseEvent", {{"type", type},
                                          {"x", middle[0]},
                                          {"y", middle[1]},
                                          {"button", "left"},
                                          {"clickCount", 1}});
    awaitLoading();
}

} // namespace flowstep
