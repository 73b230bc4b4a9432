#include "train/run_lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

namespace pilotage {
namespace {

InputError lockError(const fs::path& folder, int cause) {
  if (cause == EAGAIN) return InputError{fmt::format("{} is being trained; stop that first", folder.string())};
  return InputError{fmt::format("cannot lock {}: {}", folder.string(), std::generic_category().message(cause))};
}

bool stillNames(const fs::path& file, int descriptor) {
  struct stat named {};
  struct stat opened {};
  return ::stat(file.c_str(), &named) == 0 && ::fstat(descriptor, &opened) == 0 && named.st_ino == opened.st_ino;
}

}  // namespace

// NFS passes a lock to its server only for a regular file, and an exclusive one only if that is open for writing.
// A lock of the open file description, unlike a plain POSIX lock, also keeps out this process's other threads.
RunLock::RunLock(const fs::path& folder) : file_(fileIn(folder)) {
  // A folder that this user cannot write can still be copied, unless someone else is training in it.
  const bool readOnly = ::access(folder.c_str(), W_OK) != 0 && (errno == EACCES || errno == EROFS);
  while (true) {
    descriptor_ = ::open(file_.c_str(), O_CLOEXEC | (readOnly ? O_RDONLY : O_RDWR | O_CREAT), 0666);
    if (descriptor_ < 0 && readOnly && errno == ENOENT) return;
    if (descriptor_ < 0) throw lockError(folder, errno);
    struct flock whole {};
    whole.l_type = readOnly ? F_RDLCK : F_WRLCK;
    const int cause = ::fcntl(descriptor_, F_OFD_SETLK, &whole) == 0 ? 0 : errno;
    // The last holder may have removed the file between the opening and the locking.
    if (cause == 0 && stillNames(file_, descriptor_)) return;
    ::close(descriptor_);
    if (cause != 0) throw lockError(folder, cause == EACCES ? EAGAIN : cause);
  }
}

RunLock::~RunLock() {
  if (descriptor_ < 0) return;
  if (stillNames(file_, descriptor_)) ::unlink(file_.c_str());
  ::close(descriptor_);
}

}  // namespace pilotage
