#pragma once

#include <cstdint>
#include <cstring>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace pilotage {

/// Named arrays and texts: the content of a policy file or a checkpoint.
struct Archive {
  struct Array {
    std::string type;  ///< as safetensors names them: F32, I64, ...
    std::vector<int64_t> shape;
    std::string_view bytes;  ///< into `buffers`, or into memory that outlives the archive
  };

  Archive() = default;
  Archive(Archive&&) = default;
  Archive& operator=(Archive&&) = default;

  /// Throws InputError if the array is missing or of another type.
  const Array& array(const std::string& name, std::string_view type) const;
  /// Throws InputError if the text is missing.
  const std::string& text(const std::string& name) const;

  std::map<std::string, Array> arrays;
  std::map<std::string, std::string> texts;
  std::deque<std::string> buffers;
};

/// Moves state into or out of an archive, so that one `persist` function both saves and restores an object.
class StateIo {
 public:
  enum class Direction { Save, Load };

  StateIo(Archive& archive, Direction direction) : archive_(&archive), direction_(direction) {}

  bool loading() const { return direction_ == Direction::Load; }
  /// Whether the archive being loaded has no such array.
  bool lacks(const std::string& name) const { return loading() && !archive_->arrays.contains(prefix_ + name); }
  StateIo scope(const std::string& name) const;
  StateIo scope(const std::string& name, size_t index) const { return scope(name + "." + std::to_string(index)); }

  template <class T>
  void value(const std::string& name, T& value) const {
    fixed(name, std::span(&value, 1));
    if (!loading()) keepCopy(name);
  }

  /// Loading sets the vector's size.
  template <class T>
  void values(const std::string& name, std::vector<T>& values) const {
    if (loading()) values.resize(archive_->array(prefix_ + name, typeName<T>()).bytes.size() / sizeof(T));
    fixed(name, std::span(values));
    if (!loading()) keepCopy(name);
  }

  /// An array whose size is known. It is not copied on saving, and must stay as it is until the archive is written.
  template <class T>
  void fixed(const std::string& name, std::span<T> values, std::vector<int64_t> shape = {}) const {
    if (shape.empty()) shape = {static_cast<int64_t>(values.size())};
    transfer(name, typeName<T>(), std::move(shape), std::as_writable_bytes(values));
  }

 private:
  template <class T>
  static std::string typeName() {
    static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>);
    return (std::is_floating_point_v<T> ? "F" : std::is_signed_v<T> ? "I" : "U") + std::to_string(8 * sizeof(T));
  }

  void transfer(const std::string& name, std::string type, std::vector<int64_t> shape,
                std::span<std::byte> bytes) const;
  void keepCopy(const std::string& name) const;

  Archive* archive_;
  Direction direction_;
  std::string prefix_;
};

}  // namespace pilotage
