#pragma once

#include "engine/library/core/random_seed.h"
#include "engine/library/core/variable_scope.h"

namespace flowstep::library {

Initializer zerosInitializer();
Initializer onesInitializer();
/// Too few values are padded with the last; too many fail. With `verifiesShape`, so does any other
/// shape.
Initializer constantInitializer(const Operand& value, bool verifiesShape = false);
Initializer identityInitializer(const Operand& gain = 1);

Initializer randomUniformInitializer(const Operand& low, const Operand& high, Seed seed = {});
Initializer randomNormalInitializer(const Operand& mean, const Operand& stddev, Seed seed = {});
Initializer truncatedNormalInitializer(const Operand& mean, const Operand& stddev, Seed seed = {});
Initializer orthogonalInitializer(const Operand& gain = 1, Seed seed = {});
Initializer uniformUnitScalingInitializer(double factor = 1, Seed seed = {});

/// Draws with a variance of `scale` over a fan. `mode` is fan_in, fan_out or fan_avg, and
/// `distribution` is uniform, truncated_normal (or just normal) or untruncated_normal.
Initializer varianceScalingInitializer(double scale, const std::string& mode,
                                       const std::string& distribution, Seed seed = {});
Initializer glorotUniformInitializer(Seed seed = {});
/// tf.contrib's older form, which makes up for truncation by a rounder factor. `mode` is FAN_IN,
/// FAN_OUT or FAN_AVG.
Initializer contribVarianceScalingInitializer(double factor, const std::string& mode,
                                              bool isUniform, Seed seed = {});
Initializer xavierInitializer(bool isUniform = true, Seed seed = {});

} // namespace flowstep::library
