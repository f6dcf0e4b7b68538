#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "opref/graph/model.h"

namespace opref {

/// What a plugin declares of its arithmetic. @see profiles.md
struct Profile {
  /// What reports call it.
  std::string name = "f32";
  /// Float operands and results may be rounded to this type, or kept wider: f32, f16 or bf16.
  ElementType storage = ElementType::f32;
  /// Whether subnormal operands and results may become zero.
  bool may_flush_subnormals = false;
  /// The type of the arithmetic on tensors that it can hold. Others are computed in f32 or f64.
  ElementType compute = ElementType::f32;
  /// The same for the partial results of sums.
  ElementType accumulator = ElementType::f32;
  /// Types that the plugin handles as narrower ones: f64 as f32, or an integer type as another or
  /// as f32. Values beyond what the narrower type holds are not judged.
  std::map<ElementType, ElementType> computed_as;
  /// Whether integers may saturate. Those that overflow are then not judged.
  bool may_saturate_integers = false;

  /// The narrower type that floats of `type` may be kept in; `type` if there is none.
  ElementType stored_as(ElementType type) const;

  /// The type that floats of `type` are computed in.
  ElementType compute_type(ElementType type) const;

  /// The type that floats of `type` are summed in.
  ElementType accumulator_type(ElementType type) const;
};

/// f32, f16 and bf16.
std::span<const Profile> profiles();

/// Throws `Error` if there is none of that name.
const Profile& find_profile(std::string_view name);

/// Throws `Error` if a field holds a type that the judge has no bounds for.
void check_profile(const Profile& profile);

/// The tensor, in its own type, with each value rounded to one that the profile stores exactly. On
/// such operands the judge's bounds are far tighter. Values that would overflow stay as they are.
Tensor fitted_to(const Profile& profile, const Tensor& tensor);

/// The model with all its constants fitted likewise.
Model fitted_to(const Profile& profile, const Model& model);

}  // namespace opref
