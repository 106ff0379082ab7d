#include "engine/ops/flow/update_formulas.h"

#include "engine/tensor/parallel.h"

#include <Eigen/Core>

namespace flowstep {
namespace {

/// In one pass over memory, since most training spends its updates here. A test of
/// `looksAhead` within the loop would keep it from being vectorised.
template <bool looksAhead, class T>
FLOWSTEP_VECTORISED void adam(const UpdateSlice<T>& slice, T correctedRate, T beta1, T beta2,
                              T epsilon) {
    T* const weights = slice.state[0];
    T* const means = slice.state[1];
    T* const squares = slice.state[2];
    const T* const gradients = slice.gradient;
    const std::int64_t count = slice.count;
    const T one(1);
    using std::sqrt;
#pragma omp simd
    for (std::int64_t i = 0; i < count; ++i) {
        const T gradient = gradients[i];
        const T mean = means[i] += (gradient - means[i]) * (one - beta1);
        const T square = squares[i] += (gradient * gradient - squares[i]) * (one - beta2);
        const T direction = looksAhead ? gradient * (one - beta1) + mean * beta1 : mean;
        weights[i] -= direction * correctedRate / (sqrt(square) + epsilon);
    }
}

template <class T>
class Formulas {
public:
    explicit Formulas(const UpdateSlice<T>& slice)
        : m_slice(slice), m_weights(state(0)), m_gradient(slice.gradient, slice.count) {}

    void apply(UpdateFormula formula) {
        const auto& [a, b, c, d, e, f] = m_slice.settings;
        switch (formula) {
        case UpdateFormula::GradientDescent:
            return descend(a);
        case UpdateFormula::ProximalGradientDescent:
            return descendAndShrink(Values::Constant(m_slice.count, a), b, c);
        case UpdateFormula::Momentum:
            return momentum(a, b);
        case UpdateFormula::Adagrad:
            return adagrad(a);
        case UpdateFormula::ProximalAdagrad:
            state(1) += m_gradient.square();
            return descendAndShrink(a * state(1).rsqrt(), b, c);
        case UpdateFormula::Adadelta:
            return adadelta(a, b, c);
        case UpdateFormula::RmsProp:
            return rmsProp(a, b, c, d);
        case UpdateFormula::CenteredRmsProp:
            return centeredRmsProp(a, b, c, d);
        case UpdateFormula::Adam:
            return (m_slice.usesNesterov
                        ? adam<true, T>
                        : adam<false, T>)(m_slice, c * Eigen::numext::sqrt(T(1) - b) / (T(1) - a),
                                          d, e, f);
        case UpdateFormula::Ftrl:
            return ftrl(a, b, c, T(0), d);
        case UpdateFormula::FtrlWithShrinkage:
            return ftrl(a, b, c, d, e);
        }
    }

private:
    using Values = Eigen::Array<T, Eigen::Dynamic, 1>;
    using View = Eigen::Map<Values>;

    View state(int index) const { return {m_slice.state[index], m_slice.count}; }

    void descend(T rate) { m_weights -= m_gradient * rate; }

    void descendAndShrink(const Values& rate, T l1, T l2) {
        m_weights -= m_gradient * rate;
        if (l1 > T(0))
            m_weights = m_weights.sign() * (m_weights.abs() - rate * l1).max(T(0));
        m_weights /= T(1) + l2 * rate;
    }

    void momentum(T rate, T momentum) {
        View velocity = state(1);
        velocity = velocity * momentum + m_gradient;
        if (m_slice.usesNesterov)
            m_weights -= m_gradient * rate + velocity * momentum * rate;
        else
            m_weights -= velocity * rate;
    }

    void adagrad(T rate) {
        View squares = state(1);
        if (m_slice.updatesSlots)
            squares += m_gradient.square();
        m_weights -= m_gradient * rate / squares.sqrt();
    }

    void adadelta(T rate, T rho, T epsilon) {
        View squares = state(1);
        View squaredSteps = state(2);
        squares = squares * rho + m_gradient.square() * (T(1) - rho);
        const Values step =
            (squaredSteps + epsilon).sqrt() / (squares + epsilon).sqrt() * m_gradient;
        m_weights -= step * rate;
        squaredSteps = squaredSteps * rho + step.square() * (T(1) - rho);
    }

    void rmsProp(T rate, T rho, T momentum, T epsilon) {
        View squares = state(1);
        View velocity = state(2);
        squares += (m_gradient.square() - squares) * (T(1) - rho);
        velocity = velocity * momentum + m_gradient * rate / (squares + epsilon).sqrt();
        m_weights -= velocity;
    }

    void centeredRmsProp(T rate, T rho, T momentum, T epsilon) {
        View mean = state(1);
        View squares = state(2);
        View velocity = state(3);
        squares += (m_gradient.square() - squares) * (T(1) - rho);
        mean += (m_gradient - mean) * (T(1) - rho);
        velocity =
            velocity * momentum + m_gradient * rate / (squares - mean.square() + epsilon).sqrt();
        m_weights -= velocity;
    }

    void ftrl(T rate, T l1, T l2, T shrinkage, T ratePower) {
        View squares = state(1);
        View linear = state(2);
        const auto scale = [&]() -> Values {
            return ratePower == T(-0.5) ? Values(squares.sqrt()) : Values(squares.pow(-ratePower));
        };
        const Values before = scale();
        squares += m_gradient.square();
        const Values after = scale();
        linear += m_gradient + T(2) * shrinkage * m_weights - (after - before) / rate * m_weights;
        m_weights = (linear.max(-l1).min(l1) - linear) / (after / rate + T(2) * l2);
        // Only the op for a whole variable turns 0 / 0, or any other NaN, into zero.
        if (!m_slice.isRow)
            m_weights = (linear.abs() > l1).select(m_weights, T(0));
    }

    const UpdateSlice<T>& m_slice;
    View m_weights;
    Eigen::Map<const Values> m_gradient;
};

} // namespace

template <class T>
void applyFormula(UpdateFormula formula, const UpdateSlice<T>& slice) {
    Formulas<T>(slice).apply(formula);
}

template void applyFormula(UpdateFormula, const UpdateSlice<Eigen::half>&);
template void applyFormula(UpdateFormula, const UpdateSlice<float>&);
template void applyFormula(UpdateFormula, const UpdateSlice<double>&);

} // namespace flowstep
