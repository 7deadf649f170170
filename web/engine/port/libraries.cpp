// The parts of fmt and of Highway that Debian has only as native libraries.
#include <fmt/format-inl.h>
#include <hwy/aligned_allocator.h>
#include <hwy/targets.h>

#include <new>

namespace fmt::detail {

template auto dragonbox::to_decimal(float) noexcept -> dragonbox::decimal_fp<float>;
template auto dragonbox::to_decimal(double) noexcept -> dragonbox::decimal_fp<double>;
template locale_ref::locale_ref(const std::locale&);
template auto locale_ref::get<std::locale>() const -> std::locale;
template auto thousands_sep_impl(locale_ref) -> thousands_sep_result<char>;
template auto decimal_point_impl(locale_ref) -> char;
template void buffer<char>::append(const char*, const char*);
template void vformat_to(buffer<char>&, string_view, format_args, locale_ref);

}  // namespace fmt::detail

namespace hwy {

int64_t SupportedTargets() { return HWY_WASM; }

constexpr std::align_val_t kAlignment{HWY_ALIGNMENT};

void* AllocateAlignedBytes(size_t bytes, AllocPtr /*allocate*/, void* /*opaque*/) {
  return operator new(bytes, kAlignment);
}

void FreeAlignedBytes(const void* bytes, FreePtr /*free*/, void* /*opaque*/) {
  operator delete(const_cast<void*>(bytes), kAlignment);
}

}  // namespace hwy
