#include "policy/safetensors.h"

#include <fmt/format.h>
#include <zlib.h>

#include <bit>

#include "base/json.h"

namespace pilotage {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

constexpr size_t kLengthBytes = sizeof(uint64_t);
// The checksum is the header's first entry, and covers everything after itself.
constexpr std::string_view kOpening = R"({"__metadata__":{"crc32":")";
constexpr size_t kChecksumDigits = 8;
constexpr size_t kCheckedFrom = kLengthBytes + kOpening.size() + kChecksumDigits;

std::string checksum(std::span<const std::string_view> parts) {
  uLong crc = 0;
  for (const std::string_view part : parts) {
    if (!part.empty()) crc = crc32_z(crc, reinterpret_cast<const Bytef*>(part.data()), part.size());
  }
  return fmt::format("{:08x}", crc);
}

std::string headerOf(const Archive& archive, FileKind kind) {
  nlohmann::ordered_json header = {{"__metadata__",
                                    {{"crc32", std::string(kChecksumDigits, '0')},
                                     {"kind", kind.name},
                                     {"format", std::to_string(kind.version)},
                                     {"release", PILOTAGE_VERSION}}}};
  for (const auto& [key, text] : archive.texts) header["__metadata__"][key] = text;
  auto& entries = header.get_ref<nlohmann::ordered_json::object_t&>();
  entries.reserve(archive.arrays.size() + 1);
  size_t offset = 0;
  for (const auto& [name, array] : archive.arrays) {
    const size_t end = offset + array.bytes.size();
    entries.push_back({name, {{"dtype", array.type}, {"shape", array.shape}, {"data_offsets", {offset, end}}}});
    offset = end;
  }
  std::string text = jsonText(header);
  text.append(-text.size() % 8, ' ');
  const uint64_t length = text.size();
  return std::string(reinterpret_cast<const char*>(&length), kLengthBytes) + text;
}

void readEntries(std::string_view content, Archive& archive) {
  uint64_t length = 0;
  content.copy(reinterpret_cast<char*>(&length), kLengthBytes);
  if (length > content.size() - kLengthBytes) throw std::out_of_range("header");
  const auto header = nlohmann::json::parse(content.substr(kLengthBytes, length));
  const std::string_view data = content.substr(kLengthBytes + length);
  size_t covered = 0;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") {
      entry.get_to(archive.texts);
      continue;
    }
    const auto [begin, end] = entry.at("data_offsets").get<std::array<size_t, 2>>();
    archive.arrays[name] = {entry.at("dtype"), entry.at("shape"), data.substr(begin, end - begin)};
    covered += end - begin;
  }
  if (covered != data.size()) throw std::out_of_range("data");
}

}  // namespace

void writeSafetensors(const fs::path& path, const Archive& archive, FileKind kind) {
  std::string header = headerOf(archive, kind);
  std::vector<std::string_view> parts{std::string_view(header).substr(kCheckedFrom)};
  for (const auto& entry : archive.arrays) parts.push_back(entry.second.bytes);
  header.replace(kCheckedFrom - kChecksumDigits, kChecksumDigits, checksum(parts));
  parts[0] = header;
  writeFile(path, parts);
}

Archive parseSafetensors(std::string content, const std::string& name, FileKind kind) {
  Archive archive;
  const std::string_view bytes = archive.buffers.emplace_back(std::move(content));
  if (bytes.size() < kCheckedFrom || bytes.substr(kLengthBytes, kOpening.size()) != kOpening) {
    throw DamagedFile(fmt::format("{} is not a Pilotage {}, or its start is damaged", name, kind.name));
  }
  try {
    const std::string_view checked = bytes.substr(kCheckedFrom);
    if (bytes.substr(kCheckedFrom - kChecksumDigits, kChecksumDigits) != checksum({&checked, 1})) {
      throw std::out_of_range("checksum");
    }
    readEntries(bytes, archive);
  } catch (const std::exception&) {
    throw DamagedFile(fmt::format("{} is damaged: it was cut short or changed after it was written", name));
  }
  if (archive.texts["kind"] != kind.name) {
    throw InputError(fmt::format("{} is a {}, not a {}", name, archive.texts["kind"], kind.name));
  }
  if (std::strtol(archive.texts["format"].c_str(), nullptr, 10) > kind.version) {
    throw newerFormat(name, archive.texts["release"]);
  }
  return archive;
}

}  // namespace pilotage
