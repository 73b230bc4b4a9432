#pragma once

#include <map>
#include <string>
#include <string_view>

namespace pilotage {

/// The text of each file in scenarios/, by name. It is built into the program.
const std::map<std::string, std::string_view>& shippedScenarios();

}  // namespace pilotage
