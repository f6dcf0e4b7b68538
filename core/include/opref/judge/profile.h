#pragma once

#include <span>
#include <string_view>

#include "opref/graph/model.h"

namespace opref {

/// What a plugin declares of its arithmetic. It computes and accumulates in f32, or in f64 for f64
/// tensors. @see tolerances.md
struct Profile {
  std::string_view name;  ///< Such as "bf16".
  /// Operands and results may be rounded to this type, or kept wider.
  ElementType storage;
  bool may_flush_subnormals;  ///< Whether subnormals may count as zero.
};

/// f32, f16 and bf16.
std::span<const Profile> profiles();

/// Throws `Error` if there is none of that name.
const Profile& find_profile(std::string_view name);

/// The tensor, in its own type, with each value rounded to one that the profile stores exactly. On
/// such operands the judge's bounds are far tighter. Values that would overflow stay as they are.
Tensor fitted_to(const Profile& profile, const Tensor& tensor);

/// The model with all its constants fitted likewise.
Model fitted_to(const Profile& profile, const Model& model);

}  // namespace opref
