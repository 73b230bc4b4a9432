#pragma once

namespace pilotage {

/// Of the factors in large products. Sums, and all that is stored, are float32 either way.
enum class Precision { Float32, Bfloat16 };

/// Whether this processor multiplies in bfloat16. Where it does not, `multiply` keeps to float32.
bool hasBfloat16();

/// The shape of C = A B, all row-major: A is [rows, depth] and B is [depth, columns], or is stored transposed.
struct Product {
  Precision precision = Precision::Float32;
  int rows = 0;
  int depth = 0;
  int columns = 0;
  bool transposeA = false;
  bool transposeB = false;
  bool relu = false;

  bool operator==(const Product&) const = default;
};

/// Multiplies on the calling thread alone. `bias` may be null. A program links one of two forms: the studio has
/// oneDNN's, and the Python package has plain loops, so that it loads beside a user's own PyTorch.
void multiply(const Product& product, const float* a, const float* b, const float* bias, float* c);

}  // namespace pilotage
