#pragma once

#include <stdexcept>

namespace pilotage {

/// A fault in what the user supplied. The command line exits with status 2 on these, and 1 on any other error.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace pilotage
