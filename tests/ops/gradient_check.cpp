#include "tests/ops/gradient_check.h"

#include "engine/library/gradients/gradients.h"
#include "engine/library/gradients/sparse_gradient.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace flowstep::samples {
namespace {

struct Precision {
    double step;
    double tolerance;
};

constexpr Precision doublePrecision{1e-6, 1e-6};
constexpr Precision singlePrecision{2e-3, 3e-3};

Floats numbersOf(const Tensor& tensor) {
    const Tensor wide = tensor.cast(DType::Float64);
    return {wide.values<double>().begin(), wide.values<double>().end()};
}

class GradientCheck {
public:
    explicit GradientCheck(Trial& trial) : m_trial(trial), m_ys(trial.floatingOutputs()) {}

    void run() {
        std::vector<Scene::Input> varied = m_trial.scene().inputs();
        std::erase_if(varied, [](const Scene::Input& input) { return !input.source; });
        Outputs xs;
        for (const Scene::Input& input : varied)
            xs.push_back(input.source);
        const auto isDouble = [](Output x) {
            return library::valueTypeOf(x).dtype == DType::Float64;
        };
        if (std::ranges::all_of(xs, isDouble) && std::ranges::all_of(m_ys, isDouble))
            m_precision = doublePrecision;

        Builder& b = m_trial.scene().b;
        const Gradients gradients = library::gradients(b, m_ys, xs, {.seeds = weighOutputs()});
        for (std::size_t index = 0; index < varied.size(); ++index) {
            const Tensor& x = varied[index].value;
            compare(varied[index], gradients[index]
                                       ? m_trial.run({library::toDense(b, gradients[index])})[0]
                                       : Tensor::zeros(x.dtype(), x.shape()));
        }
    }

private:
    /// Uneven weights, since a plain sum would hide a gradient that lands in the wrong place.
    Gradients weighOutputs() {
        std::minstd_rand random;
        Gradients seeds;
        for (const Tensor& y : m_trial.run(m_ys)) {
            Floats weights(y.size());
            std::ranges::generate(weights,
                                  [&] { return std::uniform_real_distribution(0.3, 1.7)(random); });
            m_weights.insert(m_weights.end(), weights.begin(), weights.end());
            seeds.emplace_back(m_trial.scene().fed(tensorOf(y.shape(), weights, y.dtype())));
        }
        return seeds;
    }

    /// Changes the fed value in place, and puts it back.
    double sumWith(Tensor input, std::int64_t element, double value) {
        const Tensor original = input.clone();
        copyElements(tensorOf({}, {value}, input.dtype()), 0, input, element, 1);
        Floats results;
        for (const Tensor& y : m_trial.run(m_ys))
            std::ranges::copy(numbersOf(y), std::back_inserter(results));
        copyElements(original, 0, input, 0, input.size());
        require(results.size() == m_weights.size(), "A small step changes the outputs' shapes.");
        return std::inner_product(results.begin(), results.end(), m_weights.begin(), 0.0);
    }

    void compare(const Scene::Input& input, const Tensor& gradient) {
        require(gradient.shape() == input.value.shape() && gradient.dtype() == input.value.dtype(),
                "The gradient of '{}' should be {} {}, but is {} {}.", input.source.name(),
                input.value.dtype(), input.value.shape(), gradient.dtype(), gradient.shape());
        const Floats xs = numbersOf(input.value);
        const Floats claims = numbersOf(gradient);
        const auto [step, tolerance] = m_precision;
        for (std::int64_t element = 0; element < std::ssize(xs); ++element) {
            const double slope = (sumWith(input.value, element, xs[element] + step) -
                                  sumWith(input.value, element, xs[element] - step)) /
                                 (2 * step);
            require(std::abs(claims[element] - slope) <= tolerance * (1 + std::abs(slope)),
                    "At element {} of '{}', which is {}, the gradient is {}, but the slope {}.",
                    element, input.source.name(), xs[element], claims[element], slope);
        }
    }

    Trial& m_trial;
    Outputs m_ys;
    Floats m_weights;
    Precision m_precision = singlePrecision;
};

} // namespace

void checkGradients(Trial& trial) {
    GradientCheck(trial).run();
}

} // namespace flowstep::samples
