#pragma once

#include <cstdint>

#include "src/judge/ball.h"

/// @file
/// The edge cases at which a plugin may depart from the reference, as the pages give their levels.

namespace opref::judge {

/// Which edges are left open.
enum class Latitude : uint8_t {
  unspecified,  ///< A result that is allowed here passes.
  conventions,  ///< Those too; a result that is allowed only here differs.
};

/// Replaces each input element for which the op has no specified result by a harmless one that may
/// be anything.
void open_inputs(const Op& op, Balls& in);

/// Frees the integer results that overflow their type.
void open_overflow(const Application& op, Ball& out);

/// Widens or frees the results at the op's open edges.
void open_outputs(const Application& op, Latitude latitude, Balls& out);

}  // namespace opref::judge
