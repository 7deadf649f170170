killdice_layer(language USES killdice_model killdice_dice killdice_ir killdice_strategy
               PRIVATE Boost::headers)

# So that a square root is one instruction, and the loop around it keeps its registers.
target_compile_options(killdice_language PRIVATE -fno-math-errno)

# A built-in function that an engine has no case for must not compile.
target_compile_options(killdice_language PRIVATE -Werror=switch)
