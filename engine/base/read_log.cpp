#include "base/read_log.h"

#include <algorithm>
#include <utility>

namespace pilotage {
namespace {

thread_local ReadLog* innermost = nullptr;

}  // namespace

ReadLog::ReadLog() : outer_(std::exchange(innermost, this)) {}

ReadLog::~ReadLog() {
  innermost = outer_;
}

void ReadLog::note(const fs::path& file) {
  for (ReadLog* log = innermost; log != nullptr; log = log->outer_) log->files_.push_back(file);
}

bool ReadLog::holds(const fs::path& file) const {
  std::error_code missing;
  return std::ranges::any_of(files_, [&](const fs::path& read) { return fs::equivalent(read, file, missing); });
}

}  // namespace pilotage
