#include "opref/judge/profile.h"

#include <algorithm>
#include <cmath>

#include "opref/ops/infrastructure.h"
#include "opref/types/text.h"
#include "src/judge/ball.h"

namespace opref {

namespace {

ElementType arithmetic_type(ElementType declared, ElementType stored) {
  if (stored == ElementType::f64) return stored;
  return judge::holds_all_of(declared, stored) ? declared : ElementType::f32;
}

void check_float(std::string_view field, ElementType type) {
  if (type == ElementType::f32 || type == ElementType::f16 || type == ElementType::bf16) return;
  throw Error("{} is {}, but must be f32, f16 or bf16", field, type);
}

bool is_narrowing(ElementType from, ElementType to) {
  if (!is_integer(from)) return from == ElementType::f64 && to == ElementType::f32;
  return is_integer(to) ? highest_integer(to) < highest_integer(from) : is_float(to);
}

}  // namespace

ElementType Profile::stored_as(ElementType type) const {
  if (storage != ElementType::f32 && !judge::holds_all_of(storage, type)) return storage;
  // f32 storage leaves f64 tensors alone: an op on them promises f64's precision.
  return is_float(type) && computed_as.contains(type) ? computed_as.at(type) : type;
}

ElementType Profile::compute_type(ElementType type) const {
  return arithmetic_type(compute, stored_as(type));
}

ElementType Profile::accumulator_type(ElementType type) const {
  return arithmetic_type(accumulator, stored_as(type));
}

std::span<const Profile> profiles() {
  static const std::array<Profile, 3> all{{
      {"f32", ElementType::f32, false},
      {"f16", ElementType::f16, false},
      {"bf16", ElementType::bf16, true},
  }};
  return all;
}

void check_profile(const Profile& profile) {
  check_float("storage", profile.storage);
  check_float("compute", profile.compute);
  check_float("accumulator", profile.accumulator);
  for (const auto& [from, to] : profile.computed_as) {
    if (is_narrowing(from, to)) continue;
    throw Error(
        "{} cannot be computed as {}; only f64 can as f32, and an integer type as a "
        "narrower one or a float",
        from, to);
  }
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
