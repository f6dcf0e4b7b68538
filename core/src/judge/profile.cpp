#include "opref/judge/profile.h"

#include <algorithm>
#include <cmath>

#include "opref/ops/infrastructure.h"
#include "opref/types/text.h"
#include "src/judge/ball.h"

namespace opref {

std::span<const Profile> profiles() {
  static constexpr std::array<Profile, 3> all{{
      {"f32", ElementType::f32, false},
      {"f16", ElementType::f16, false},
      {"bf16", ElementType::bf16, true},
  }};
  return all;
}

const Profile& find_profile(std::string_view name) {
  const auto found = std::ranges::find(profiles(), name, &Profile::name);
  if (found == profiles().end()) {
    throw Error("there is no profile {}; use f32, f16 or bf16", quote(name));
  }
  return *found;
}

Tensor fitted_to(const Profile& profile, const Tensor& tensor) {
  if (!is_float(tensor.type()) || profile.storage == ElementType::f32) return tensor;
  const Tensor wide = judge::widened(tensor);
  const auto unless_overflowed = [](double value, double near) {
    return std::isfinite(near) ? near : value;
  };
  const Tensor near = judge::rounded(judge::rounded(wide, profile.storage), tensor.type());
  return reference::converted(judge::map(unless_overflowed, wide, near), tensor.type());
}

Model fitted_to(const Profile& profile, const Model& model) {
  return with_ops(model, [&](const Node& node) {
    const auto* constant = node.op.as<v1::Constant>();
    return constant != nullptr ? v1::Constant{fitted_to(profile, constant->value)} : node.op;
  });
}

}  // namespace opref
