#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/error.h"

namespace pilotage {

/// A text that values were read from: a file, or an option of the command line.
struct Source {
  std::string name;
  std::string text;
};

/// Where a value was written. Lines and columns count from 1; 0 means that the source has no lines.
struct Origin {
  std::shared_ptr<const Source> source;
  int line = 0;
  int column = 0;
};

enum class Severity { Error, Warning };

struct Problem {
  Severity severity = Severity::Error;
  std::string file;
  int line = 0;
  std::string path;     ///< keys joined by dots
  std::string message;  ///< what is wrong and what to do

  static Problem at(const Origin& origin, std::string path, std::string message,
                    Severity severity = Severity::Error);
  /// "file:line: error: path: message"
  std::string describe() const;
  bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

bool hasErrors(const Problems& problems);

class ScenarioError : public InputError {
 public:
  explicit ScenarioError(Problems problems);
  const Problems& problems() const { return problems_; }

 private:
  Problems problems_;
};

/// Advice for a name that is not among `valid`: the nearest one, and all of them if they are few.
std::string suggestName(const std::string& name, const std::vector<std::string>& valid);

}  // namespace pilotage
