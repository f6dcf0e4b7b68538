#include "src/memory.h"

#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <mutex>

#include "opref/reference/error.h"

namespace opref {
namespace {

constexpr size_t cache_line = 64;
constexpr size_t huge_page = size_t{2} << 20;
constexpr size_t least_cached_bytes = size_t{32} << 10;
constexpr size_t most_cached_bytes = size_t{128} << 20;
constexpr size_t most_cached_chunks = 64;

struct Chunk {
  void* memory;
  size_t bytes;
};

class ChunkCache {
 public:
  static ChunkCache& instance() {
    // Never destroyed: tensors may be freed while the process exits.
    static auto* const cache = new ChunkCache;
    return *cache;
  }

  /// The most recently freed chunk that fits without much waste; it is likely still in cache.
  Chunk take(size_t bytes) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(chunks_, [&](const Chunk& chunk) {
      return bytes <= chunk.bytes && chunk.bytes <= 2 * bytes;
    });
    if (found == chunks_.end()) return {};
    const Chunk chunk = *found;
    chunks_.erase(found);
    bytes_ -= chunk.bytes;
    return chunk;
  }

  void keep(Chunk chunk) {
    const std::scoped_lock lock(mutex_);
    chunks_.push_front(chunk);
    bytes_ += chunk.bytes;
    while (bytes_ > most_cached_bytes || chunks_.size() > most_cached_chunks) {
      bytes_ -= chunks_.back().bytes;
      std::free(chunks_.back().memory);
      chunks_.pop_back();
    }
  }

 private:
  ChunkCache() {
    const auto unlock = [] { instance().mutex_.unlock(); };
    pthread_atfork([] { instance().mutex_.lock(); }, unlock, unlock);
  }

  std::mutex mutex_;
  std::deque<Chunk> chunks_;
  size_t bytes_ = 0;
};

Chunk fresh_chunk(size_t bytes) {
  const size_t alignment = bytes >= huge_page ? huge_page : cache_line;
  const size_t rounded = (bytes / alignment + 1) * alignment;
  void* memory = std::aligned_alloc(alignment, rounded);
  if (memory == nullptr) throw Error("out of memory for {} bytes", bytes);
#ifdef MADV_HUGEPAGE
  if (alignment == huge_page) madvise(memory, rounded, MADV_HUGEPAGE);
#endif
  return {memory, rounded};
}

}  // namespace

std::shared_ptr<void> allocate(size_t bytes) {
  if (bytes < least_cached_bytes || bytes > most_cached_bytes) {
    return {fresh_chunk(bytes).memory, std::free};
  }
  Chunk chunk = ChunkCache::instance().take(bytes);
  if (chunk.memory == nullptr) chunk = fresh_chunk(bytes);
  return {chunk.memory, [chunk](void* /*memory*/) { ChunkCache::instance().keep(chunk); }};
}

}  // namespace opref
