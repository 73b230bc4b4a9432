#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace pilotage {

namespace fs = std::filesystem;

/// Throws InputError, naming the file and the cause, if it cannot be read or is larger than `maxBytes`.
std::string readFile(const fs::path& path, uintmax_t maxBytes = UINTMAX_MAX);

/// Replaces the file whole or not at all, even if the process is killed or the disk is full.
void writeFile(const fs::path& path, std::span<const std::string_view> parts);
void writeFile(const fs::path& path, std::string_view content);

/// With its parents. Throws InputError.
void makeFolder(const fs::path& path);

void appendToFile(const fs::path& path, std::string_view content);
/// Returns once what was appended is on the disk.
void flushFile(const fs::path& path);

}  // namespace pilotage
