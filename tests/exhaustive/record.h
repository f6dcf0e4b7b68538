#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace opref::exhaustive {

/// A file of the chunks that were found right, with a line for each.
class Record {
 public:
  struct Entry {
    uint64_t build;   ///< The program that computed the results, and its instruction set.
    uint64_t digest;  ///< Of the results.
  };

  explicit Record(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::string chunk;
    // A line that was cut short has no full stop, and what follows it is lost too.
    char stop = 0;
    for (Entry entry{}; file >> chunk >> entry.build >> entry.digest >> stop && stop == '.';) {
      entries_[chunk] = entry;
    }
    file_.exceptions(std::ios::failbit | std::ios::badbit);
    file_.open(path);
    for (const auto& [name, entry] : entries_) add(name, entry);
  }

  /// What an earlier run has added.
  std::optional<Entry> find(const std::string& chunk) const {
    const auto found = entries_.find(chunk);
    return found == entries_.end() ? std::nullopt : std::optional(found->second);
  }

  void add(const std::string& chunk, Entry entry) {
    const std::scoped_lock lock(mutex_);
    file_ << chunk << ' ' << entry.build << ' ' << entry.digest << ".\n" << std::flush;
  }

 private:
  std::map<std::string, Entry> entries_;
  std::mutex mutex_;
  std::ofstream file_;
};

}  // namespace opref::exhaustive
