killdice_layer(ir USES killdice_model killdice_dice)

# So that a square root is one instruction, and a loop of them is vector code.
target_compile_options(killdice_ir PRIVATE -fno-math-errno)
