#pragma once

#include <memory>
#include <string>

#include "base/error.h"
#include "base/files.h"
#include "policy/policy.h"

namespace pilotage {

/// A name that stands for no policy.
class UnknownPolicy : public InputError {
 public:
  using InputError::InputError;
};

/// All that is needed to play a policy. The file holds only numbers and text, so opening it runs nothing.
struct PolicyFile {
  /// Of a run folder (its best), of a policy file, or of a study's name. Throws InputError.
  static PolicyFile find(const std::string& name);
  /// Throws InputError.
  static PolicyFile read(const fs::path& path);
  static PolicyFile parse(std::string bytes, const std::string& name);
  void write(const fs::path& path) const;

  Policies policies;
  std::string scenario;  ///< resolved YAML
  int64_t steps = 0;     ///< of training
};

/// As JSON, in the form that a policy file has them.
std::string spacesText(const std::vector<Spaces>& spaces);
std::vector<Spaces> parseSpaces(const std::string& text);

}  // namespace pilotage
