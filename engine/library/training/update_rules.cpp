#include "engine/library/training/update_rules.h"

namespace flowstep::library {
namespace {

UpdateRule::Setting learningRate(const Operand& rate, std::string argument = "lr") {
    return {std::move(argument), "learning_rate", rate};
}

UpdateRule withPenalties(UpdateRule rule, std::string formula, const Operand& l1,
                         const Operand& l2) {
    rule.formula = std::move(formula);
    rule.settings.push_back({"l1", "l1_regularization_strength", l1});
    rule.settings.push_back({"l2", "l2_regularization_strength", l2});
    return rule;
}

} // namespace

UpdateRule gradientDescent(const Operand& rate) {
    return {"GradientDescent", {learningRate(rate, "alpha")}};
}

UpdateRule proximalGradientDescent(const Operand& rate, const Operand& l1, const Operand& l2) {
    return withPenalties(gradientDescent(rate), "ProximalGradientDescent", l1, l2);
}

UpdateRule momentum(const Operand& rate, const Operand& momentum, bool usesNesterov) {
    return {"Momentum",
            {learningRate(rate), {"momentum", "momentum", momentum}},
            {{"accum", "momentum"}},
            {{"use_nesterov", usesNesterov}}};
}

UpdateRule adagrad(const Operand& rate, double initialSum) {
    if (initialSum <= 0)
        fail(ErrorCode::Value, "initial_accumulator_value must be positive, not {}.", initialSum);
    return {"Adagrad", {learningRate(rate)}, {{"accum", "accumulator", initialSum}}};
}

UpdateRule proximalAdagrad(const Operand& rate, double initialSum, const Operand& l1,
                           const Operand& l2) {
    return withPenalties(adagrad(rate, initialSum), "ProximalAdagrad", l1, l2);
}

UpdateRule adadelta(const Operand& rate, const Operand& rho, const Operand& epsilon) {
    return {"Adadelta",
            {{"lr", "lr", rate}, {"rho", "rho", rho}, {"epsilon", "epsilon", epsilon}},
            {{"accum", "accum"}, {"accum_update", "accum_update"}}};
}

UpdateRule rmsProp(const Operand& rate, const Operand& decay, const Operand& momentum,
                   const Operand& epsilon, bool isCentered) {
    UpdateRule rule{isCentered ? "CenteredRMSProp" : "RMSProp",
                    {learningRate(rate),
                     {"rho", "decay", decay},
                     {"momentum", "momentum", momentum},
                     {"epsilon", "epsilon", epsilon}},
                    {{"ms", "rms", 1}, {"mom", "momentum"}}};
    if (isCentered)
        rule.slots.insert(rule.slots.begin() + 1, {"mg", "mg"});
    return rule;
}

UpdateRule adam(const Operand& rate, const Operand& beta1, const Operand& beta2,
                const Operand& epsilon, bool usesNesterov) {
    return {"Adam",
            {learningRate(rate),
             {"beta1", "beta1", beta1, true},
             {"beta2", "beta2", beta2, true},
             {"epsilon", "epsilon", epsilon}},
            {{"m", "m"}, {"v", "v"}},
            {{"use_nesterov", usesNesterov}}};
}

UpdateRule ftrl(const Operand& rate, double ratePower, double initialSum, double l1, double l2,
                double shrinkage) {
    if (ratePower > 0)
        fail(ErrorCode::Value, "learning_rate_power cannot be positive, as {} is.", ratePower);
    if (initialSum < 0 || l1 < 0 || l2 < 0 || shrinkage < 0)
        fail(ErrorCode::Value, "Ftrl's initial value and penalties cannot be negative.");
    const UpdateRule rule{{},
                          {learningRate(rate),
                           {"l2_shrinkage", "l2_shrinkage_regularization_strength", shrinkage},
                           {"lr_power", "learning_rate_power", ratePower}},
                          {{"accum", "accum", initialSum}, {"linear", "linear"}}};
    return withPenalties(rule, shrinkage > 0 ? "FtrlV2" : "Ftrl", l1, l2);
}

} // namespace flowstep::library
