#include "engine/protocol/wire_codec.h"
#include "tests/recording/records.h"
#include "tests/recording/sample_run.h"

#include <QRandomGenerator>
#include <QTest>

#include <cmath>

using namespace flowstep;
using namespace std::string_view_literals;

namespace {

/// Gives every field a random value. It finds the fields itself, so new ones are tested too.
class Filler {
public:
    explicit Filler(int seed) : m_random(seed) {}

    template <class T>
    void fill(T& value) {
        if constexpr (std::is_same_v<T, double>) {
            value = m_random.generateDouble() - 0.5;
        } else if constexpr (wire::Number<T>) {
            value = static_cast<T>(static_cast<std::int64_t>(m_random.generate64()) >>
                                   m_random.bounded(64));
        } else if constexpr (std::is_same_v<T, std::string>) {
            value.assign(m_random.bounded(200), static_cast<char>(m_random.bounded(256)));
        } else if constexpr (std::is_same_v<T, PartialShape>) {
            if (const auto dims = make<std::optional<Dims>>())
                value = *dims;
        } else if constexpr (std::is_same_v<T, Tensor>) {
            if (const int choice = m_random.bounded(3); choice == 0)
                value = Tensor::vector(make<std::vector<std::string>>());
            else if (choice == 1)
                value = Tensor::vector(make<std::vector<std::int16_t>>());
        } else if constexpr (wire::List<T>) {
            for (int left = m_random.bounded(3); left > 0; --left)
                fill(value.emplace_back());
        } else if constexpr (wire::Struct<T>) {
            fillFields(value, fieldsOf<T>);
        } else if constexpr (requires { value.use_count(); }) {
            if (m_random.bounded(3) > 0)
                value = std::make_shared<Statistics>(make<Statistics>());
        } else if (m_random.bounded(3) > 0) {
            value = make<typename T::value_type>();
        }
    }
    template <class T>
    T make() {
        T value{};
        fill(value);
        return value;
    }

private:
    template <class... Fields>
    void fillFields([[maybe_unused]] auto& value, FieldList<Fields...> /*list*/) {
        (fill(value.*Fields::member), ...);
    }

