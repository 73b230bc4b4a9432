#pragma once

#include <QString>
#include <string>

#include "config/problem.h"

namespace pilotage {

/// Three significant figures with k or M: "1.25M".
QString shortNumber(double value);
QString percent(double share);
/// "8 s", "3 min 05 s", "2 h 10 min".
QString duration(double seconds);
/// A name from a scenario as a heading: "open_water" becomes "Open water".
QString heading(const std::string& name);
/// A problem without its file and line.
QString sentence(const Problem& problem);

}  // namespace pilotage
