#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pilotage {

/// Changes only ASCII letters, whatever the locale.
std::string inLowerCase(std::string_view text);

/// true, yes or on, and false, no or off, in any letter case.
std::optional<bool> spelledFlag(std::string_view text);

/// The fewest slips that turn one into the other: a letter added, dropped or changed, or two neighbours swapped.
size_t editDistance(std::string_view a, std::string_view b);

}  // namespace pilotage
