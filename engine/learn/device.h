#pragma once

#include <string>
#include <vector>

namespace pilotage {

inline const std::string kCpu = "cpu";

/// Where this build can train on this computer: "cpu", then "cuda" if there is a GPU, or "cuda:N" for each of
/// several.
std::vector<std::string> availableDevices();

/// Throws InputError, with the cause, unless training can run on the device.
void checkDevice(const std::string& name);

}  // namespace pilotage
