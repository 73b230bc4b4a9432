#pragma once

#include <QDateTime>
#include <QStringList>
#include <filesystem>

namespace pilotage {

// The user's runs and sweeps, newest first: those in the runs folder, and those opened from elsewhere.
QStringList knownRuns();
QStringList knownSweeps();

/// Lists this run or sweep from now on, wherever it is.
void rememberFolder(const std::filesystem::path& folder);

QDateTime lastChange(const QString& folder);

}  // namespace pilotage
