killdice_layer(model USES fmt::fmt)

# The sources take fmt::format from <fmt/core.h>, which is far quicker to compile than
# <fmt/format.h>. From fmt 11 it lives in the larger header, which later releases stop including.
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  target_compile_options(killdice_model PUBLIC "SHELL:-include fmt/format.h")
endif()
