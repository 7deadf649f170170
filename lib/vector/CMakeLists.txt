killdice_layer(vector USES killdice_rules PRIVATE hwy::hwy)
