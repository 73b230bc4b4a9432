#include "base/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <system_error>

#include "base/error.h"
#include "base/read_log.h"

namespace pilotage {
namespace {

/// False on failure, with errno set.
bool writeParts(const fs::path& path, int mode, std::span<const std::string_view> parts) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | mode, 0666);
  if (file < 0) return false;
  bool good = true;
  for (std::string_view rest : parts) {
    while (good && !rest.empty()) {
      const ssize_t written = ::write(file, rest.data(), rest.size());
      good = written >= 0 || errno == EINTR;
      if (written > 0) rest.remove_prefix(written);
    }
  }
  good = good && (mode == O_APPEND || ::fdatasync(file) == 0);
  return ::close(file) == 0 && good;
}

std::system_error writeError(const fs::path& path, int cause) {
  return {cause, std::generic_category(), "cannot write " + path.string()};
}

}  // namespace

std::string readFile(const fs::path& path, uintmax_t maxBytes) {
  ReadLog::note(path);
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error) throw InputError(fmt::format("cannot read {}: {}", path.string(), error.message()));
  if (size > maxBytes) {
    throw InputError(fmt::format("{} is larger than the limit of {} MB", path.string(), maxBytes >> 20));
  }
  std::string content(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(content.data(), static_cast<std::streamsize>(size))) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), std::generic_category().message(errno)));
  }
  return content;
}

void writeFile(const fs::path& path, std::span<const std::string_view> parts) {
  // Replacing must keep what writing in place would: a link's target, the permissions, and a refusal.
  std::error_code missing;
  const fs::file_status old = fs::status(path, missing);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    if (!writeParts(path, O_APPEND, parts)) throw writeError(path, errno);
    return;
  }
  if (fs::exists(old) && ::access(path.c_str(), W_OK) != 0) throw writeError(path, errno);
  const fs::path target = fs::exists(old) ? fs::canonical(path) : path;
  const fs::path partial = target.string() + ".partial";
  if (writeParts(partial, O_TRUNC, parts)) {
    if (fs::exists(old)) fs::permissions(partial, old.permissions(), missing);
    if (::rename(partial.c_str(), target.c_str()) == 0) return;
  }
  const int cause = errno;
  ::unlink(partial.c_str());
  throw writeError(path, cause);
}

void writeFile(const fs::path& path, std::string_view content) {
  writeFile(path, std::span(&content, 1));
}

void makeFolder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw InputError(fmt::format("cannot make the folder {}: {}", path.string(), error.message()));
}

void appendToFile(const fs::path& path, std::string_view content) {
  if (!writeParts(path, O_APPEND, std::span(&content, 1))) throw writeError(path, errno);
}

void flushFile(const fs::path& path) {
  if (!writeParts(path, 0, {})) throw writeError(path, errno);
}

}  // namespace pilotage
