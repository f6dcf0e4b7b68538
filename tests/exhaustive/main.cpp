// Checks each oracle's op on all 2^32 f32 values.
// Usage: exhaustive_tests RECORD [--sample=N] [NAME...]
//
// A sample checks every Nth piece of each chunk, and leaves the record as it is.

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <ctime>
#include <numeric>
#include <random>
#include <sstream>

#include "exhaustive/checker.h"
#include "exhaustive/record.h"
#include "opref/reference/error.h"
#include "opref/reference/isa.h"
#include "opref/reference/parallel.h"

namespace opref::exhaustive {
namespace {

constexpr int64_t piece_size = 1 << 14;  ///< The values of one call.
constexpr int64_t chunk_size = 1 << 22;  ///< The values of one line of the record.
constexpr int64_t chunk_count = (int64_t{1} << 32) / chunk_size;
constexpr int most_shown = 10;

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

uint64_t build_id(const char* program) {
  std::ostringstream bytes;
  if (!(bytes << std::ifstream(program, std::ios::binary).rdbuf())) {
    throw Error("cannot read {}; start it by its path", program);
  }
  return std::hash<std::string>{}(bytes.str() + std::string(active_isa()));
}

/// Adds a piece's results to a digest, by a universal hash that vectorises.
uint64_t digested(uint64_t digest, const Tensor& y) {
  static const std::vector<uint32_t> keys = [] {
    std::vector<uint32_t> drawn(piece_size);
    std::ranges::generate(drawn, [random = std::mt19937()]() mutable { return random() | 1; });
    return drawn;
  }();
  return std::inner_product(keys.begin(), keys.end(), y.data<uint32_t>(),
                            digest * 0x9E3779B97F4A7C15, std::plus{},
                            [](uint64_t key, uint64_t bits) { return key * bits; });
}

struct Settings {
  Record* record;  ///< Null for a sample.
  uint64_t build;
  int64_t stride;
};

/// One oracle's way through all chunks.
class Sweep {
 public:
  Sweep(const Oracle& oracle, Settings settings) : oracle_(&oracle), settings_(settings) {}

  /// Prints a line of the summary, and returns how many results are wrong.
  int64_t run() {
    std::atomic<int64_t> next = 0;
    parallel_for(num_threads(), 1e9, [&](int64_t /*begin*/, int64_t /*end*/) {
      for (int64_t chunk = next++; chunk < chunk_count; chunk = next++) {
        if (isatty(STDERR_FILENO) != 0) {
          fmt::print(stderr, "{} {}%\r", oracle_->name, 100 * chunk / chunk_count);
        }
        visit(chunk);
      }
    });
    fmt::print("{:<28}{:>12}{:>12}{:>8}{:>8.1f}{:>9.1f} at {:.3g}\n", oracle_->name,
               checked_.load(), recalled_.load(), wrong_.load(), seconds_, slowest_.first,
               slowest_.second);
    std::fflush(stdout);
    return wrong_;
  }

 private:
  void visit(int64_t chunk) {
    const double start = thread_seconds();
    const std::string name = fmt::format("{}:{}", oracle_->name, chunk);
    if (settings_.record == nullptr) {
      check(chunk);
    } else if (const auto entry = settings_.record->find(name);
               entry && still_holds(chunk, *entry)) {
      recalled_ += chunk_size;
      if (entry->build != settings_.build) {
        settings_.record->add(name, {settings_.build, entry->digest});
      }
    } else if (const std::optional<uint64_t> digest = check(chunk)) {
      settings_.record->add(name, {settings_.build, *digest});
    }
    const std::scoped_lock lock(mutex_);
    seconds_ += thread_seconds() - start;
  }

  /// Another build has only to give the same results.
  bool still_holds(int64_t chunk, Record::Entry entry) {
    return entry.build == settings_.build ||
           entry.digest == evaluate(chunk, [](const Tensor& /*x*/, const Tensor& /*y*/) {});
  }

