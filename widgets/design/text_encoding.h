#pragma once

#include <QStringConverter>
#include <optional>
#include <string>

namespace pilotage {

/// How a text file's bytes stood on disk, so that saving gives them back.
struct TextEncoding {
  /// Learns the encoding, and returns UTF-8 whose lines end in a line feed. Throws InputError, naming the file.
  std::string decode(const std::string& bytes, const std::string& file);
  std::string encode(const std::string& text) const;

  std::optional<QStringConverter::Encoding> marked;  ///< by a byte-order mark
  bool crlf = false;
};

}  // namespace pilotage
