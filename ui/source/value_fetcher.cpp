#include "ui/source/value_fetcher.h"

#include "engine/platform/own_process.h"
#include "engine/protocol/wire.h"

#include <csignal>
#include <fcntl.h>

namespace flowstep {

ValueFetcher::ValueFetcher(QString executable) : m_executable(std::move(executable)) {
    m_process.setStandardErrorFile(QProcess::nullDevice());
    connect(&m_process, &QProcess::readyReadStandardOutput, this, &ValueFetcher::readAnswers);
    connect(&m_process, &QProcess::finished, this, &ValueFetcher::loseProcess);
    connect(
        &m_process, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                loseProcess();
        },
        Qt::QueuedConnection);
}

void ValueFetcher::fetch(const ValueSummary& value, const QObject* asker, Receiver receive) {
    std::erase_if(m_waiting, [&](const Question& question) {
        return question.asker == asker || !question.receive;
    });
    if (m_asked && m_asked->asker == asker)
        m_asked->receive = nullptr;
    m_waiting.push_back({value, asker, std::move(receive)});
    QMetaObject::invokeMethod(this, &ValueFetcher::askNext, Qt::QueuedConnection);
}

void ValueFetcher::prepare(const ValueSummary& value) {
    if (isBusy() || value.id == 0)
        return;
    m_waiting.push_back({value});
    askNext();
}

void ValueFetcher::rest() {
    m_asked.reset();
    m_waiting.clear();
    const QSignalBlocker quiet(m_process);
    m_process.kill();
    m_process.waitForFinished();
}

void ValueFetcher::askNext() {
    if (m_asked || m_waiting.empty())
        return;
    m_asked = std::move(m_waiting.front());
    m_waiting.pop_front();
    if (const ValueSummary& value = m_asked->value; value.id == 0)
        takeAnswer(
            {.elements = value.whole(),
             .lack = value.statistics != nullptr ? ValueLack::Gone : ValueLack::NotRecorded});
    else if (m_file.file == nullptr)
        takeAnswer({value.id});
    else
        send();
}

void ValueFetcher::send() {
    if (m_process.state() == QProcess::NotRunning) {
        const int descriptor = m_file.file->descriptor();
        m_process.setChildProcessModifier([descriptor] {
            fcntl(descriptor, F_SETFD, 0);
            endWithParent(SIGKILL);
        });
        m_unread.clear();
        m_process.start(m_executable, {"values", "--value-file", QString::number(descriptor),
                                       "--offset", QString::number(m_file.offset)});
    }
    std::string record;
    appendRecord(record, command::SendValue{m_asked->value, !m_asked->receive});
    m_process.write(record.data(), std::ssize(record));
}

void ValueFetcher::readAnswers() {
    const QByteArray bytes = m_process.readAllStandardOutput();
    m_unread.append(bytes.constData(), bytes.size());
    std::optional<reply::ValueSent> answer;
    try {
        std::string_view rest = m_unread;
        takeWorkerOutput(rest, {},
                         [&](const Reply& reply) { answer = std::get<reply::ValueSent>(reply); });
    } catch (const std::exception&) {
        return m_process.kill();
    }
    if (!answer)
        return;
    m_unread = std::string();
    takeAnswer(std::move(*answer));
}

void ValueFetcher::takeAnswer(reply::ValueSent answer) {
    if (!m_asked || m_asked->value.id != answer.id)
        return;
    const ValueSummary& value = m_asked->value;
    const bool isWanted = m_asked->receive && m_asked->asker;
    if (isWanted && !answer.elements.hasValue() && answer.lack == ValueLack::Gone &&
        answer.id != 0 && !std::exchange(m_asked->isAskedElsewhere, true) && askElsewhere &&
        askElsewhere({value}))
        return;
    const bool fits = answer.elements.dtype() == value.dtype &&
                      answer.elements.size() == value.shape.elementCount();
    answer.elements = fits ? answer.elements.reshaped(value.shape) : Tensor();
    const Receiver receive = std::exchange(m_asked, {})->receive;
    if (isWanted)
        receive(answer);
    askNext();
}

void ValueFetcher::giveUpElsewhere() {
    if (m_asked && m_asked->isAskedElsewhere)
        takeAnswer({m_asked->value.id});
}

void ValueFetcher::loseProcess() {
    if (!m_asked || m_asked->isAskedElsewhere)
        return;
    if (!std::exchange(m_asked->isRepeated, true))
        return send();
    takeAnswer({.id = m_asked->value.id,
                .lack = ValueLack::Failed,
                .detail = tr("The process that computes it has ended twice.").toStdString()});
}

} // namespace flowstep
