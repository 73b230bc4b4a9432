#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace pilotage {

/// Writes an ONNX model of opset 17 and IR version 8. Values are referred to by their names.
class OnnxGraph {
 public:
  using Value = std::string;
  enum class Type { Float = 1, Int64 = 7 };

  /// A port's first dimension is the batch. `width` is its second, or 0 if it has none.
  Value addInput(const std::string& name, int width);
  void addOutput(const std::string& name, const Value& value, Type type, int width);

  Value floats(std::span<const float> values, const std::vector<int64_t>& shape);
  Value floats(std::span<const float> values) { return floats(values, {std::ssize(values)}); }
  Value scalar(float value) { return floats({&value, 1}, {}); }
  /// Adds a node with one output, and attributes that are whole numbers.
  Value apply(const std::string& operation, const std::vector<Value>& inputs,
              const std::map<std::string, int64_t>& attributes = {});
  /// Columns of a [batch, n] value.
  Value columns(const Value& value, int64_t first, int64_t count);
  Value joined(const std::vector<Value>& values) {
    return values.size() == 1 ? values[0] : apply("Concat", values, {{"axis", 1}});
  }

  std::string model(const std::string& name, const std::map<std::string, std::string>& metadata) const;

 private:
  Value constant(Type type, std::span<const std::byte> bytes, const std::vector<int64_t>& shape);
  void addNode(const std::string& operation, const std::vector<Value>& inputs, const Value& output,
               const std::map<std::string, int64_t>& attributes);
  void addPort(int field, const std::string& name, Type type, int width);

  std::string graph_;  // its fields so far, encoded
  int values_ = 0;
};

}  // namespace pilotage
