#pragma once

#include <memory>
#include <string>

#include "base/files.h"
#include "learn/policy.h"

namespace pilotage {

/// All that is needed to play a policy. The file holds only numbers and text, so opening it runs nothing.
struct PolicyFile {
  /// Throws InputError.
  static PolicyFile read(const fs::path& path);
  static PolicyFile parse(std::string bytes, const std::string& name);
  void write(const fs::path& path) const;

  std::shared_ptr<const Policy> policy;
  std::string scenario;  ///< resolved YAML
  int64_t steps = 0;     ///< of training
};

/// As JSON, in the form that a policy file has them.
std::string spacesText(const Spaces& spaces);
Spaces parseSpaces(const std::string& text);

}  // namespace pilotage
