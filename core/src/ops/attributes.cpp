#include "opref/ops/attributes.h"

#include <algorithm>

#include "opref/types/text.h"

namespace opref {
namespace {

using Enum = AttributeSlots::Enum;

std::string first_spelling(std::string_view spellings) {
  return std::string(split(spellings, '|')[0]);
}

std::vector<std::string> choices_of(const Enum& member) {
  std::vector<std::string> choices(member.names.size());
  std::ranges::transform(member.names, choices.begin(), first_spelling);
  return choices;
}

template <class T>
T& alternative(AttributeValue& value) {
  if (!std::holds_alternative<T>(value)) throw Error("the value has the wrong type");
  return std::get<T>(value);
}

AttributeValue read(const auto* member) { return *member; }
AttributeValue read(const Enum& member) { return first_spelling(member.names[*member.value]); }

template <class T>
void write(T* member, AttributeValue& value) {
  *member = std::move(alternative<T>(value));
}

void write(const Enum& member, AttributeValue& value) {
  const std::string wanted = lower_case(trim(alternative<std::string>(value)));
  for (size_t i = 0; i < member.names.size(); ++i) {
    if (std::ranges::count(split(member.names[i], '|'), wanted) == 0) continue;
    *member.value = static_cast<uint8_t>(i);
    return;
  }
  throw Error("{} is not one of {}", quote(wanted), join(choices_of(member)));
}

}  // namespace

void AttributeSlots::add(std::string_view name, Member member, AttributeRules rules) {
  slots_.push_back({name, member, rules});
}

AttributeValue AttributeSlots::Slot::get() const {
  return std::visit([](const auto& place) { return read(place); }, member);
}

void AttributeSlots::Slot::set(AttributeValue value) const {
  std::visit([&](const auto& place) { write(place, value); }, member);
}

AttributeInfo AttributeSlots::Slot::info() const {
  const auto* enumeration = std::get_if<Enum>(&member);
  return {name, rules, get(),
          enumeration != nullptr ? choices_of(*enumeration) : std::vector<std::string>{}};
}

}  // namespace opref