    QRandomGenerator m_random;
};

/// Compares without the codec.
template <class T>
bool areEqual(const T& one, const T& other) {
    if constexpr (std::is_same_v<T, Tensor>) {
        if (!one.hasValue() || !other.hasValue())
            return one.hasValue() == other.hasValue();
        return one.dtype() == other.dtype() && std::ranges::equal(one.bytes(), other.bytes()) &&
               (one.dtype() != DType::String ||
                std::ranges::equal(one.template values<std::string>(),
                                   other.template values<std::string>()));
    } else if constexpr (wire::List<T>) {
        return std::ranges::equal(one, other, areEqual<typename T::value_type>);
    } else if constexpr (wire::Struct<T>) {
        return [&]<class... Fields>(FieldList<Fields...>) {
            return (areEqual(one.*Fields::member, other.*Fields::member) && ...);
        }(fieldsOf<T>);
    } else if constexpr (requires { *one; }) {
        return one && other ? areEqual(*one, *other) : !one == !other;
    } else {
        return one == other;
    }
}

template <class Kind, class Variant>
void checkRoundTrips(std::optional<Variant> (*take)(std::string_view&)) {
    for (int seed = 0; seed < 30; ++seed) {
        const Kind sent = seed == 0 ? Kind() : Filler(seed).make<Kind>();
        const std::string record = recordOf(Variant(sent)).toStdString();
        std::string_view bytes = record;
        const Variant got = take(bytes).value();
        QVERIFY2(bytes.empty() && areEqual(std::get<Kind>(got), sent),
                 qPrintable(QString("tag %1, seed %2").arg(Kind::tag).arg(seed)));
    }
}

template <class... Kinds>
void checkEveryKind(std::optional<std::variant<Kinds...>> (*take)(std::string_view&)) {
    (checkRoundTrips<Kinds>(take), ...);
}

std::optional<Reply> takeReply(std::string_view& bytes) {
    std::optional<Reply> got;
    takeWorkerOutput(bytes, {}, [&](const Reply& reply) { got = reply; });
    return got;
}

std::optional<std::variant<SavedRehearsal>> takeRehearsal(std::string_view& bytes) {
    std::optional<std::variant<SavedRehearsal>> got;
    event::StepEnded lastStep;
    takeSavedRecords(
        bytes, {}, [&](const SavedRehearsal& rehearsal) { got = rehearsal; }, lastStep);
    return got;
}

/// Empty if the bytes are taken as an event.
QString refusalOf(std::string_view bytes) {
    try {
        takeEvent(bytes).value();
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

struct Older {
    int count = 0;
    std::string name;
    Port dropped;
    bool alsoDropped = false;

    using Fields = FieldList<Field<1, &Older::count>, Field<2, &Older::name>,
                             Field<3, &Older::dropped>, Field<4, &Older::alsoDropped>>;
};

/// The same struct later: its fields are reordered and renamed, two are gone, and two are new.
struct Newer {
    int added = 7;
    std::string title;
    std::vector<Port> alsoAdded;
    std::int64_t count = 0;

    using Fields = FieldList<Field<500, &Newer::added>, Field<2, &Newer::title>,
                             Field<5, &Newer::alsoAdded>, Field<1, &Newer::count>>;
};

template <class Read>
Read readAs(const auto& written) {
    std::string bytes;
    wire::append(bytes, written);
    std::string_view rest = bytes;
    return wire::take<Read>(rest).value();
}

} // namespace

class TestCodec : public QObject {
    Q_OBJECT

private slots:
    void everyEventSurvives() { checkEveryKind(takeEvent); }
    void everyReplySurvives() { checkEveryKind(takeReply); }
    void everyCommandSurvives() { checkEveryKind(takeCommand); }
    void aRehearsalSurvives() {
        const auto sent = Filler(1).make<SavedRehearsal>();
        const std::string record = recordOf(sent).toStdString();
        std::string_view bytes = record;
        QVERIFY(areEqual(std::get<0>(takeRehearsal(bytes).value()), sent));
    }

    void theBytesAreThoseOfTheManual() {
        const event::Printed printed{.thread = 2, .text = "hi"};
        QCOMPARE(recordOf(Event(printed)).toHex(' '), "1d 06 02 04 07 02 68 69");
    }

    void lengthsAndNumbersAtTheirEdgesSurvive() {
        for (const int length : {124, 125, 126, 127, 128, 509, 512, 16'380, 16'384, 3'000'000}) {
            const Message message{"id", {std::string(length, 'x'), "end"}};
            QCOMPARE(readAs<event::Remarked>(event::Remarked{message}).message, message);
        }
        for (const std::int64_t seed : {INT64_MIN, INT64_MAX})
            QCOMPARE(readAs<event::Started>(event::Started{seed}).seed, seed);
        QVERIFY(std::signbit(readAs<event::ClockRead>(event::ClockRead{-0.0}).seconds));
        QVERIFY(std::isnan(readAs<event::ClockRead>(event::ClockRead{NAN}).seconds));
    }

    void aMissingFieldGetsItsDefault() {
        const auto read = readAs<Newer>(Older{3, "tea", {1, 2}, true});
        QVERIFY(areEqual(read, Newer{.added = 7, .title = "tea", .count = 3}));
    }

    void anUnknownFieldIsSkipped() {
        const auto read = readAs<Older>(Newer{-300, "tea", {{1, 2}}, 3});
        QVERIFY(areEqual(read, Older{3, "tea"}));
    }

    void anUnknownKindIsRefusedByItsNumber() {
        QVERIFY(refusalOf("\x7f\x00"sv).contains("kind 127, which this Flowstep does not know"));
    }

    void repliesAndEventsArriveApartAndInOrder() {
        const QByteArray printed = recordOf(Event(event::Printed{.text = "out"}));
        const QByteArray saved = recordOf(Reply(reply::GraphSaved{"g.pbtxt"}));
        const std::string sent = (printed + saved + printed).toStdString();
        std::string_view bytes = sent;
        QByteArrayList got;
        takeWorkerOutput(
            bytes,
            [&](const Event&, std::string_view record) {
                got << "event " + QByteArray(record.data(), std::ssize(record));
            },
            [&](const Reply& reply) { got << "reply " + recordOf(reply); });
        QCOMPARE(got, QByteArrayList({"event " + printed, "reply " + saved, "event " + printed}));
        bytes = sent;
        event::StepEnded lastStep;
        QVERIFY_THROWS_EXCEPTION(Error, takeSavedRecords(
                                            bytes, [](auto&&...) {}, {}, lastStep));
    }

    void aRecordThatIsNotWholeIsLeft() {
        for (const Event& event : sampleRun()) {
            const std::string record = recordOf(event).toStdString();
            for (std::size_t size = 0; size < record.size(); ++size) {
                std::string_view part(record.data(), size);
                QVERIFY(!takeEvent(part));
                QCOMPARE(part.size(), size);
            }
        }
    }

    void aMalformedRecordIsRefused_data() {
        QTest::addColumn<QByteArray>("hex");
        // 1d is Printed, and 13 is VariableWritten, whose field 3 has a tensor as its field 3.
        const auto row = [](const char* name, const char* hex) {
            QTest::newRow(name) << QByteArray(hex);
        };
        row("a key without a value", "1d 01 02");
        row("a number that is cut off", "1d 02 02 80");
        row("a number without end", "1d 0c 02 80 80 80 80 80 80 80 80 80 80 01");
        row("a number too large for its field", "1d 06 02 80 80 80 80 40");
        row("a number for a text", "1d 02 06 00");
        row("a text for a number", "1d 02 03 00");
        row("a text past the end", "1d 03 07 05 68");
        row("an unknown field past the end", "1d 03 7f 05 68");
        row("a tensor of no dtype", "13 06 07 04 07 02 7e 00");
        row("a tensor of handles", "13 06 07 04 07 02 28 00");
        row("a tensor that claims 2^34 elements", "13 0b 07 09 07 07 02 80 80 80 80 80 01");
        row("a tensor with too few bytes", "13 08 07 06 07 04 02 02 00 00");
        row("a tensor with too many bytes", "13 08 07 06 07 04 08 02 00 00");
    }
    void aMalformedRecordIsRefused() {
        QFETCH(QByteArray, hex);
        QCOMPARE(refusalOf(QByteArray::fromHex(hex).toStdString()),
                 "A record of the run is malformed.");
    }

    /// The sanitizers find what this cannot see by itself.
    void aChangedByteGivesAnEventOrARefusal() {
        int refusals = 0;
        for (const Event& event : sampleRun()) {
            const std::string record = recordOf(event).toStdString();
            for (std::size_t place = 0; place < record.size(); ++place) {
                for (const char byte : {'\x00', '\x01', '\x7f', '\xff'}) {
                    const std::string changed = std::string(record).replace(place, 1, 1, byte);
                    std::string_view bytes = changed;
                    try {
                        takeEvent(bytes);
                    } catch (const Error& error) {
                        QVERIFY(error.code() == ErrorCode::DataLoss || place == 0);
                        ++refusals;
                    }
                }
            }
        }
        QVERIFY(refusals > 1000);
    }
};

QTEST_APPLESS_MAIN(TestCodec)
#include "tst_codec.moc"
