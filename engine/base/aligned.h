#pragma once

#include <new>
#include <vector>

namespace pilotage {

template <class T>
struct CacheLineAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name
  static constexpr std::align_val_t kCacheLine{64};

  T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), kCacheLine)); }
  void deallocate(T* values, std::size_t /*count*/) { ::operator delete(values, kCacheLine); }
  template <class Other>
  struct rebind {                             // NOLINT(readability-identifier-naming)
    using other = CacheLineAllocator<Other>;  // NOLINT(readability-identifier-naming)
  };
  bool operator==(const CacheLineAllocator&) const = default;
};

/// Starts on a cache line, so that no wide load spans two.
template <class T>
using AlignedVector = std::vector<T, CacheLineAllocator<T>>;

}  // namespace pilotage
