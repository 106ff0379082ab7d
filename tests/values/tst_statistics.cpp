#include "engine/protocol/thumbnail.h"
#include "engine/recording/value_text.h"

#include <QRandomGenerator>
#include <QTest>

#include <cmath>
#include <numeric>

using namespace flowstep;

namespace {

QString textOf(const Tensor& tensor) {
    return QString::fromStdString(briefText(summarize(tensor)));
}

Tensor counting(const Shape& shape, DType dtype = DType::Float32) {
    Tensor tensor(DType::Float64, shape);
    std::iota(tensor.mutableValues<double>().begin(), tensor.mutableValues<double>().end(), 0);
    return tensor.cast(dtype);
}

} // namespace

class TestStatistics : public QObject {
    Q_OBJECT

private slots:
    void theyAreThoseOfAPlainLoop() {
        QRandomGenerator random(0);
        const std::array dtypes{DType::Float32, DType::Float64, DType::Float16, DType::Int32,
                                DType::UInt8,   DType::Int64,   DType::Bool};
        for (int trial = 0; trial < 210; ++trial) {
            const DType dtype = dtypes[trial % dtypes.size()];
            const double scale =
                dtype == DType::Float32 ? std::pow(10, random.bounded(-30, 38)) : 100;
            Tensor tensor(DType::Float64, {random.bounded(1, trial % 10 == 0 ? 300'000 : 5000)});
            const bool hasFaults = isFloating(dtype) && random.bounded(2) == 0;
            for (double& element : tensor.mutableValues<double>()) {
                const int kind = random.bounded(200);
                element = kind < 20 ? 0
                          : hasFaults && kind < 23
                              ? std::array<double, 3>{NAN, HUGE_VAL, -HUGE_VAL}[kind - 20]
                              : scale * (random.generateDouble() - (isUnsigned(dtype) ? 0 : 0.3));
            }
            tensor = tensor.cast(dtype);

            Statistics wanted{.least = HUGE_VAL, .greatest = -HUGE_VAL};
            const Tensor reals = tensor.cast(DType::Float64);
            for (const double real : reals.values<double>()) {
                wanted.zeros += int{real == 0};
                wanted.nans += int{std::isnan(real)};
                wanted.infinities += int{std::isinf(real)};
                if (!std::isfinite(real))
                    continue;
                wanted.least = std::min(wanted.least, real);
                wanted.greatest = std::max(wanted.greatest, real);
                wanted.mean += real;
                wanted.norm += real * real;
            }
            const Statistics found = statisticsOf(tensor);
            QCOMPARE(
                std::tuple(found.zeros, found.nans, found.infinities, found.least, found.greatest),
                std::tuple(wanted.zeros, wanted.nans, wanted.infinities, wanted.least,
                           wanted.greatest));
            const auto finite =
                static_cast<double>(tensor.size() - wanted.nans - wanted.infinities);
            QVERIFY(std::abs(found.mean - wanted.mean / finite) <= 1e-5 * scale);
            QVERIFY(std::abs(found.norm - std::sqrt(wanted.norm)) <= 1e-5 * found.norm);
        }
    }

    void theChecksumSeesOneBitAndASwap() {
        const Tensor original = counting({5003});
        for (const int place : {0, 2047, 2048, 5002}) {
            Tensor changed = original.clone();
            float& element = changed.mutableValues<float>()[place];
            element = std::nextafter(element, HUGE_VALF);
            QVERIFY(statisticsOf(changed).checksum != statisticsOf(original).checksum);
            changed = original.clone();
            std::swap(changed.mutableValues<float>()[place], changed.mutableValues<float>()[64]);
            QVERIFY(statisticsOf(changed).checksum != statisticsOf(original).checksum);
        }
    }

    void theHistogramIsBlindToNoChannel() {
        // Every 64th element is 1, and a stride would see all of those or none.
        Tensor tensor = Tensor::zeros(DType::Float32, {4096, 64});
        for (std::int64_t row = 0; row < 4096; ++row)
            tensor.mutableValues<float>()[row * 64] = 1;
        const int ones = statisticsOf(tensor).histogram.back();
        QVERIFY(ones >= 1 && ones <= 12);
    }

    void onlyPicturesHaveThumbnails() {
        QCOMPARE(summarize(counting({32, 28, 28, 1})).thumbnail.size(), 14 * 14);
        QCOMPARE(summarize(counting({200, 300, 3}, DType::UInt8)).thumbnail.size(), 10 * 15 * 3);
        for (const Shape& shape : {Shape{5, 5, 1, 8}, {32, 14, 14, 16}, {32, 20, 1}, {28, 28}})
            QVERIFY(summarize(counting(shape)).thumbnail.empty());
        const std::string pixels = summarize(counting({1, 8, 8, 1})).thumbnail;
        QCOMPARE(QByteArray::fromStdString({pixels.front(), pixels.back()}).toHex(), "00ff");
    }

    void aValueIsToldInAFewSigns() {
        QCOMPARE(textOf(counting({2})), "[0.0, 1.0]");
        QCOMPARE(textOf(counting({32, 10})), "float32[32, 10] 0…319");
        QCOMPARE(textOf(Tensor::zeros(DType::Int32, {50})), "int32[50] = 0");
        Tensor faulty = counting({100});
        std::ranges::copy(std::array{NAN, NAN, -INFINITY, -2.5e-7F},
                          faulty.mutableValues<float>().begin() + 90);
        QCOMPARE(textOf(faulty), "float32[100] NaN×2 inf×1 -2.5e-07…99");

        const auto text = [](const std::string& bytes) { return textOf(Tensor::scalar(bytes)); };
        QCOMPARE(text("tea"), "'tea'");
        QCOMPARE(text("数据"), "'数据'");
        QCOMPARE(text(std::string("\x0a\x03\xff\x00", 4) + std::string(826, 'x')), "<830 B>");
        QCOMPARE(text("data/" + std::string(150, 'x') + "/train/cat_0042.jpg"),
                 "'…/train/cat_0042.jpg'");
        QCOMPARE(text(std::string(30, 'w') + " " + std::string(300, 'w')).right(4), "ww…'");
    }
};

QTEST_APPLESS_MAIN(TestStatistics)
#include "tst_statistics.moc"
