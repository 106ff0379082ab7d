#include "engine/graph/gradient_context.h"
#include "engine/graph/signature.h"
#include "engine/ops/standard_ops.h"
#include "tests/ops/gradient_check.h"

#include <QTest>

using namespace flowstep;
using namespace flowstep::samples;

namespace {

struct Level {
    Knowledge knowledge;
    const char* description;
};

constexpr Level levels[] = {{Knowledge::All, "known shapes"},
                            {Knowledge::AllButFirstSize, "the first size unknown"},
                            {Knowledge::AllButLastSize, "the last size unknown"},
                            {Knowledge::Rank, "all sizes unknown"},
                            {Knowledge::Nothing, "unknown ranks"}};

bool hasGradient(const OpType& op) {
    return op.gradient != nullptr && op.gradient != noGradient;
}

} // namespace

class TestRegistry : public QObject {
    Q_OBJECT

private slots:
    void everyOpIsExplained();
    void everyOpHasASample();
    void everyGradientHasASample();
    void shapes_data() { addRows(false); }
    void shapes();
    void gradients_data() { addRows(true); }
    void gradients();

private:
    void addRows(bool needsGradient);
    /// Those of the sample's own types whose gradient it exercises.
    Strings differentiatedTypes(const Sample& sample) const;
    void verifyCovered(const std::set<std::string>& covered, bool (*needsCover)(const OpType&));
    /// Checks the current row at each level of knowledge up to `last`.
    void checkRow(Knowledge last, const std::function<void(Trial&, const Sample&)>& check);

    OpRegistry m_registry = graphFileOps();
    std::vector<Sample> m_samples = allSamples().all();
};

void TestRegistry::addRows(bool needsGradient) {
    QTest::addColumn<int>("index");
    std::map<std::string, int> counts;
    for (int index = 0; index < std::ssize(m_samples); ++index) {
        const Sample& sample = m_samples[index];
        const std::string& type = sample.types.front();
        const int count = ++counts[type];
        if (!needsGradient || !differentiatedTypes(sample).empty())
            QTest::newRow((count > 1 ? fmt::format("{}#{}", type, count) : type).c_str()) << index;
    }
}

Strings TestRegistry::differentiatedTypes(const Sample& sample) const {
    try {
        const auto onPath = Trial(m_registry, sample, Knowledge::All).typesOnGradientPath();
        Strings types = sample.types;
        std::erase_if(types, [&](const std::string& type) {
            return !onPath.contains(type) || !hasGradient(m_registry.at(type));
        });
        return types;
    } catch (const Error&) {
        // The sample's own row reports why it cannot be built.
        return sample.types;
    }
}

void TestRegistry::verifyCovered(const std::set<std::string>& covered,
                                 bool (*needsCover)(const OpType&)) {
    std::string missing;
    for (const OpType* op : m_registry.all())
        if (needsCover(*op) && !covered.contains(std::string(op->type)))
            missing += fmt::format(" {}", op->type);
    QVERIFY2(missing.empty(), ("tests/ops/samples lacks:" + missing).c_str());
}

void TestRegistry::checkRow(Knowledge last,
                            const std::function<void(Trial&, const Sample&)>& check) {
    QFETCH(int, index);
    for (const Level& level : std::span(levels).first(static_cast<int>(last) + 1)) {
        try {
            Trial trial(m_registry, m_samples[index], level.knowledge);
            check(trial, m_samples[index]);
        } catch (const Error& error) {
            QFAIL(fmt::format("With {}: {}", level.description, error.what()).c_str());
        }
    }
}

void TestRegistry::everyOpIsExplained() {
    for (const OpType* op : m_registry.all())
        QVERIFY2(op->explanation.ends_with('.'), std::string(op->type).c_str());
}

void TestRegistry::everyOpHasASample() {
    std::set<std::string> covered;
    for (const Sample& sample : m_samples)
        covered.insert(sample.types.begin(), sample.types.end());
    // A Placeholder's kernel only complains that it was not fed.
    verifyCovered(covered, [](const OpType& op) {
        return op.kernel != nullptr && !(op.role == OpRole::Placeholder && op.inputs.empty());
    });
}

void TestRegistry::everyGradientHasASample() {
    std::set<std::string> covered;
    for (const Sample& sample : m_samples)
        for (const std::string& type : differentiatedTypes(sample))
            covered.insert(type);
    verifyCovered(covered, hasGradient);
}

void TestRegistry::shapes() {
    checkRow(Knowledge::Nothing, [](Trial& trial, const Sample& sample) {
        trial.run(trial.outputs());
        for (const std::string& type : sample.types)
            require(trial.hasFired(type), "No {} fired.", type);
    });
}

void TestRegistry::gradients() {
    checkRow(Knowledge::Rank, [](Trial& trial, const Sample&) {
        if (trial.scene().checksGradient())
            checkGradients(trial);
    });
}

QTEST_APPLESS_MAIN(TestRegistry)
#include "tst_registry.moc"
