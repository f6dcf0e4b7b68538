#include "opref/ops/catalog.h"

#include <algorithm>
#include <map>

#include "opref/types/text.h"

namespace opref {

const CatalogEntry& find_op(std::string_view name) {
  const auto found = std::ranges::find(catalog(), name, &CatalogEntry::name);
  if (found == catalog().end()) throw Error("there is no op {}", quote(name));
  return *found;
}

const CatalogEntry* find_in_opset(std::string_view ir_type, int64_t opset) {
  static const auto table = [] {
    std::map<std::pair<std::string, int64_t>, const CatalogEntry*> entries;
    for (const CatalogEntry& entry : catalog()) {
      for (const int number : entry.opsets) entries[{lower_case(entry.ir_type), number}] = &entry;
    }
    return entries;
  }();
  const auto found = table.find({lower_case(ir_type), opset});
  return found == table.end() ? nullptr : found->second;
}

}  // namespace opref
