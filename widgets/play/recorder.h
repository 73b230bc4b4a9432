#pragma once

#include <QString>
#include <functional>

#include "drive/recording.h"

namespace pilotage {

/// Writes a complete recording as a video (.mp4, .gif) or as its tracks (.png, .svg, .csv), whole or not at all.
/// `progress` gets the share done, and cancels by returning false. Throws. It needs a QGuiApplication, but no
/// display.
void record(const Recording& recording, const QString& file, const std::function<bool(double)>& progress);

}  // namespace pilotage
