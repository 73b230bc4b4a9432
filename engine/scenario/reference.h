#pragma once

#include <string>

namespace pilotage {

/// Every parameter and signal as Markdown, made from their declarations.
std::string scenarioReference();

}  // namespace pilotage