  /// The digest of the chunk's results, if all are right.
  std::optional<uint64_t> check(int64_t chunk) {
    Checker checker(*oracle_, ElementType::f32);
    bool is_right = true;
    const uint64_t digest = evaluate(chunk, [&](const Tensor& x, const Tensor& y) {
      checked_ += x.size();
      for (const int64_t i : checker.check_runs(x, y)) {
        is_right = false;
        if (wrong_++ >= most_shown) continue;
        const float argument = x.data<float>()[i];
        fmt::print("{} of {:a} is {:a}, not {:a}\n", oracle_->name, argument, y.data<float>()[i],
                   checker.expected(argument));
      }
    });
    return is_right ? std::optional(digest) : std::nullopt;
  }

  /// Runs the op on each piece of the chunk, and returns the digest of the results.
  uint64_t evaluate(int64_t chunk, FunctionRef<void(const Tensor&, const Tensor&)> use) {
    const int64_t begin = chunk * chunk_size;
    const auto first_value = std::bit_cast<float>(static_cast<uint32_t>(begin));
    // An oracle that has come to mean another function voids the record too.
    const double meaning = Checker(*oracle_, ElementType::f32).expected(first_value);
    auto digest = std::bit_cast<uint64_t>(meaning);
    Tensor x(ElementType::f32, {piece_size});
    double seconds = 0;
    double count = 0;
    for (int64_t first = begin; first < begin + chunk_size;
         first += settings_.stride * piece_size) {
      std::iota(x.data<uint32_t>(), x.data<uint32_t>() + piece_size, static_cast<uint32_t>(first));
      const double start = thread_seconds();
      const Tensor y = oracle_->evaluate(x);
      seconds += thread_seconds() - start;
      count += piece_size;
      digest = digested(digest, y);
      use(x, y);
    }
    const std::scoped_lock lock(mutex_);
    slowest_ = std::max(slowest_, {1e9 * seconds / count, first_value});
    return digest;
  }

  const Oracle* oracle_;
  Settings settings_;
  std::atomic<int64_t> checked_ = 0;
  std::atomic<int64_t> recalled_ = 0;
  std::atomic<int64_t> wrong_ = 0;

  std::mutex mutex_;
  double seconds_ = 0;
  std::pair<double, float>
      slowest_;  ///< The op's nanoseconds a value, and where that chunk starts.
};

/// Those of the names, each with or without its version; all if there are none.
std::vector<Oracle> chosen(const std::vector<std::string>& names) {
  if (names.empty()) return oracles();
  std::vector<Oracle> found;
  for (const std::string& name : names) {
    const size_t before = found.size();
    std::ranges::copy_if(oracles(), std::back_inserter(found), [&](const Oracle& oracle) {
      return oracle.name == name || oracle.name.starts_with(name + "-");
    });
    if (found.size() == before) throw Error("no oracle is named {}", name);
  }
  return found;
}

int run(std::span<char*> arguments) {
  if (arguments.size() < 2) throw Error("usage: exhaustive_tests RECORD [--sample=N] [NAME...]");
  constexpr std::string_view sample = "--sample=";
  int64_t stride = 1;
  std::vector<std::string> names;
  for (const std::string argument : arguments.subspan(2)) {
    if (argument.starts_with(sample)) {
      stride = std::clamp(std::stoi(argument.substr(sample.size())), 1, 256);
    } else {
      names.push_back(argument);
    }
  }
  const std::vector<Oracle> selection = chosen(names);
  Record record(arguments[1]);
  const Settings settings{stride == 1 ? &record : nullptr, build_id(arguments[0]), stride};

  fmt::print("{:<28}{:>12}{:>12}{:>8}{:>8}   Slowest chunk, ns\n", "Function", "Checked",
             "On record", "Wrong", "CPU s");
  int64_t wrong = 0;
  for (const Oracle& oracle : selection) wrong += Sweep(oracle, settings).run();
  fmt::print("{} wrong results in {} functions on {}, on {}.\n", wrong, selection.size(),
             stride == 1 ? "all f32 values" : "a sample", active_isa());
  return wrong == 0 ? 0 : 1;
}

}  // namespace
}  // namespace opref::exhaustive

int main(int count, char** arguments) {
  try {
    return opref::exhaustive::run({arguments, static_cast<size_t>(count)});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
