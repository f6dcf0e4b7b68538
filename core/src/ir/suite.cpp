#include "opref/ir/suite.h"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "opref/ir/bytes.h"
#include "opref/ir/ir.h"
#include "src/ir/spelling.h"

namespace opref {
namespace {

using Json = nlohmann::json;
using Path = std::filesystem::path;

constexpr int suite_version = 1;

std::string contents_of(const Path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("cannot open the file");
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

StoredTensor tensor_of(const Path& folder, const Json& entry, const char* key) {
  return {ir::parse_element_type(entry.at("type").get<std::string>()),
          entry.at("shape").get<Shape>(), folder / entry.at(key).get<std::string>()};
}

StoredRun run_of(const Path& folder, const Json& entry) {
  StoredRun run;
  for (const Json& input : entry.at("inputs")) {
    run.inputs.push_back(tensor_of(folder, input, "file"));
  }
  for (const Json& output : entry.at("outputs")) {
    if (!output.contains("file")) continue;
    run.expected.push_back({tensor_of(folder, output, "file")});
    if (output.contains("upper")) run.expected.back().upper = tensor_of(folder, output, "upper");
  }
  return run;
}

StoredCase case_of(const Path& folder, const Json& entry) {
  StoredCase stored{.name = entry.at("name").get<std::string>(),
                    .model_path = folder / entry.at("model").get<std::string>(),
                    .runs = {run_of(folder, entry)},
                    .is_random = entry.value("random", false),
                    .violates = entry.value("violates", "")};
  for (const Json& run : entry.value("later_runs", Json::array())) {
    stored.runs.push_back(run_of(folder, run));
  }
  return stored;
}

}  // namespace

Tensor StoredTensor::read() const {
  try {
    const std::string bytes = contents_of(file);
    return from_bytes(type, shape, std::as_bytes(std::span(bytes)));
  } catch (const Error& error) {
    throw Error("{}: {}", file.string(), error.what());
  }
}

Tensors StoredRun::read_inputs() const {
  Tensors tensors(inputs.size());
  std::ranges::transform(inputs, tensors.begin(), &StoredTensor::read);
  return tensors;
}

Model StoredCase::read_model() const {
  return opref::read_model(model_path, violates.empty() ? Violations::refuse : Violations::keep);
}

std::vector<StoredCase> read_suite(const Path& folder) {
  const Path path = folder / "manifest.json";
  try {
    const Json manifest = Json::parse(contents_of(path));
    if (manifest.at("format") != "opref-suite") throw Error("its format is another");
    if (const int version = manifest.at("version"); version != suite_version) {
      throw Error("it has version {}, and this opref reads {}", version, suite_version);
    }
    std::vector<StoredCase> cases;
    for (const Json& entry : manifest.at("cases")) cases.push_back(case_of(folder, entry));
    return cases;
  } catch (const std::exception& error) {
    throw Error("{} is not the manifest of a suite: {}", path.string(), error.what());
  }
}

}  // namespace opref
