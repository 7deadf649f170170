killdice_layer(vector USES killdice_games PRIVATE hwy::hwy Boost::headers)

# The passes copy their rows' addresses into loop variables on purpose; lanes/rows-inl.h says why.
target_compile_options(killdice_vector PRIVATE -Wno-range-loop-construct)

# Each kernel includes itself once for each instruction set.
file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cpp compiled/player.cpp batch/passes/passes.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# WebKit 2.50 cannot interpret a function that has vector instructions, so the first call of each
# waits for the browser's compiler, which is often busy optimising others. Clang would put them in
# any function that copies a struct, so only the kernels are given them.
if(EMSCRIPTEN)
  set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -msimd128)
endif()

# GCC 12 sees reads past the end of Boost's small_vector that cannot happen. It also stops inlining
# long before the batch interpreter's smallest functions are done.
target_compile_options(killdice_vector PRIVATE
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread;--param=inline-unit-growth=200>")

# A built-in function that the batch interpreter has no case for must not compile.
target_compile_options(killdice_vector PRIVATE -Werror=switch)

# These checks put every inlined vector in memory, and the kernels then take minutes to compile. What
# they would find in a row, AddressSanitizer or the aligned load itself finds too.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS
    "-fno-sanitize-address-use-after-scope;-fno-sanitize=null,alignment,object-size,pointer-overflow,vptr")
endif()

# Many of these passes are plain loops, which the compiler must be free to make vector code of.
set_property(SOURCE batch/passes/passes.cpp APPEND PROPERTY COMPILE_OPTIONS
  $<$<NOT:$<CONFIG:Debug>>:-O3> -fno-math-errno -fno-trapping-math)
