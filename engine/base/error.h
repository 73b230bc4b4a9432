#pragma once

#include <stdexcept>
#include <string>

namespace pilotage {

/// A fault in what the user supplied. The command line exits with status 2 on these, and 1 on any other error.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline InputError newerFormat(const std::string& file, const std::string& release) {
  return InputError{file + " was written by Pilotage " + release +
                    ", in a newer format; open it with that release"};
}

}  // namespace pilotage
