#pragma once

namespace pilotage {

/// The shape of C = A B, all row-major: A is [rows, depth] and B is [depth, columns], or is stored transposed.
struct Product {
  int rows = 0;
  int depth = 0;
  int columns = 0;
  bool transposeA = false;
  bool transposeB = false;
  bool relu = false;

  bool operator==(const Product&) const = default;
};

/// Multiplies on the calling thread alone, with a oneDNN primitive that the thread keeps. `bias` may be null.
void multiply(const Product& product, const float* a, const float* b, const float* bias, float* c);

}  // namespace pilotage
