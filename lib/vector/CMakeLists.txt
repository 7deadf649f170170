killdice_layer(vector USES killdice_rules PRIVATE hwy::hwy)

# The passes copy their rows' addresses into loop variables on purpose; lanes/rows-inl.h says why.
target_compile_options(killdice_vector PRIVATE -Wno-range-loop-construct)
