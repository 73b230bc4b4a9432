#include "base/archive.h"

#include "base/error.h"

namespace pilotage {

const Archive::Array& Archive::array(const std::string& name, std::string_view type) const {
  const auto found = arrays.find(name);
  if (found == arrays.end() || found->second.type != type) throw InputError("it lacks the array '" + name + "'");
  return found->second;
}

const std::string& Archive::text(const std::string& name) const {
  const auto found = texts.find(name);
  if (found == texts.end()) throw InputError("it lacks the entry '" + name + "'");
  return found->second;
}

StateIo StateIo::scope(const std::string& name) const {
  StateIo inner = *this;
  inner.prefix_ += name + ".";
  return inner;
}

void StateIo::transfer(const std::string& name, std::string type, std::vector<int64_t> shape,
                       std::span<std::byte> bytes) const {
  if (!loading()) {
    archive_->arrays[prefix_ + name] = {
        std::move(type), std::move(shape), {reinterpret_cast<const char*>(bytes.data()), bytes.size()}};
    return;
  }
  const std::string_view stored = archive_->array(prefix_ + name, type).bytes;
  if (stored.size() != bytes.size()) throw InputError("its array '" + prefix_ + name + "' has the wrong size");
  stored.copy(reinterpret_cast<char*>(bytes.data()), bytes.size());
}

void StateIo::keepCopy(const std::string& name) const {
  std::string_view& bytes = archive_->arrays.at(prefix_ + name).bytes;
  bytes = archive_->buffers.emplace_back(bytes);
}

}  // namespace pilotage
