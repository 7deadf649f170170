// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_BATCH_DRAWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_BATCH_DRAWS_INL_H
#undef KILLDICE_BATCH_DRAWS_INL_H
#else
#define KILLDICE_BATCH_DRAWS_INL_H
#endif

#include "vector/batch/passes/flags-inl.h"
#include "vector/compiled/thrower-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// The draws of a compiled plan, along rows of any length, a piece at a time.
class BatchDraws final : public batch::Draws {
 public:
  using Width = batch::Width;

  explicit BatchDraws(const dice::Address& address) : thrower_(address, kLongestRow) {}

  void roll(void* out, Width width, int first, int sides, int length) override {
    for (Piece piece(out, width, out, width, length); piece.next();) {
      thrower_.roll(piece.work(), sides);
      if (first != 0) width == Width::byte ? piece.add<Byte>(first) : piece.add<Word>(first);
    }
  }

  void roll_sides(void* out, const void* sides, int length) override {
    for (Piece piece(out, Width::word, sides, Width::word, length); piece.next();) {
      thrower_.roll_sides(piece.work());
      piece.add<Word>(1);
    }
  }

  void attempt(batch::Bits* out, Attempt chance, int length) override {
    for (Piece piece(masks_.data(), Width::byte, nullptr, Width::bit, length); piece.next();) {
      thrower_.attempt(piece.into(masks_.data()), chance);
      out = piece.as_flags(out);
    }
  }

  void attempt_of(batch::Bits* out, const double* percent, int length) override {
    for (Piece piece(masks_.data(), Width::byte, percent, Width::decimal, length); piece.next();) {
      thrower_.attempt_of(piece.into(masks_.data()));
      out = piece.as_flags(out);
    }
  }

  void draw(void* out, const void* which, const FamilyTables& family, int length) override {
    const Width width = family.shuffled ? Width::byte : Width::word;
    for (Piece piece(out, width, which, width, length); piece.next();)
      thrower_.draw(piece.work(), family);
  }

  void score(void* out, const void* tries, Width width, const BinomialTables& tables, int most,
             int length) override {
    for (Piece piece(out, width, tries, width, length); piece.next();)
      thrower_.score(piece.work(), tables, most);
  }

 private:
  class Piece {
   public:
    Piece(void* out, Width out_width, const void* in, Width in_width, int length)
        : out_{static_cast<Byte*>(out), static_cast<int>(bytes_in(out_width)), false},
          // Nothing writes to it.
          in_{static_cast<Byte*>(const_cast<void*>(in)),
              in != nullptr ? static_cast<int>(bytes_in(in_width)) : 0, false},
          left_(length) {}

    bool next() {
      out_.data += length_ * out_.width;
      in_.data += length_ * in_.width;
      left_ -= length_;
      // What is left is cut evenly, since a short piece is dear.
      const std::size_t pieces = std::max<std::size_t>(1, (left_ + kLongestRow - 1) / kLongestRow);
      length_ = row_length_for(left_ / pieces);
      return length_ > 0;
    }

    Work work() const { return {out_, in_, in_, in_, length_}; }

    template <class T>
    void add(int number) const {
      const Row<T> row = out_.row<T>();
      const Lanes<T> added = Lanes<T>::all(static_cast<T>(number));
      for (const std::size_t i : Pass<T>{length_}) row.add(i, added);
    }

    /// The same, for masks that are written elsewhere and then made flags.
    Work into(Byte* masks) {
      out_.data = masks;
      return work();
    }
    batch::Bits* as_flags(batch::Bits* out) const {
      flags::compare<batch::Operation::not_equal, std::int8_t>(out, {out_.data}, {},
                                                               static_cast<int>(length_));
      return out + length_ / batch::kLanesInBits;
    }

   private:
    Operand out_;
    Operand in_;
    std::size_t left_;
    std::size_t length_ = 0;
  };

  Thrower thrower_;
  HWY_ALIGN std::array<Byte, kLongestRow + kOverrun> masks_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
