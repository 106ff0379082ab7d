#pragma once

#include "engine/ops/compose/slicing.h"

namespace flowstep::library {

using compose::itemOf, compose::rangeOf, compose::slice, compose::subscript, compose::Subscript;

} // namespace flowstep::library
