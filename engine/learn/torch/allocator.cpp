#include "learn/torch/allocator.h"

#include <c10/core/CPUAllocator.h>
#include <malloc.h>
#include <torch/version.h>

#include <cstring>
#include <memory>
#include <mutex>

namespace pilotage {
namespace {

/// LibTorch's own calls `posix_memalign`, which in glibc cannot reuse a block of the same size once a small lasting
/// allocation sits beside it. A run's memory would then grow by hundreds of megabytes.
struct PlainAllocator : c10::Allocator {
  static c10::DataPtr make(size_t bytes) {
    constexpr size_t kAlignment = 64;
    size_t room = bytes + kAlignment;
    void* block = std::malloc(room);
    if (block == nullptr) throw std::bad_alloc();
    void* start = block;
    return {std::align(kAlignment, bytes, start, room), block, std::free, at::kCPU};
  }

#if TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR >= 203
  c10::DataPtr allocate(size_t bytes) override {
    return make(bytes);
  }
  void copy_data(void* to, const void* from, size_t bytes) const override {
    std::memcpy(to, from, bytes);
  }
#else
  c10::DataPtr allocate(size_t bytes) const override {
    return make(bytes);
  }
#endif
};

}  // namespace

void prepareAllocation() {
  static PlainAllocator allocator;
  static std::once_flag once;
  std::call_once(once, [] {
    c10::SetCPUAllocator(&allocator, 1);
    // Without these, each freed tensor would go back to the kernel.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
  });
}

}  // namespace pilotage
