#pragma once

#include <map>
#include <string>
#include <string_view>

namespace pilotage {

/// The bytes of each file in policies/, by the name of its scenario. They are built into the program.
const std::map<std::string, std::string_view>& shippedPolicies();

}  // namespace pilotage
