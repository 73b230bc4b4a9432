#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"

namespace pilotage {

using Json = nlohmann::ordered_json;

/// On one line unless `indent` is given. Bytes that are not UTF-8 become the replacement character.
inline std::string jsonText(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Puts the format's version and this release's before the content.
inline void writeVersioned(const fs::path& file, int format, const Json& content) {
  Json json{{"format", format}, {"release", PILOTAGE_VERSION}};
  json.update(content);
  writeFile(file, jsonText(json, 2) + "\n");
}

/// What `read` makes of such a file. Throws InputError if it is damaged, or newer than `format`.
template <class Read>
auto readVersioned(const fs::path& file, int format, Read read) {
  try {
    const Json json = Json::parse(readFile(file, 64 << 20));
    if (json.at("format").get<int64_t>() > format) throw newerFormat(file.string(), json.at("release"));
    return read(json);
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("{} is damaged: {}", file.string(), error.what()));
  }
}

}  // namespace pilotage
